"""Clark and Eyraud's learner of the substitutable context-free languages, and Yoshinaka's for (k, l)."""

from dataclasses import dataclass
from typing import ClassVar

from lfl.classes.families import Family
from lfl.kernel.data.grammar import Grammar
from lfl.languages.words import Alphabet, Word
from lfl.learners.learner import Learner, Run
from lfl.learners.substitution import Components


@dataclass(frozen=True)
class Substituting(Learner):
    """Keeps its grammar until it misses a string, and then reads a new one off all the data."""

    family: Family
    conservative: ClassVar[bool] = True

    @property
    def frame(self) -> tuple[int, int]:
        before, after = self.family.sizes
        assert before is not None and after is not None
        return before, after

    def start(self) -> Run:
        return _Run(Components(*self.frame), self.family.alphabet)


class _Run(Run):
    def __init__(self, components: Components, alphabet: Alphabet) -> None:
        self._components = components
        self._symbols = dict.fromkeys(alphabet)
        self._seen: set[Word] = set()
        self._waiting: list[Word] = []

    def see(self, item: Word) -> bool:
        if item in self._seen:
            return False
        self._seen.add(item)
        self._waiting.append(item)
        if self._components.generates(item):
            return False
        self._symbols.update(dict.fromkeys(item))
        for word in self._waiting:
            self._components.add(word)
        self._waiting.clear()
        return True

    def guess(self) -> Grammar:
        return self._components.grammar(tuple(self._symbols))
