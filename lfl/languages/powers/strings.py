"""Strings of unknown length, as stretches of repeated words between integer positions.

Every relation here is a formula of linear arithmetic without quantifiers.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, product
from math import lcm
from typing import NamedTuple

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import FALSE, TRUE, Term, number
from lfl.languages.contextfree.enumeration import LONGEST_WORD
from lfl.languages.powers.integers import (
    Values,
    at_most,
    equal,
    larger,
    less,
    minus,
    plus,
    quotient,
    remainder,
    smaller,
    times,
    value_at,
)
from lfl.languages.regular import RegularLanguage
from lfl.languages.skeletons import Block, Skeleton, primitive_root
from lfl.languages.words import Word
from lfl.logic import formulas as f

MOST_STRETCHES = 2_000
MOST_PHASES = 10_000
MOST_STEPS = 200_000
_MOST_WRITTEN_OUT = 4


class Stretch(NamedTuple):
    """Position t, for `low <= t < high`, holds `word[(t - origin) % len(word)]`. The word is primitive."""

    word: Word
    origin: Term
    low: Term
    high: Term

    def moved(self, distance: Term) -> "Stretch":
        return Stretch(self.word, plus(self.origin, distance), plus(self.low, distance), plus(self.high, distance))


class Spelled(NamedTuple):
    """The stretches that are not empty cover the positions below `length`, in order."""

    stretches: tuple[Stretch, ...]
    length: Term

    def cut(self, start: Term, end: Term) -> "Spelled":
        """The factor between two positions, for `0 <= start <= end <= length`."""
        clipped = [
            Stretch(word, origin, low if start is f.ZERO else larger(low, start), smaller(high, end))
            for word, origin, low, high in self.stretches
        ]
        kept = [each.moved(f.neg(start)) for each in clipped if at_most(each.high, each.low) is not TRUE]
        return Spelled(tuple(kept), minus(end, start))

    def only_if(self, condition: Term) -> "Spelled":
        """This string where the condition holds, and the empty one elsewhere."""
        stretches = tuple(each._replace(high=f.ite(condition, each.high, each.low)) for each in self.stretches)
        return Spelled(stretches, f.ite(condition, self.length, f.ZERO))

    def at(self, model: Values) -> Word:
        if value_at(self.length, model) > LONGEST_WORD:
            raise TooLarge(f"the least example has more than {LONGEST_WORD:,} symbols")
        symbols: list[str] = []
        for word, *positions in self.stretches:
            origin, low, high = (value_at(each, model) for each in positions)
            symbols += [word[(place - origin) % len(word)] for place in range(low, high)]
        return tuple(symbols)


def repeated(word: Word, exponent: Term) -> Spelled:
    """For an exponent that is not negative."""
    if exponent is f.ONE and primitive_root(word) == word:
        return joined(_stretch((symbol,), number(len(list(run)))) for symbol, run in groupby(word))
    return _stretch(word, exponent)


def _stretch(word: Word, exponent: Term) -> Spelled:
    length = times(len(word), exponent)
    return Spelled(() if length is f.ZERO else (Stretch(primitive_root(word), f.ZERO, f.ZERO, length),), length)


def literal(word: Word) -> Spelled:
    return repeated(word, f.ONE)


def joined(parts: Iterable[Spelled]) -> Spelled:
    stretches: list[Stretch] = []
    length = f.ZERO
    for part in parts:
        stretches += [each.moved(length) for each in part.stretches]
        length = plus(length, part.length)
        if len(stretches) > MOST_STRETCHES:
            raise TooLarge(f"a string has more than {MOST_STRETCHES:,} stretches of one repeated word")
    return Spelled(tuple(stretches), length)


def from_skeleton(skeleton: Skeleton, exponents: Sequence[Term]) -> Spelled:
    counts = iter(exponents)
    return joined(repeated(word, next(counts)) if starred else literal(word) for word, starred in skeleton)


def reverse(string: Spelled) -> Spelled:
    length = string.length
    turned = [
        Stretch(word[::-1], minus(length, origin), minus(length, high), minus(length, low))
        for word, origin, low, high in reversed(string.stretches)
    ]
    return Spelled(tuple(turned), length)


def whole_words(string: Spelled) -> tuple[Skeleton, list[Term]] | None:
    """The string as a skeleton with exponents, unless a stretch may start or end inside its word."""
    blocks, exponents = [], []
    for word, origin, low, high in string.stretches:
        if any(remainder(minus(end, origin), len(word)) is not f.ZERO for end in (low, high)):
            return None
        count = quotient(minus(high, low), len(word))
        if count.op == "number" and 0 < count.data <= _MOST_WRITTEN_OUT:
            blocks.append(Block(word * count.data, False))
        else:
            blocks.append(Block(word, True))
            exponents.append(larger(count, f.ZERO))
    return tuple(blocks), exponents


@cache
def _agreements(first: Word, second: Word) -> dict[int | None, list[tuple[int, int]]]:
    """The pairs of phases, grouped by how many symbols agree from there on; None is for ever."""
    if len(first) * len(second) > MOST_PHASES:
        raise TooLarge("the repeated words are too long to compare")
    span = range(lcm(len(first), len(second)))
    groups: dict[int | None, list[tuple[int, int]]] = {}
    for i, j in product(range(len(first)), range(len(second))):
        count = next((n for n in span if first[(i + n) % len(first)] != second[(j + n) % len(second)]), None)
        groups.setdefault(count, []).append((i, j))
    return groups


def _clash(one: Stretch, other: Stretch) -> tuple[Term, Term]:
    """Whether two stretches differ somewhere on their overlap, and where they first do."""
    check_deadline()
    groups = _agreements(one.word, other.word)
    if list(groups) == [None]:
        return FALSE, f.ZERO
    start = larger(one.low, other.low)
    phases = [remainder(minus(start, each.origin), len(each.word)) for each in (one, other)]

    def in_phase(pairs: list[tuple[int, int]]) -> Term:
        return f.any_of(f.all_of([f.equal(phases[0], number(i)), f.equal(phases[1], number(j))]) for i, j in pairs)

    agreeing = f.ZERO
    for count, pairs in groups.items():
        if count:
            agreeing = f.ite(in_phase(pairs), number(count), agreeing)
    place = plus(start, agreeing)
    aligned = FALSE
    if None in groups:
        i, j = groups[None][0]
        aligned = f.equal(remainder(plus(minus(other.origin, one.origin), j - i), len(one.word)), f.ZERO)

    def within(position: Term) -> Term:
        return f.all_of([less(position, one.high), less(position, other.high)])

    # The two outer tests follow from the exact one, and spare the solver most reasoning about phases.
    surely = within(plus(start, max(count or 0 for count in groups)))
    return f.all_of([f.not_(aligned), within(start), f.any_of([surely, within(place)])]), place


def compatible(first: Spelled, second: Spelled) -> Term:
    """One string is a prefix of the other."""
    return f.all_of(f.not_(_clash(one, other)[0]) for one in first.stretches for other in second.stretches)


def same(first: Spelled, second: Spelled) -> Term:
    lengths = equal(first.length, second.length)
    return FALSE if lengths is FALSE else f.all_of([lengths, compatible(first, second)])


def is_prefix(first: Spelled, second: Spelled) -> Term:
    return f.all_of([at_most(first.length, second.length), compatible(first, second)])


def read_skeleton(string: Spelled, skeleton: Skeleton) -> tuple[Term, list[Term]]:
    """Whether a deterministic skeleton spells the string, and if so at which exponents."""
    place, conditions, exponents = f.ZERO, [], []
    for word, starred in skeleton:
        if starred:
            end = string.length
            for stretch in reversed(string.stretches):
                end = f.ite(*_clash(stretch, Stretch(primitive_root(word), place, place, stretch.high)), end)
            exponents.append(quotient(minus(end, place), len(word)))
            place = plus(place, times(len(word), exponents[-1]))
        else:
            wanted = Spelled(tuple(each.moved(place) for each in literal(word).stretches), plus(place, len(word)))
            conditions.append(is_prefix(wanted, string))
            place = wanted.length
    return f.all_of([*conditions, equal(place, string.length)]), exponents


def in_regular(string: Spelled, language: RegularLanguage) -> Term:
    """A run on a repeated word is a path that ends in a cycle, so the state it reaches is periodic in the length."""
    rows, letters, dead = language.dfa.rows, language.letter_of, language.dead
    at = {0: TRUE}
    steps = 0
    for word, origin, low, high in string.stretches:
        if all(symbol in letters and rows[state][letters[symbol]] == state for state in at for symbol in word):
            continue
        length, first_phase = minus(high, low), remainder(minus(low, origin), len(word))
        after: dict[int, list[Term]] = {}
        for (start, there), phase in product(at.items(), range(len(word))):
            check_deadline()
            premise = f.all_of([there, f.equal(first_phase, number(phase))])
            path: dict[tuple[int | None, int], int] = {}
            state: int | None = start
            while premise is not FALSE and state is not None and state != dead and (state, phase) not in path:
                path[state, phase] = len(path)
                state = rows[state][letters[word[phase]]] if word[phase] in letters else None
                phase = (phase + 1) % len(word)
            steps += len(path)
            if steps > MOST_STEPS:
                raise TooLarge("the automaton is too large to run on word powers")
            loop = path.get((state, phase), len(path))
            for (reached, _), count in path.items():
                assert reached is not None
                if count < loop:
                    stops = equal(length, number(count))
                else:
                    cycles = f.equal(remainder(minus(length, count), len(path) - loop), f.ZERO)
                    stops = f.all_of([at_most(number(count), length), cycles])
                if not count:
                    stops = f.any_of([stops, at_most(length, f.ZERO)])
                after.setdefault(reached, []).append(f.all_of([premise, stops]))
        at = {state: possible for state, ways in after.items() if (possible := f.any_of(ways)) is not FALSE}
    return f.any_of(there for state, there in at.items() if language.dfa.finals[state])
