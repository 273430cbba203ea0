"""Automatic relations, closed under the connectives and the quantifiers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import prod

import numpy as np

from lfl.classes.automatic.codings import Binary, Bits, Letters, Track, Value
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.dfa import Dfa, Flags, Table, build_dfa, product
from lfl.languages.minimise import minimise
from lfl.languages.regular import RegularLanguage
from lfl.languages.subsets import project

MAX_STATES = 100_000
MAX_LETTERS = 1_000_000
_BUDGETS = (500, 5000)  # of subsets, for each way of determinising in turn
_BYTES = 100_000_000


def letter_count(tracks: Sequence[Track]) -> int:
    letters = prod(track.radix for track in tracks)
    if letters > MAX_LETTERS:
        raise TooLarge(f"an automaton that reads {len(tracks)} of these values at once needs {letters:,} letters")
    return letters


def _distinct_columns(table: Table) -> tuple[list[int], list[int]]:
    """The first column of each kind, and the kind of each column. Most letters of many tracks act alike."""
    columns = np.ascontiguousarray(table.T).view(f"V{4 * len(table)}").ravel().tolist()
    numbers: dict[bytes, int] = {}
    kinds = [numbers.setdefault(column, len(numbers)) for column in columns]
    return np.unique(kinds, return_index=True)[1].tolist(), kinds


def _widened(dfa: Dfa, kinds: Sequence[int]) -> Dfa:
    if dfa.size * len(kinds) > 16 * MAX_LETTERS:
        raise TooLarge(f"an automaton needs {dfa.size:,} states on {len(kinds):,} letters")
    return Dfa(dfa.table.take(kinds, axis=1), dfa.accepting)


def _backwards(dfa: Dfa, groups: Sequence[Sequence[int]], most: int) -> Dfa:
    """The mirror image of `project`. A state is the set of states from which the word so far, reversed, is accepted."""
    if len(groups) * dfa.size > 16 * MAX_LETTERS:
        raise TooLarge(f"an automaton needs {dfa.size:,} states on {len(groups):,} letters")
    targets = dfa.table.T[np.transpose(groups)]

    def successors(states: bytes) -> list[bytes]:
        check_deadline()
        sources = np.unpackbits(np.frombuffer(states, np.uint8)).take(targets).any(axis=0)
        found: list[bytes] = np.packbits(sources, axis=1).view(f"V{len(states)}").ravel().tolist()
        return found

    start = np.packbits(dfa.accepting).tobytes()
    return build_dfa(start, successors, lambda states: states[0] >= 128, len(groups), min(most, _BYTES // len(start)))


def _determinised(dfa: Dfa, groups: Sequence[Sequence[int]]) -> Dfa:
    """As `project`. Sums and remainders often take far fewer subsets if read backwards twice (Brzozowski)."""
    for most in _BUDGETS:
        with suppress(TooLarge):
            return project(dfa, groups, most)
        with suppress(TooLarge):
            mirror = minimise(_backwards(dfa, groups, 4 * most))
            return _backwards(mirror, [[letter] for letter in range(len(groups))], MAX_STATES)
    return project(dfa, groups, MAX_STATES)


@dataclass(frozen=True, eq=False)
class Relation:
    """A minimal automaton whose letters are a digit from each track, the first track's being the most significant.

    Zeros at the end of the input never change its answer.
    """

    tracks: tuple[Track, ...]
    dfa: Dfa

    @staticmethod
    def minimal(tracks: Sequence[Track], dfa: Dfa) -> "Relation":
        firsts, kinds = _distinct_columns(dfa.table)
        return Relation(tuple(tracks), _widened(minimise(Dfa(dfa.table[:, firsts], dfa.accepting)), kinds))

    @staticmethod
    def constant(truth: bool) -> "Relation":
        return Relation((), Dfa([[0]], [truth], ordered=True))

    def on(self, *tracks: Track) -> "Relation":
        """The same relation between other tracks, which are distinct and have the same codings."""
        return Relation(tracks, self.dfa)

    def table_over(self, tracks: Sequence[Track]) -> Table:
        """The transitions on the letters of these tracks, which include the relation's own."""
        if tuple(tracks) == self.tracks:
            return self.dfa.table
        return _widened(self.dfa, self._letters_within(tracks)).table

    def _letters_within(self, tracks: Sequence[Track]) -> list[int]:
        letter_count(tracks)
        letters = np.zeros(1, dtype=np.intp)
        strides = {track: letter_count(self.tracks[place + 1 :]) for place, track in enumerate(self.tracks)}
        for track in tracks:
            letters = np.add.outer(letters, np.arange(track.radix) * strides.get(track, 0)).ravel()
        found: list[int] = letters.tolist()
        return found

    def complement(self) -> "Relation":
        return Relation(self.tracks, self.dfa.complement())

    def combine(self, other: "Relation", rule: Callable[[Flags, Flags], Flags] = np.logical_and) -> "Relation":
        tracks = tuple(dict.fromkeys(self.tracks + other.tracks))
        left, right = self.table_over(tracks), other.table_over(tracks)
        firsts, kinds = _distinct_columns(np.vstack([left, right]))
        narrow = Dfa(left[:, firsts], self.dfa.accepting), Dfa(right[:, firsts], other.dfa.accepting)
        return Relation(tracks, _widened(minimise(product(*narrow, rule, MAX_STATES)), kinds))

    def project(self, track: Track) -> "Relation":
        """Holds when some digits on `track`, which may run past the end of the others, make this hold."""
        rest = tuple(each for each in self.tracks if each != track)
        table = self.table_over([*rest, track])
        firsts, kinds = _distinct_columns(table)
        choices = [tuple(sorted(group)) for group in np.reshape(kinds, (-1, track.radix)).tolist()]
        groups = {group: number for number, group in enumerate(dict.fromkeys(choices))}
        accepting = Dfa(table[:, : track.radix], self.dfa.accepting).reaching(self.dfa.accepting)
        subsets = _determinised(Dfa(table[:, firsts], accepting), list(groups))
        return Relation(rest, _widened(minimise(subsets), [groups[group] for group in choices]))

    def is_empty(self) -> bool:
        return not self.dfa.accepting.any()

    def holds(self, values: Mapping[Track, Value]) -> bool:
        """Whether the relation holds of values that the tracks can spell."""
        words = [track.encode(values[track]) for track in self.tracks]
        letters = [0] * max(map(len, words), default=0)
        for track, word in zip(self.tracks, words, strict=True):
            padded = word + [0] * (len(letters) - len(word))
            letters = [letter * track.radix + digit for letter, digit in zip(letters, padded, strict=True)]
        return self.dfa.finals[self.dfa.run(letters)]

    def least(self) -> Value | None:
        """The first value of a relation on one track: the shortest, then the least or the first in alphabet order.

        In base -2 the shortest is not the least, so `atoms.least` is the one to call.
        """
        (track,) = self.tracks
        if self.is_empty():
            return None
        if isinstance(track.coding, Letters) and track.coding.backwards:
            return self.language().shortest(track.coding.alphabet)
        rows, finals = self.dfa.rows, self.dfa.finals
        layers, seen = [{0: (0, 0)}], {0}
        while not any(finals[state] for state in layers[-1]):
            layer: dict[int, tuple[int, int]] = {}
            for state in layers[-1]:
                for digit, target in enumerate(rows[state]):
                    if target not in seen:
                        seen.add(target)
                        layer[target] = state, digit
            layers.append(layer)
        targets, digits = [state for state in layers[-1] if finals[state]], []
        for place in reversed(range(len(layers) - 1)):
            if isinstance(track.coding, Binary | Bits):  # the last digit weighs most
                sources = [[s for s in layers[place] if rows[s][digit] in targets] for digit in range(track.radix)]
                digit, targets = next((digit, found) for digit, found in enumerate(sources) if found)
            else:
                source, digit = layers[place + 1][targets[0]]
                targets = [source]
            digits.append(digit)
        return track.coding.decode(digits[::-1])

    def language(self) -> RegularLanguage:
        """The strings of a relation on one track of letters."""
        (track,) = self.tracks
        assert isinstance(track.coding, Letters)
        language = RegularLanguage(track.coding.alphabet, Dfa(self.dfa.table[:, 1:], self.dfa.accepting))
        return language.reverse() if track.coding.backwards else language
