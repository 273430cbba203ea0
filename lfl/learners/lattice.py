"""Grammars from a finite part of the syntactic concept lattice, and Clark's (2010) learner of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import and_
from typing import Any

from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.checkers.learners.features import EMPTY_CONTEXT, Context
from lfl.kernel.checkers.learners.oracles import PRODUCTS_PER_SYMBOL
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.lattices import Lattice, LatticeGrammar, positions
from lfl.languages.words import Word
from lfl.learners.learner import Run
from lfl.learners.oracle import Oracle, OracleLearner, WorkingSample

MOST_STRINGS = 1_000
MOST_CATEGORIES = 1_000
MOST_RULES = 1_000_000


def lattice_grammar(oracle: Oracle, strings: Sequence[Word], frames: Iterable[Context]) -> LatticeGrammar:
    if len(strings) > MOST_STRINGS:
        raise TooLarge(f"a lattice grammar is built on at most {MOST_STRINGS:,} strings")
    features = tuple(dict.fromkeys([EMPTY_CONTEXT, *frames]))
    short: list[Word] = [(), *((symbol,) for symbol in oracle.symbols)]
    table = oracle.table(features)

    @cache
    def followed(state: int) -> tuple[int, ...]:
        check_deadline()
        return tuple([table.output(table.read(state, second)) for second in strings])

    return LatticeGrammar(
        oracle.symbols,
        Lattice(tuple(strings), features, followed(table.start)),
        tuple((word, table[word]) for word in short),
        tuple(followed(table.read(table.start, first)) for first in strings),
    )


def _concepts(lattice: Lattice, most_contexts: int) -> dict[int, int]:
    """The strings of each concept that so many contexts define, with the first contexts that do. Both are masks."""
    fitting = [0] * len(lattice.contexts)
    for index, row in enumerate(lattice.rows):
        for place in positions(row):
            fitting[place] |= 1 << index
    columns = dict(reversed([(strings, 1 << place) for place, strings in enumerate(fitting)]))
    found = {(1 << len(lattice.strings)) - 1: 0}
    for _ in range(min(most_contexts, len(fitting))):
        for extent, asked in list(found.items()):
            check_deadline()
            for strings, context in reversed(columns.items()):
                found.setdefault(extent & strings, asked | context)
            if len(found) > MOST_CATEGORIES:
                raise TooLarge(f"the grammar would have more than {MOST_CATEGORIES:,} categories")
    return {**found, fitting[0]: 1}


def concept_grammar(table: LatticeGrammar, most_contexts: int) -> Grammar:
    """A category for each concept that so many contexts define. The table's strings begin with its lexical ones.

    N -> A B is a rule if N has each string that fits all the contexts common to the strings of A followed by B.
    """
    lattice, concepts = table.lattice, _concepts(table.lattice, most_contexts)
    everything = (1 << len(lattice.contexts)) - 1

    @cache
    def heads(shared: int) -> list[int]:
        strings = sum(1 << index for index in lattice.extent(shared))
        return [extent for extent in concepts if strings & extent == strings]

    rules: list[tuple[int, Sequence[Any]]] = [
        (extent, word) for extent in concepts for index, (word, _) in enumerate(table.lexical) if extent >> index & 1
    ]
    members = {extent: positions(extent) for extent in concepts}
    for first in concepts:
        check_deadline()
        products = {id(row): row for row in map(table.products.__getitem__, members[first])}.values()
        before = [reduce(and_, column) for column in zip([everything] * len(lattice.strings), *products, strict=True)]
        for second in concepts:
            shared = reduce(and_, map(before.__getitem__, members[second]), everything)
            rules += [(head, (first, second)) for head in heads(shared)]
        if len(rules) > MOST_RULES:
            raise TooLarge(f"the grammar would have more than {MOST_RULES:,} rules")

    def name(extent: int) -> str:
        asked = [lattice.contexts[index] for index in positions(concepts[extent])]
        return "S" if concepts[extent] == 1 else f"[{','.join('_'.join(map('.'.join, frame)) for frame in asked)}]"

    start = next(extent for extent, asked in concepts.items() if asked == 1)
    return trim(Grammar.build(start, rules, table.symbols, name))


@dataclass(frozen=True)
class LatticeLearner(OracleLearner):
    """Its strings grow to the substrings of its working sample, which removes wrong rules.

    If the last guess misses some of the sample, its contexts grow too. A guess that fits the data, and is shown to
    derive members only, is kept.
    """

    most_contexts: int = 1

    def start(self) -> Run:
        return _Run(self)


class _Run(Run):
    def __init__(self, learner: LatticeLearner) -> None:
        self._learner = learner
        self._oracle = Oracle(learner.target)
        self._sample = WorkingSample(lambda strings, _: strings * strings, PRODUCTS_PER_SYMBOL, self._oracle.symbols)
        self._strings: list[Word] = []
        self._frames: list[Context] = []
        self._fits = True
        self._guess = self._build()
        self._sound = learner.target.includes(self._guess)

    def _build(self) -> Grammar:
        strings = dict.fromkeys([(), *((symbol,) for symbol in self._oracle.symbols), *self._strings])
        return concept_grammar(lattice_grammar(self._oracle, [*strings], self._frames), self._learner.most_contexts)

    def see(self, item: Word) -> bool:
        missed = item in self._oracle and not accepts(self._guess, item)
        if self._sound and self._fits and not missed:
            return False
        if not self._sample.see(item, missed) and self._fits and not missed:
            return False
        frames = self._sample.frames if missed or not self._fits else self._frames
        if (self._sample.strings, frames) == (self._strings, self._frames):
            return False
        self._strings, self._frames = self._sample.strings, frames
        old, self._guess = self._guess, self._build()
        self._fits = all(accepts(self._guess, word) for word in self._sample.words if word in self._oracle)
        self._sound = self._fits and self._learner.target.includes(self._guess)
        return self._guess != old

    def guess(self) -> Grammar:
        return self._guess
