"""Contextual feature grammars from a membership oracle, and the learner IIL (Clark, Eyraud and Habrard, 2008)."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import mul

from lfl.languages.contextfree.analysis import adjacent_symbols
from lfl.languages.contextfree.features import EMPTY_CONTEXT, Context, FeatureGrammar
from lfl.languages.words import Word
from lfl.learners.learner import Run
from lfl.learners.oracle import Oracle, OracleLearner, Target, WorkingSample, plausible


def feature_grammar(oracle: Oracle, strings: Iterable[Word], frames: Iterable[Context]) -> FeatureGrammar:
    """Each of the strings gives a rule for each split: the contexts of the whole, from those of its two parts."""
    features = tuple(dict.fromkeys([EMPTY_CONTEXT, *frames]))
    kernel = [word for word in strings if word]
    splits = [(word, word[:cut], word[cut:]) for word in kernel for cut in range(1, len(word))]
    needed = list(dict.fromkeys([*kernel, *(part for split in splits for part in split)]))
    row = dict(zip(needed, oracle.rows(needed, features), strict=True))
    lexical = [(row[word], word[0]) for word in kernel if len(word) == 1 and row[word]]
    branching = dict.fromkeys((row[word], row[first], row[second]) for word, first, second in splits if row[word])
    return FeatureGrammar(oracle.symbols, features, tuple(lexical), tuple(branching))


@dataclass(frozen=True)
class IIL(OracleLearner):
    """Tries every substring of its working sample in every context of it.

    If the guess misses a member, both its strings and its contexts grow to those of the sample. If it only accepts too
    much, its contexts do.
    """

    def start(self) -> Run:
        return _Run(self.target)


class _Run(Run):
    def __init__(self, target: Target) -> None:
        self._target = target
        self._oracle = Oracle(target)
        self._sample = WorkingSample(mul)
        self._kernel: list[Word] = []
        self._guess = feature_grammar(self._oracle, [], [])
        self._passed = False
        self._right = False

    def see(self, item: Word) -> bool:
        if self._right:
            return False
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
        if not self._passed:
            # No trial can fail a guess that is the target, so none is run.
            self._right = self._target.lies_within(self._guess.lower) and self._target.includes(self._guess.upper)
        return not self._passed

    def guess(self) -> FeatureGrammar:
        return self._guess


def _misses(guess: FeatureGrammar, oracle: Oracle, strings: list[Word], frames: list[Context]) -> bool:
    return any(w in oracle and not guess.accepts(w) for _, _, w in plausible(strings, frames, oracle.neighbours))


def _overshoots(guess: FeatureGrammar, oracle: Oracle, strings: list[Word], frames: list[Context]) -> bool:
    trials = plausible(strings, frames, adjacent_symbols(guess.upper))
    return any(word not in oracle and guess.accepts(word) for _, _, word in trials)
