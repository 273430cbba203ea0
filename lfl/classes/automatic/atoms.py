"""The basic relations in each coding. On digits that spell no value they may do anything: see `well_formed`."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeVar

import numpy as np

from lfl.classes.automatic.codings import DIGIT_VALUES, Binary, Bits, Coding, Flag, Letters, Track, Unary, Value
from lfl.classes.automatic.relations import MAX_STATES, Relation, letter_count
from lfl.languages.dfa import Dfa, build_dfa, too_many_states

State = TypeVar("State", bound=Hashable)
Digits = tuple[int, ...]


def _explore(
    codings: Sequence[Coding],
    start: State,
    step: Callable[[State, Digits], State | bool],
    accepts: Callable[[State], bool],
) -> Relation:
    """The relation whose states `step` reaches, on new tracks. A step to True or False settles the answer.

    `accepts` gives the answer when only zeros follow.
    """
    tracks = tuple(Track(coding) for coding in codings)
    count = letter_count(tracks)
    letters = list(product(*(range(coding.radix) for coding in codings)))

    # States are wrapped in tuples, because True equals 1.
    def successors(state: tuple[State] | bool) -> list[tuple[State] | bool]:
        if isinstance(state, bool):
            return [state] * count
        targets = (step(state[0], letter) for letter in letters)
        return [target if isinstance(target, bool) else (target,) for target in targets]

    def accepting(state: tuple[State] | bool) -> bool:
        return state if isinstance(state, bool) else accepts(state[0])

    first: tuple[State] | bool = (start,)
    return Relation.minimal(tracks, build_dfa(first, successors, accepting, count, MAX_STATES))


def well_formed(track: Track) -> Relation:
    """The digit strings that spell a value."""
    return _well_formed(track.coding).on(track)


@lru_cache(maxsize=256)
def _well_formed(coding: Coding) -> Relation:
    match coding:
        case Unary(scale=scale):

            def mark(state: tuple[int, int], digits: Digits) -> tuple[int, int] | bool:
                last, phase = state
                if not digits[0]:
                    return False if phase else (0, 0)
                return (digits[0], (phase + 1) % scale) if last in (-1, digits[0]) else False

            return _explore([coding], (-1, 0), mark, lambda state: not state[1])
        case Letters():
            return _explore([coding], 1, lambda going, d: False if d[0] and not going else min(d[0], 1), lambda _: True)
        case Flag():
            return _explore([coding], 1, lambda first, d: False if d[0] and not first else 0, lambda _: True)
    return _explore([coding], 0, lambda *_: True, lambda _: True)


def mark(track: Track, place: int) -> Relation:
    """The digit at this place, of a set or a truth value, is 1."""
    if place > MAX_STATES:
        raise too_many_states(MAX_STATES)
    no, yes = place + 1, place + 2
    table = np.repeat(np.arange(1, place + 4, dtype=np.int32)[:, None], 2, axis=1)
    table[place:] = [[no, yes], [no, no], [yes, yes]]
    return Relation((track,), Dfa(table, np.arange(place + 3) == yes))


def _amount(coding: Coding, digit: int) -> int:
    """What a digit adds to a number, to the length of a string, or to the size of a set."""
    return min(digit, 1) if isinstance(coding, Letters) else DIGIT_VALUES[digit]


def _total(codings: Sequence[Coding], weights: Sequence[int], digits: Digits) -> int:
    return sum(weight * _amount(coding, digit) for coding, weight, digit in zip(codings, weights, digits, strict=True))


def comparison(tracks: Sequence[Track], weights: Sequence[int], bound: int, equal: bool) -> Relation:
    """The weighted sum of the tracks is at most, or equal to, `bound`. Binary tracks do not mix with others.

    A track that is not binary counts its marks. Such a sum has finitely many states only if it cannot both
    rise and fall, or is a difference of two.
    """
    codings = tuple(track.coding for track in tracks)
    build = _binary_comparison if isinstance(codings[0], Binary) else _unary_comparison
    return build(codings, tuple(weights), bound, equal).on(*tracks)


def _turned(codings: Sequence[Coding], weights: Digits) -> Digits:
    """The weights for the next digits, which in base -2 count the other way."""
    return tuple(-weight if coding == Binary(True) else weight for coding, weight in zip(codings, weights, strict=True))


@lru_cache(maxsize=1024)
def _binary_comparison(codings: tuple[Coding, ...], weights: Digits, bound: int, equal: bool) -> Relation:
    def step(state: tuple[int, Digits], digits: Digits) -> tuple[int, Digits] | bool:
        half, odd = divmod(state[0] - _total(codings, state[1], digits), 2)
        return False if equal and odd else (half, _turned(codings, state[1]))

    return _explore(codings, (bound, weights), step, lambda state: state[0] == 0 if equal else state[0] >= 0)


@lru_cache(maxsize=1024)
def _unary_comparison(codings: tuple[Coding, ...], weights: Digits, bound: int, equal: bool) -> Relation:
    # A state is what is left of the bound, and what each track adds per mark: None until the first digit shows it.
    def step(state: tuple[int, tuple[int | None, ...]], digits: Digits) -> tuple[int, tuple[int | None, ...]] | bool:
        rest, before = state
        slopes = []
        for coding, weight, slope, digit in zip(codings, weights, before, digits, strict=True):
            if isinstance(coding, Bits):
                slopes.append(weight)
                rest -= weight * digit
            else:
                slopes.append(0 if not digit else weight * _amount(coding, digit) if slope is None else slope)
                rest -= slopes[-1]
        if rest < 0 and min(slopes) >= 0:
            return False
        if rest > 0 and max(slopes) <= 0:
            return not equal
        return rest, tuple(slopes)

    start: tuple[int, tuple[int | None, ...]] = (bound, (None,) * len(codings))
    return _explore(codings, start, step, lambda state: state[0] == 0 if equal else state[0] >= 0)


def congruence(tracks: Sequence[Track], weights: Sequence[int], residue: int, modulus: int) -> Relation:
    """The weighted sum of the tracks leaves `residue` when divided by `modulus`."""
    return _congruence(tuple(track.coding for track in tracks), tuple(weights), residue % modulus, modulus).on(*tracks)


@lru_cache(maxsize=1024)
def _congruence(codings: tuple[Coding, ...], weights: Digits, residue: int, modulus: int) -> Relation:
    def step(state: tuple[int, int, Digits], digits: Digits) -> tuple[int, int, Digits] | bool:
        rest, period, turned = state[0] - _total(codings, state[2], digits), state[1], _turned(codings, state[2])
        if not isinstance(codings[0], Binary):
            return rest % period, period, turned
        if period % 2:
            return (rest + rest % 2 * period) // 2 % period, period, turned
        return False if rest % 2 else (rest % period // 2, period // 2, turned)

    return _explore(codings, (residue, modulus, weights), step, lambda state: state[0] == 0)


def element(number: Track, numbers: Track) -> Relation:
    """A natural number, in unary with scale 1, is in a set."""
    return _element().on(number, numbers)


@lru_cache(maxsize=1)
def _element() -> Relation:
    return _explore([Unary(), Bits()], 0, lambda _, digits: 0 if digits[0] else bool(digits[1]), lambda _: False)


def spelled(track: Track, digits: Sequence[int]) -> Relation:
    """The track holds exactly these digits."""

    def step(place: int, read: Digits) -> int | bool:
        wanted = digits[place] if place < len(digits) else 0
        return min(place + 1, len(digits)) if read[0] == wanted else False

    return _explore([track.coding], 0, step, lambda place: not any(digits[place:])).on(track)


def accepted(word: Track, language: Dfa) -> Relation:
    """A string is in a regular language, whose table has a column for each symbol of the track."""
    table, accepting = language.table, language.accepting
    count = len(table)
    sinks = np.repeat(np.array([[count], [count + 1]], dtype=np.int32), word.radix, axis=1)
    padded = np.vstack([np.column_stack([count + accepting, table]), sinks]).astype(np.int32)
    return Relation.minimal((word,), Dfa(padded, np.append(accepting, [False, True])))


def extension(start: Track, word: Track, tails: Dfa) -> Relation:
    """A string is another, followed by a string of a regular language."""
    rows, finals = tails.rows, tails.finals
    inside = -1

    def step(state: int, digits: Digits) -> int | bool:
        if state == inside and digits[0]:
            return inside if digits[0] == digits[1] else False
        return rows[max(state, 0)][digits[1] - 1] if digits[1] else finals[max(state, 0)]

    codings = [start.coding, word.coding]
    return _explore(codings, inside, step, lambda state: finals[max(state, 0)]).on(start, word)


def shifted(front: Sequence[int], rest: Track, word: Track) -> Relation:
    """A string is the digits `front`, followed by another string."""

    def step(due: Digits, digits: Digits) -> Digits | bool:
        queue = (*due, digits[0])
        return queue[1:] if queue[0] == digits[1] else False

    return _explore([rest.coding, word.coding], tuple(front), step, lambda due: not any(due)).on(rest, word)


def least(relation: Relation) -> Value | None:
    """As `Relation.least`. A number in base -2 is least by magnitude, and then positive."""
    (track,) = relation.tracks
    if track.coding != Binary(signed=True):
        return relation.least()
    size = Track(Binary())
    sides = (relation.combine(comparison([track, size], [sign, -1], 0, equal=True)).project(track) for sign in (1, -1))
    found = [sign * each for sign, side in zip((1, -1), sides, strict=True) if isinstance(each := side.least(), int)]
    return min(found, key=abs, default=None)
