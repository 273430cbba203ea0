"""What grading gives: a mark for each claim, and from those a score and a status for each exercise."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

Status = Literal["right", "wrong", "missing", "unreadable", "undecided"]
Feedback = Literal["none", "parts", "counterexample", "full"]
FEEDBACK_LEVELS: tuple[Feedback, ...] = ("none", "parts", "counterexample", "full")

# An exercise takes the first of these that any of its claims has. An undecided claim leaves the score open.
_PRECEDENCE: tuple[Status, ...] = ("unreadable", "undecided", "wrong", "missing", "right")


class ExerciseGrade(NamedTuple):
    """`parts` has the status of each claim. The last three fields are for the page; `drawn` has answers by name."""

    name: str
    max_score: Fraction
    parts: tuple[Status, ...]
    feedback: str
    notes: tuple[Any, ...] = ()
    drawn: tuple[tuple[str, Any], ...] = ()
    written: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        return min(self.parts, key=_PRECEDENCE.index)

    def points(self, status: Status) -> Fraction:
        return self.max_score * self.parts.count(status) / len(self.parts)

    @property
    def score(self) -> Fraction:
        return self.points("right")


class SubmissionGrade(NamedTuple):
    name: str
    exercises: tuple[ExerciseGrade, ...]

    @property
    def score(self) -> Fraction:
        return sum((exercise.score for exercise in self.exercises), Fraction())

    @property
    def max_score(self) -> Fraction:
        return sum((exercise.max_score for exercise in self.exercises), Fraction())

    def having(self, status: Status) -> list[ExerciseGrade]:
        return [exercise for exercise in self.exercises if status in exercise.parts]


def plain_number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def shown(points: Fraction) -> str:
    return f"{float(points):.4f}".rstrip("0").rstrip(".")
