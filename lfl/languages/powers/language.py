"""Word-power languages in a normal form: deterministic skeletons, each with a condition on its own exponents."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import FALSE, Term, number
from lfl.languages.contextfree.approximation import regular_superset
from lfl.languages.contextfree.parikh import exponents
from lfl.languages.powers import strings
from lfl.languages.powers.integers import (
    equal,
    has_quantifier,
    in_semilinear,
    linear_point,
    naturals,
    plain,
    plus,
    some,
    times,
)
from lfl.languages.powers.strings import Spelled
from lfl.languages.regular import RegularLanguage
from lfl.languages.semilinear import independent_parts
from lfl.languages.skeletons import (
    Block,
    Skeleton,
    is_deterministic,
    primitive_root,
    read_greedily,
    skeleton_language,
    skeletons_of,
)
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.logic import formulas as f
from lfl.logic.solver import decided

_LONGEST_RUN = 12  # of symbols that are spelled out, and not counted
_MOST_RELATED = 4  # exponents on each side; the Parikh image grows fast with more


class Part(NamedTuple):
    """The strings of a skeleton whose exponents, one variable for each starred block, meet the condition.

    The condition implies that no exponent is negative. Its other variables are parameters of the language.
    """

    skeleton: Skeleton
    exponents: tuple[Term, ...]
    condition: Term

    def at(self, values: Sequence[Term]) -> Term:
        return f.instantiate(self.condition, dict(zip(self.exponents, values, strict=True)))

    @property
    def string(self) -> Spelled:
        return strings.from_skeleton(self.skeleton, self.exponents)

    def renamed(self) -> "Part":
        fresh, _ = naturals("n", len(self.exponents))
        return Part(self.skeleton, fresh, self.at(fresh))


class Powers:
    """A finite union of parts, each with a deterministic skeleton. With `apart`, no two share a string."""

    def __init__(self, parts: Iterable[Part], pattern: Part | None = None, apart: bool = False) -> None:
        self._apart = apart
        self.parts = tuple(part for part in parts if part.condition is not FALSE)
        self._pattern = pattern or (self.parts[0] if len(self.parts) == 1 else None)

    @cached_property
    def symbols(self) -> Alphabet:
        return merge_alphabets(*(word for part in self.parts for word, _ in part.skeleton))

    def holds(self, string: Spelled) -> Term:
        if (counted := self._by_whole_words(string)) is not None:
            return counted
        readings = [(part, *strings.read_skeleton(string, part.skeleton)) for part in self.parts]
        return f.any_of(f.all_of([fits, part.at(values)]) for part, fits, values in readings if fits is not FALSE)

    def _by_whole_words(self, string: Spelled) -> Term | None:
        """Where long words overlap, relating the two rows of exponents spares the solver all phases."""
        whole = strings.whole_words(string) if len(self.parts) > 1 and self._pattern else None
        if whole is None or not any(starred and len(word) > 1 for word, starred in whole[0]):
            return None
        if max(len(whole[1]), len(self.pattern.exponents)) > _MOST_RELATED:
            return None
        with suppress(TooLarge):
            part = _reread(self.pattern, whole[0])
            return None if has_quantifier(part.condition) else part.at(whole[1])
        return None

    def accepts(self, word: Word) -> bool:
        readings = [(part, read_greedily(part.skeleton, word)) for part in self.parts]
        verdict = f.any_of(part.at([*map(number, values)]) for part, values in readings if values is not None)
        return decided(verdict)

    def where(self, test: Callable[[Part], Term]) -> "Powers":
        parts = [part._replace(condition=f.all_of([part.condition, test(part)])) for part in self.parts]
        return Powers(parts, apart=self._apart)

    @property
    def pattern(self) -> Part:
        """The whole language as one part, whose skeleton may be ambiguous."""
        self._pattern = self._pattern or _overlay(self.parts)
        return self._pattern

    def compact(self) -> "Powers":
        """The same language, with each long run of one symbol starred and counted, so that it takes few states."""
        parts: list[Part] = []
        for part in self.parts:
            runs = [len(list(run)) for word, starred in part.skeleton if not starred for _, run in groupby(word)]
            is_long = max(runs, default=0) > _LONGEST_RUN
            parts += from_pattern(_runs(part), part.exponents, part.condition).parts if is_long else [part]
        return Powers(parts)

    def joined(self) -> "Powers":
        """The same language in one part, if that is deterministic."""
        return Powers([self.pattern]) if len(self.parts) > 1 and is_deterministic(self.pattern.skeleton) else self

    def disjoint(self) -> "Powers":
        """The same language in parts whose skeletons share no string."""
        if self._apart or len(self.parts) < 2:
            return self
        superset = from_regular(reduce(or_, (skeleton_language(part.skeleton) for part in self.parts)))
        assert superset is not None
        return superset.where(lambda part: self.holds(part.string))


def _overlay(parts: Sequence[Part]) -> Part:
    """One row of words of which each part uses some."""
    runs = [_runs(part) for part in parts]
    words: list[Word] = []
    for run in sorted(runs, key=len, reverse=True):
        place = 0
        for word, _ in run:
            if word not in words[place:]:
                words.insert(place, word)
            place = words.index(word, place) + 1
    rows = [[f.ZERO] * len(words) for _ in parts]
    for row, run in zip(rows, runs, strict=True):
        place = 0
        for word, count in run:
            place = words.index(word, place) + 1
            row[place - 1] = count
    skeleton = tuple(Block(word, any(row[place] is not f.ONE for row in rows)) for place, word in enumerate(words))
    fresh, natural = naturals("n", sum(block.starred for block in skeleton))
    cases = []
    for part, row in zip(parts, rows, strict=True):
        counts = [count for count, block in zip(row, skeleton, strict=True) if block.starred]
        cases.append(some(part.exponents, f.all_of([*map(equal, fresh, counts), part.condition])))
    return Part(skeleton, fresh, f.all_of([natural, f.any_of(cases)]))


def _runs(part: Part) -> list[tuple[Word, Term]]:
    counts = iter(part.exponents)
    pieces: list[tuple[Word, Term]] = []
    for word, starred in part.skeleton:
        if starred:
            pieces.append((word, next(counts)))
        else:
            pieces += [((symbol,), f.ONE) for symbol in word]
    return _merged(pieces)


def _merged(pieces: Iterable[tuple[Word, Term]]) -> list[tuple[Word, Term]]:
    """The same string as powers of primitive words, with no word beside itself."""
    merged: list[tuple[Word, Term]] = []
    for word, count in pieces:
        if word and count is not f.ZERO:
            root = primitive_root(word)
            before = merged.pop()[1] if merged and merged[-1][0] == root else f.ZERO
            merged.append((root, plus(before, times(len(word) // len(root), count))))
    return merged


def _block(word: Word, count: Term) -> Block:
    is_short = count.op == "number" and 0 < count.data * len(word) <= max(len(word), _LONGEST_RUN)
    return Block(word * count.data, False) if is_short else Block(word, True)


def from_pattern(pieces: Iterable[tuple[Word, Term]], variables: Sequence[Term], condition: Term) -> Powers:
    """The strings `w1^e1 w2^e2 ...` at the integer values of the variables that meet the condition.

    Where the condition holds, no exponent may be negative.
    """
    merged = _merged(pieces)
    skeleton = tuple(_block(word, count) for word, count in merged)
    counts = [count for (_, count), block in zip(merged, skeleton, strict=True) if block.starred]
    fresh, natural = naturals("n", len(counts))
    meets = plain(some(variables, f.all_of([*map(equal, fresh, counts), condition])))
    pattern = Part(skeleton, fresh, f.all_of([natural, meets]))
    if is_deterministic(skeleton):
        return Powers([pattern])
    skeletons = skeletons_of(skeleton_language(skeleton))
    assert skeletons is not None
    return Powers([_reread(pattern, target) for target in skeletons], pattern, apart=True)


def _reread(pattern: Part, target: Skeleton) -> Part:
    """The strings of an ambiguous pattern that a skeleton spells, by any of their readings."""
    skeleton, counts, condition = pattern
    marks = [f"\n{index}" for index, block in enumerate(skeleton) if block.starred]
    rules: list[tuple[int, tuple[str | int, ...]]] = [(len(skeleton), ())]
    for index, (word, starred) in enumerate(skeleton):
        rules += (
            [(index, (f"\n{index}", *word, index)), (index, (index + 1,))] if starred else [(index, (*word, index + 1))]
        )
    fresh, natural = naturals("n", sum(block.starred for block in target))
    cases = []
    for uses, used, sums in map(linear_point, independent_parts(exponents(Grammar.build(0, rules), target, marks))):
        reading = f.all_of([*map(equal, (*fresh, *counts), sums), used, condition])
        cases.append(plain(some([*uses, *counts], reading)))
    return Part(target, fresh, f.all_of([natural, f.any_of(cases)]))


def in_grammar(skeleton: Skeleton, counts: Sequence[Term], grammar: Grammar) -> Term:
    """The condition on the exponents under which a skeleton spells a string of any context-free grammar."""
    return in_semilinear(counts, exponents(grammar, skeleton))


def from_regular(language: RegularLanguage) -> Powers | None:
    """None unless the language lies within a skeleton."""
    skeletons = skeletons_of(language)
    if skeletons is None:
        return None
    return Powers([Part(each, *naturals("n", sum(block.starred for block in each))) for each in skeletons], apart=True)


@lru_cache(maxsize=32)
def from_grammar(grammar: Grammar) -> Powers | None:
    """None unless the grammar's regular superset lies within a skeleton."""
    superset = from_regular(regular_superset(grammar))
    return superset and superset.where(lambda part: in_grammar(part.skeleton, part.exponents, grammar)).joined()
