"""What every learner is: a function from texts to guesses, computed one item at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple

from lfl.kernel.limits import check_deadline

Text = tuple[Any, ...]  # None is a pause.


def content(text: Iterable[Any]) -> tuple[Any, ...]:
    """The distinct items, in order of first appearance and without pauses."""
    return tuple(item for item in dict.fromkeys(text) if item is not None)


class Run(ABC):
    """A learner's memory as it reads one text."""

    @abstractmethod
    def see(self, item: Any) -> bool:
        """Read an item that is not a pause, and say whether the guess changed."""

    @abstractmethod
    def guess(self) -> Any:
        """The current guess, as an immutable value that later items leave alone."""


class Step(NamedTuple):
    item: Any
    guess: Any
    changed: bool


class Trace(NamedTuple):
    first_guess: Any
    steps: tuple[Step, ...]

    @property
    def mind_changes(self) -> int:
        return sum(step.changed for step in self.steps)

    @property
    def convergence_point(self) -> int:
        """How many items are read before the guess stays the same to the end of this text."""
        return max((place for place, step in enumerate(self.steps, 1) if step.changed), default=0)


class Learner(ABC):
    """Subclasses are frozen dataclasses. The evaluator argues from the flags, so each must be true of the learner."""

    conservative: ClassVar[bool] = False
    """An item that the guess holds never changes a guess that holds the data."""

    set_driven: ClassVar[bool] = False
    """The guess depends on the content of the text alone."""

    exact: ClassVar[bool] = False
    """Every guess holds the data and is a member of the learner's class, and every member is identified."""

    from_structures: ClassVar[bool] = False
    """Its texts are of structures, and not of the strings of the language that it identifies."""

    @abstractmethod
    def start(self) -> Run: ...

    def require_readable(self, text: Text) -> None:  # noqa: B027
        """Raise `NoValue` if the learner has no guess on such items."""

    def _follow(self, run: Run, text: Iterable[Any]) -> Iterator[bool]:
        """Whether each item changes the guess."""
        items = tuple(text)
        self.require_readable(items)
        for item in items:
            check_deadline()
            yield item is not None and run.see(item)

    def run(self, text: Iterable[Any]) -> Run:
        run = self.start()
        for _ in self._follow(run, text):
            pass
        return run

    def changes(self, text: Iterable[Any]) -> list[int]:
        """The places, from 1, of the items that change the guess."""
        return [place for place, changed in enumerate(self._follow(self.start(), text), 1) if changed]

    def __call__(self, text: Iterable[Any]) -> Any:
        return self.run(text).guess()

    def trace(self, text: Iterable[Any]) -> Trace:
        run, items = self.start(), tuple(text)
        first = guess = run.guess()
        steps = []
        for item, changed in zip(items, self._follow(run, items), strict=True):
            guess = run.guess() if changed else guess
            steps.append(Step(item, guess, changed))
        return Trace(first, tuple(steps))
