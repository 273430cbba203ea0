"""The wording of shattered points and of bounds on dimensions."""

from collections.abc import Iterator
from typing import Any

from lfl.kernel.dimension.upper import at_most
from lfl.kernel.findings import Note

Notes = Iterator[Note]

MOST_SHOWN = 24  # points


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def upper(bound: int, reason: str, /, **values: Any) -> Note:
    return at_most(bound, reason, **values).notes[0]
