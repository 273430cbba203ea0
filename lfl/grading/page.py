"""Grades as one HTML page, with each wrong automaton drawn along its counterexample."""

from collections.abc import Sequence
from pathlib import PurePath

from lfl.grading.grades import ExerciseGrade, SubmissionGrade, shown
from lfl.grading.sheet import Exercise, Sheet
from lfl.reports.page import Entry, Section, page
from lfl.reports.pictures.choosing import Illustrator


def grades_page(sheet: Sheet, submissions: Sequence[SubmissionGrade]) -> str:
    sections = [
        Section(
            f"{each.name}: {shown(each.score)} of {shown(each.max_score)}",
            [*map(_entry, sheet.exercises, each.exercises)],
        )
        for each in submissions
    ]
    count, undecided = len(submissions), sum(len(each.having("undecided")) for each in submissions)
    mean = sum(each.score for each in submissions) / count
    totals = f"{count} submissions, with a mean of {float(mean):.3g}" if count > 1 else "1 submission"
    return page(
        PurePath(sheet.source.name).name, totals + f"; {undecided} undecided, to review" * bool(undecided), sections
    )


def _entry(exercise: Exercise, graded: ExerciseGrade) -> Entry:
    pictures = []
    if graded.drawn:
        scope = exercise.scope
        for name, term in graded.drawn:
            scope = scope.define(name, term)
        illustrator = Illustrator(scope)
        pictures = [picture for _, term in graded.drawn for picture in illustrator.of_notes(graded.notes, term)]
    place = f"{shown(graded.score)} of {shown(graded.max_score)}"
    return Entry(graded.status, exercise.name, place, graded.feedback.splitlines(), pictures, prompt=exercise.prompt)
