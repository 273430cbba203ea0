"""What every reader returns and raises."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class FormatError(ValueError):
    """A file cannot be read, or a value cannot be written in a format. The message gives the place and the cause."""


class Loaded(NamedTuple):
    """The content of a file, its symbols in sorted order, and sentences on any choice made in reading it."""

    value: Any
    symbols: tuple[str, ...]
    remarks: tuple[str, ...] = ()


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, counted from 1."""
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line.isspace())


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def quoted(text: str) -> str:
    """Text from a file, short enough for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
