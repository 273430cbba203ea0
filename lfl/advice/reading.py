"""Reading a claim file for a user, who wants to hear of all its mistakes at once."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lfl.advice.program import Program, read_strictly
from lfl.claims.library import LibraryError
from lfl.claims.scope import AlreadyReported, Scope
from lfl.claims.syntax import Source, SourceError


class Problem(NamedTuple):
    """A mistake in the input, with the line it is on and how much of that line to mark."""

    file: str
    line: int
    column: int
    message: str
    excerpt: str = ""
    width: int = 1


@dataclass
class Reading(Program):
    """If it has problems, its statements are a guess, which serves only to find more mistakes."""

    problems: list[Problem] = field(default_factory=list)


def read_program(source: Source, folder: Path, scope: Scope | None = None) -> Reading:
    """Paths start at `folder`. `scope` is what is in force before the first line."""
    try:
        return Reading(**vars(read_strictly(source, folder, scope)))
    except (SourceError, AlreadyReported, LibraryError, RecursionError):
        from lfl.advice.recovery import read_with_mistakes
    reading = read_with_mistakes(source, folder, scope)
    reading.problems = reading.problems or [Problem(source.name, 0, 0, f"{source.name} cannot be read")]
    return reading
