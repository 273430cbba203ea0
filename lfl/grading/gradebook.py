"""Grades as a table, as JSON and as CSV."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from lfl.grading.grades import ExerciseGrade, SubmissionGrade, plain_number, shown


def as_json(submissions: Sequence[SubmissionGrade]) -> dict[str, Any]:
    def scores(graded: SubmissionGrade | ExerciseGrade) -> dict[str, Any]:
        return {"name": graded.name, "score": plain_number(graded.score), "max_score": plain_number(graded.max_score)}

    def exercise(graded: ExerciseGrade) -> dict[str, Any]:
        return {**scores(graded), "status": graded.status, "feedback": graded.feedback}

    entries = [{**scores(each), "exercises": list(map(exercise, each.exercises))} for each in submissions]
    return {"format": 1, "submissions": entries}


def as_csv(submissions: Sequence[SubmissionGrade]) -> str:
    """One row a submission. The byte order mark tells spreadsheets that the names are UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    names = [exercise.name for exercise in submissions[0].exercises]
    writer.writerow(["name", "score", "max_score", *names, *(f"{name} status" for name in names), "to review"])
    for each in submissions:
        writer.writerow(
            [
                _text_cell(each.name),
                shown(each.score),
                shown(each.max_score),
                *(shown(exercise.score) for exercise in each.exercises),
                *(exercise.status for exercise in each.exercises),
                " ".join(exercise.name for exercise in each.having("undecided")),
            ]
        )
    return "\ufeff" + text.getvalue()


def _text_cell(text: str) -> str:
    """A spreadsheet would run a cell such as `=1+1` as a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def as_table(submissions: Sequence[SubmissionGrade]) -> str:
    rows = [["", *(exercise.name for exercise in submissions[0].exercises), f"of {shown(submissions[0].max_score)}"]]
    for each in submissions:
        marks = [f"{shown(exercise.score)} {exercise.status}" for exercise in each.exercises]
        rows.append([_printable(each.name), *marks, shown(each.score)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if open_count := sum(len(each.having("undecided")) for each in submissions):
        lines.append(f"{open_count} undecided, for a person to look at; the scores leave those points out")
    return "\n".join(lines)


def as_feedback(submission: SubmissionGrade) -> str:
    lines = [f"{_printable(submission.name)}: {shown(submission.score)} of {shown(submission.max_score)}"]
    for exercise in submission.exercises:
        lines.append(f"  {exercise.name}: {exercise.status}, {shown(exercise.score)} of {shown(exercise.max_score)}")
        lines += [f"      {_printable(line)}" for line in exercise.feedback.splitlines()]
    return "\n".join(lines)


def _printable(text: str) -> str:
    """A name or a symbol must not move the cursor of the teacher's terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
