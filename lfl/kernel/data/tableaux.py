"""The candidates of Optimality Theory, with their violations of each constraint."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


class Candidate(NamedTuple):
    output: str
    frequency: Fraction
    violations: tuple[int, ...]


class Tableau(NamedTuple):
    input: str
    candidates: tuple[Candidate, ...]

    @property
    def winners(self) -> list[Candidate]:
        """The most frequent candidates; none if no candidate was observed."""
        most = max(candidate.frequency for candidate in self.candidates)
        return [candidate for candidate in self.candidates if candidate.frequency == most > 0]


@dataclass(frozen=True)
class Tableaux:
    constraints: tuple[str, ...]
    abbreviations: tuple[str, ...]
    tableaux: tuple[Tableau, ...]
