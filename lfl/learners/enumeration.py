"""Identification by enumeration (Gold 1967), over a family that is given as a function of an index."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any

from lfl.kernel.limits import NoValue, TooLarge, check_deadline
from lfl.learners.learner import Learner, Run


@dataclass(frozen=True)
class Graph:
    """A total function as a single-valued language: the pairs (x, f(x))."""

    function: Callable[[Any], Any]

    def __contains__(self, pair: object) -> bool:
        return isinstance(pair, tuple) and len(pair) == 2 and bool(self.function(pair[0]) == pair[1])


@dataclass(frozen=True)
class ByEnumeration(Learner):
    """Guesses the first member that holds the data.

    It identifies a family exactly when no member is a proper subset of one that comes before its first index. That
    holds of any family of total functions. `members` is a sequence, or gives the member with each index from 0.
    """

    members: Sequence[Container[Any]] | Callable[[int], Container[Any]]
    max_index: int = 1_000_000

    conservative = set_driven = True

    @staticmethod
    def of_functions(
        functions: Sequence[Callable[[Any], Any]] | Callable[[int], Callable[[Any], Any]],
    ) -> "ByEnumeration":
        """The learner for total functions, whose texts are pairs (x, f(x))."""
        if isinstance(functions, Sequence):
            return ByEnumeration(tuple(map(Graph, functions)))
        return ByEnumeration(lambda index: Graph(functions(index)))

    def member(self, index: int) -> Container[Any]:
        if not isinstance(self.members, Sequence):
            if index > self.max_index:
                raise TooLarge(f"no member up to number {self.max_index:,} holds the data")
            return self.members(index)
        if index >= len(self.members):
            raise NoValue("no member holds the data")
        return self.members[index]

    def start(self) -> "Scan":
        return Scan(self)

    def index(self, text: Sequence[Any]) -> int:
        """The index of the guess."""
        run = self.run(text)
        assert isinstance(run, Scan)
        return run.index


class Scan(Run):
    def __init__(self, learner: ByEnumeration) -> None:
        self._learner = learner
        self._data: dict[Any, None] = {}
        self.index = 0
        self._member = learner.member(0)

    def see(self, item: Any) -> bool:
        self._data[item] = None
        if item in self._member:
            return False
        while not all(seen in self._member for seen in reversed(self._data)):
            check_deadline()
            self.index += 1
            self._member = self._learner.member(self.index)
        return True

    def guess(self) -> Container[Any]:
        return self._member
