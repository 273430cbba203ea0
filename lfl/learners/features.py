"""Contextual feature grammars from a membership oracle, and the learner IIL (Clark, Eyraud and Habrard, 2008)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import mul

from lfl.kernel.checkers.learners.features import EMPTY_CONTEXT, Context, FeatureGrammar, of_table
from lfl.kernel.checkers.learners.oracles import TRIALS_PER_SYMBOL
from lfl.languages.contextfree.adjacency import adjacent_symbols
from lfl.languages.lattices import positions
from lfl.languages.words import Word
from lfl.learners.learner import Run
from lfl.learners.oracle import Oracle, OracleLearner, WorkingSample


def feature_grammar(oracle: Oracle, strings: Iterable[Word], frames: Iterable[Context]) -> FeatureGrammar:
    features = tuple(dict.fromkeys([EMPTY_CONTEXT, *frames]))
    return of_table(oracle.symbols, features, strings, lambda needed: oracle.rows(needed, features))


@dataclass(frozen=True)
class IIL(OracleLearner):
    """Tries every substring of its working sample in every context of it.

    If the guess misses a member, both its strings and its contexts grow to those of the sample. If it only accepts too
    much, its contexts do.
    """

    def start(self) -> Run:
        return _Run(Oracle(self.target))


class _Run(Run):
    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self._sample = WorkingSample(mul, TRIALS_PER_SYMBOL, oracle.symbols)
        self._kernel: list[Word] = []
        self._guess = feature_grammar(self._oracle, [], [])
        self._passed = False

    def see(self, item: Word) -> bool:
        old, oracle = self._guess, self._oracle
        missed = bool(item) and not old.accepts(item) and item in oracle
        if not self._sample.see(item, missed) and self._passed:
            return False
        strings, frames = self._sample.strings, self._sample.frames
        if (strings, len(frames)) != (self._kernel, len(old.features)) and (
            missed or _misses(old, oracle, strings, frames)
        ):
            self._kernel = strings
            self._guess = feature_grammar(oracle, strings, frames)
        elif len(frames) > len(old.features) and _overshoots(old, oracle, strings, frames):
            self._guess = feature_grammar(oracle, self._kernel, frames)
        self._passed = self._guess == old
        return not self._passed

    def guess(self) -> FeatureGrammar:
        return self._guess


def _misses(guess: FeatureGrammar, oracle: Oracle, strings: list[Word], frames: list[Context]) -> bool:
    fitting = zip(strings, oracle.rows(strings, frames), strict=True)
    trials = (frames[place][0] + string + frames[place][1] for string, row in fitting for place in positions(row))
    return not all(map(guess.accepts, trials))


def _overshoots(guess: FeatureGrammar, oracle: Oracle, strings: list[Word], frames: list[Context]) -> bool:
    """A trial is skipped if two symbols meet in it that meet in no string of the guess."""
    neighbours = adjacent_symbols(guess.upper)

    @cache
    def plausible(first: str, last: str) -> int:
        return sum(
            1 << place
            for place, (left, right) in enumerate(frames)
            if (left[-1] if left else None, first) in neighbours and (last, right[0] if right else None) in neighbours
        )

    for string, row in zip(strings, oracle.rows(strings, frames), strict=True):
        if all(pair in neighbours for pair in pairwise(string)):
            outside = (frames[place] for place in positions(plausible(string[0], string[-1]) & ~row))
            if any(guess.accepts(left + string + right) for left, right in outside):
                return True
    return False
