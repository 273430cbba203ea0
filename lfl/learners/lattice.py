"""Grammars from a finite part of the syntactic concept lattice, and Clark's (2010) learner of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lfl.languages.contextfree.analysis import trim
from lfl.languages.contextfree.chart import accepts
from lfl.languages.contextfree.features import EMPTY_CONTEXT, Context
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.lattices import Lattice, LatticeGrammar, positions
from lfl.languages.words import Word
from lfl.learners.learner import Run
from lfl.learners.oracle import Oracle, OracleLearner, WorkingSample
from lfl.logic.limits import TooLarge, check_deadline

MOST_STRINGS = 1_000
MOST_CATEGORIES = 1_000
MOST_RULES = 1_000_000


def lattice_grammar(oracle: Oracle, strings: Sequence[Word], frames: Iterable[Context]) -> LatticeGrammar:
    if len(strings) > MOST_STRINGS:
        raise TooLarge(f"a lattice grammar is built on at most {MOST_STRINGS:,} strings")
    features = tuple(dict.fromkeys([EMPTY_CONTEXT, *frames]))
    short: list[Word] = [(), *((symbol,) for symbol in oracle.symbols)]
    needed = list(dict.fromkeys([*short, *strings, *(first + second for first in strings for second in strings)]))
    row = dict(zip(needed, oracle.rows(needed, features), strict=True))
    return LatticeGrammar(
        oracle.symbols,
        Lattice(tuple(strings), features, tuple(row[word] for word in strings)),
        tuple((word, row[word]) for word in short),
        tuple(tuple(row[first + second] for second in strings) for first in strings),
    )


def concept_grammar(table: LatticeGrammar, most_contexts: int) -> Grammar:
    """A category for each concept that so many contexts define.

    N -> A B is a rule if each string of A, followed by each of B, fits the contexts that define N. A concept with no
    string yet would pass that test on any right side, and is left out.
    """
    lattice = table.lattice

    def closed(intent: int) -> int:
        result = (1 << len(lattice.contexts)) - 1
        for index in lattice.extent(intent):
            result &= lattice.rows[index]
        return result

    # Each concept, with the contexts that first define it.
    defined = {closed(1): 1, closed(0): 0} if closed(0) != closed(1) else {closed(1): 1}
    for _ in range(most_contexts):
        for intent, asked in [(0, 0), *defined.items()]:
            check_deadline()
            for index in range(len(lattice.contexts)):
                if not intent >> index & 1 and asked.bit_count() < most_contexts:
                    defined.setdefault(closed(asked | 1 << index), asked | 1 << index)
            if len(defined) > MOST_CATEGORIES:
                raise TooLarge(f"the grammar would have more than {MOST_CATEGORIES:,} categories")
    extents = {intent: extent for intent in defined if (extent := lattice.extent(intent))}
    rules: list[tuple[int, Sequence[Any]]] = [
        (intent, word) for intent in extents for word, row in table.lexical if row & defined[intent] == defined[intent]
    ]
    heads: dict[int, list[int]] = {}
    for first in extents:
        for second in extents:
            check_deadline()
            shared = table.shared_contexts(extents[first], extents[second])
            if shared not in heads:
                heads[shared] = [intent for intent in extents if shared & defined[intent] == defined[intent]]
            rules += [(head, (first, second)) for head in heads[shared]]
            if len(rules) > MOST_RULES:
                raise TooLarge(f"the grammar would have more than {MOST_RULES:,} rules")

    def name(intent: int) -> str:
        asked = [lattice.contexts[index] for index in positions(defined[intent])]
        return "S" if defined[intent] == 1 else f"[{','.join('_'.join(map('.'.join, frame)) for frame in asked)}]"

    return trim(Grammar.build(closed(1), rules, table.symbols, name))


@dataclass(frozen=True)
class LatticeLearner(OracleLearner):
    """Its strings grow to the substrings of its working sample, which removes wrong rules.

    If the grammar misses some of the sample, its contexts grow too. A guess that fits the data, and is shown to
    derive members only, is kept.
    """

    most_contexts: int = 1

    def start(self) -> Run:
        return _Run(self)


class _Run(Run):
    def __init__(self, learner: LatticeLearner) -> None:
        self._learner = learner
        self._oracle = Oracle(learner.target)
        self._sample = WorkingSample(lambda strings, _: strings * strings * len(self._frames))
        self._frames: list[Context] = []
        self._guess = self._build()
        self._sound = learner.target.includes(self._guess)

    def _build(self) -> Grammar:
        strings = dict.fromkeys([(), *((symbol,) for symbol in self._oracle.symbols), *self._sample.strings])
        return concept_grammar(lattice_grammar(self._oracle, [*strings], self._frames), self._learner.most_contexts)

    def see(self, item: Word) -> bool:
        fits = accepts(self._guess, item) or item not in self._oracle
        if (fits and self._sound) or not self._sample.see(item, missed=not fits):
            return False
        revised = self._build() if fits else self._guess
        if not fits or not all(accepts(revised, word) for word in self._sample.words if word in self._oracle):
            self._frames = self._sample.frames
            revised = self._build()
        if revised == self._guess:
            return False
        self._guess, self._sound = revised, self._learner.target.includes(revised)
        return True

    def guess(self) -> Grammar:
        return self._guess
