"""Grades as one HTML page, with each wrong automaton drawn along its counterexample."""

from collections.abc import Sequence
from pathlib import PurePath

from lfl.grading.grades import ExerciseGrade, SubmissionGrade, shown
from lfl.grading.sheet import Exercise, Sheet
from lfl.reports.page import Entry, Section, page
from lfl.reports.pictures.choosing import Illustrator
from lfl.reports.pictures.picture import Cell, Table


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
    totals += f"; {undecided} undecided, to review" * bool(undecided)
    return page(PurePath(sheet.source.name).name, totals, sections, [_overview(sheet, submissions)] * (count > 1))


def _overview(sheet: Sheet, submissions: Sequence[SubmissionGrade]) -> Table:
    def cell(graded: ExerciseGrade) -> Cell:
        return Cell(shown(graded.score) + " ?" * ("undecided" in graded.parts), graded.status == "right")

    header = ["", *(each.name for each in sheet.exercises), f"of {shown(submissions[0].max_score)}"]
    rows = [[Cell(each.name), *map(cell, each.exercises), Cell(shown(each.score))] for each in submissions]
    return Table("Full marks are shaded, and ? marks a score that a person should look at", header, rows)


def _entry(exercise: Exercise, graded: ExerciseGrade) -> Entry:
    scope = exercise.scope
    for name, term in graded.drawn:
        scope = scope.define(name, term)
    pictures = Illustrator(scope).of_notes(graded.notes, *(term for _, term in graded.drawn))
    place = f"{shown(graded.score)} of {shown(graded.max_score)}"
    lines, answers = graded.feedback.splitlines(), "\n".join(graded.written)
    return Entry(graded.status, exercise.name, place, lines, pictures, prompt=exercise.prompt, answers=answers)
