"""The wording of shattered points and of bounds on dimensions."""

from collections.abc import Iterator
from typing import Any

from lfl.evaluator.findings import Note
from lfl.properties.dimension.evaluation.upper import at_most

Notes = Iterator[Note]

MOST_SHOWN = 24  # points


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def upper(bound: int, reason: str, /, **values: Any) -> Note:
    return at_most(bound, reason, **values).notes[0]
