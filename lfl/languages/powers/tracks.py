"""Several strings that are made of shared pieces, each read by the automaton of a word-power language.

A track is one run of that automaton, and a phase is a piece that some tracks read together. No state of the product
lies on two cycles, so the exponents of all the strings, over all choices of the pieces, form a few linear sets.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from lfl.kernel.data.graphs import strong_components
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import Term, number
from lfl.languages.powers.integers import equal, linear_point
from lfl.languages.powers.language import Part
from lfl.languages.powers.strings import Spelled, from_skeleton
from lfl.languages.semilinear import Linear, without_covered
from lfl.logic import formulas as f

MOST_NODES = 400_000
MOST_SETS = 2_000_000
_BITS = 32  # for each counter in one integer; no path passes a node twice, so none overflows

DEAD = 0
START = 1

States = tuple[int, ...]
_Places = tuple[tuple[int, int, int], ...]
_Ends = tuple[tuple[int, ...], ...]  # for each string, the parts whose skeletons spell it
_Set = tuple[int, frozenset[int], _Ends]


class Phase(NamedTuple):
    """A piece of any length, or with `once` of one symbol. `then` gives the ways in which the tracks go on after it."""

    tracks: tuple[int, ...]
    once: bool = False
    measure: int | None = None  # which of the two lengths in an outcome the piece adds to
    then: Callable[[States], Iterable[States]] = lambda states: (states,)


class Reading(NamedTuple):
    """A string, as its exponents in each part whose skeleton spells it."""

    ways: tuple[tuple[Part, Sequence[Term]], ...]

    @property
    def inside(self) -> Term:
        return f.any_of(part.at(exponents) for part, exponents in self.ways)

    def among(self, parts: Sequence[Part]) -> "Reading":
        return Reading(tuple(way for way in self.ways if way[0] in parts))

    @property
    def string(self) -> Spelled:
        """For a string that some skeleton spells."""
        return from_skeleton(self.ways[0][0].skeleton, self.ways[0][1])

    @property
    def length(self) -> Term:
        """That of `string`, and far cheaper."""
        skeleton, counts = self.ways[0][0].skeleton, iter(self.ways[0][1])
        return f.add(*(f.mul(number(len(word)), next(counts) if starred else f.ONE) for word, starred in skeleton))

    def same(self, other: "Reading") -> Term:
        """For a string that some skeleton spells."""
        part, exponents = self.ways[0]
        return f.any_of(f.all_of(map(equal, exponents, others)) for each, others in other.ways if each is part)


class Outcome(NamedTuple):
    """The strings for some choices of the pieces, and two sums of their lengths, where `natural` holds."""

    natural: Term
    strings: tuple[Reading, ...]
    measures: Sequence[Term]


class Reader:
    """Runs the skeletons of all parts side by side. A move also counts the starred words that it completes."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts
        fresh = count()
        self._counters = [{j: next(fresh) for j, block in enumerate(part.skeleton) if block.starred} for part in parts]
        self._width = next(fresh)
        self.moves: list[dict[str, tuple[int, int]]] = [{}]
        self.spelling: list[tuple[int, ...]] = [()]
        found: list[_Places] = [tuple((index, 0, 0) for index in range(len(self.parts)))]
        numbers = {found[0]: START}
        for places in found:
            check_deadline()
            row, spelling = self._step(places)
            self.spelling.append(tuple(spelling))
            self.moves.append({})
            for symbol, (after, counts) in row.items():
                if after not in numbers:
                    found.append(after)
                self.moves[-1][symbol] = numbers.setdefault(after, len(found)), counts

    def _step(self, places: _Places) -> tuple[dict[str, tuple[_Places, int]], list[int]]:
        row: dict[str, tuple[_Places, int]] = defaultdict(lambda: ((), 0))
        spelling = []
        for index, first, place in places:
            for block, (word, starred) in list(enumerate(self.parts[index].skeleton))[first:]:
                ends = place + 1 == len(word)
                after = (index, block + (not starred), 0) if ends else (index, block, place + 1)
                others, counts = row[word[place]]
                counts += 1 << _BITS * self._counters[index][block] if ends and starred else 0
                row[word[place]] = (*others, after), counts
                if place or not starred:
                    break
            else:
                spelling.append(index)
        return row, spelling

    def outcomes(self, phases: Sequence[Phase], owners: Sequence[int], members: int) -> Iterator[Outcome]:
        """Track t reads a part of string `owners[t]`, and track s ends string s.

        Only the choices are given at which a skeleton spells each of the first strings, `members` in number.
        """
        width, strings = self._width, range(max(owners) + 1)
        grouped: dict[_Ends, list[_Set]] = defaultdict(list)
        for each in _linear_sets(*self._product(phases, owners, members)):
            grouped[each[2]].append(each)
        for ends, sets in sorted(grouped.items()):
            ways = [(string, index) for string in strings for index in ends[string]]
            places = [0, 1] + [2 + s * width + n for s, index in ways for n in self._counters[index].values()]
            unpacked = (
                Linear(_unpacked(base, places), frozenset(v for p in periods if any(v := _unpacked(p, places))))
                for base, periods, _ in sets
            )
            for linear in without_covered(set(unpacked)):
                check_deadline()
                _, natural, sums = linear_point(linear)
                values = iter(sums[2:])
                read = [(s, self.parts[index], [next(values) for _ in self._counters[index]]) for s, index in ways]
                readings = (Reading(tuple((part, at) for s, part, at in read if s == string)) for string in strings)
                yield Outcome(natural, tuple(readings), sums[:2])

    def _product(
        self, phases: Sequence[Phase], owners: Sequence[int], members: int
    ) -> tuple[list[list[tuple[int, int]]], dict[int, _Ends]]:
        """For each node its arcs, as counts and a target; and the nodes at which the last phase has ended well."""
        shifts = [_BITS * (2 + owner * self._width) for owner in owners]
        last = {track: stage for stage, phase in enumerate(phases) for track in phase.tracks if track < members}
        nodes = [(0, (START,) * len(owners))]
        numbers = {nodes[0]: 0}
        arcs, ends = [], {}
        for node, (stage, states) in enumerate(nodes):
            check_deadline()
            if len(nodes) > MOST_NODES:
                raise TooLarge(f"reading the strings side by side takes more than {MOST_NODES:,} states")
            leaving = []
            is_spelled = all(self.spelling[states[track]] for track, end in last.items() if end < stage)
            if is_spelled and stage < len(phases):
                tracks, once, measure, then = phases[stage]
                leaving = [] if once else [(0, (stage + 1, each)) for each in then(states)]
                for symbol in self.moves[states[tracks[0]]]:
                    after, total = list(states), 0 if measure is None else 1 << _BITS * measure
                    for track in tracks:
                        after[track], counts = self.moves[states[track]].get(symbol, (DEAD, 0))
                        total += counts << shifts[track]
                    if all(after[track] != DEAD for track in tracks if owners[track] < members):
                        leaving.append((total, (stage + once, tuple(after))))
            elif is_spelled:
                ends[node] = tuple(self.spelling[state] for state in states[: max(owners) + 1])
            for _, target in leaving:
                if numbers.setdefault(target, len(nodes)) == len(nodes):
                    nodes.append(target)
            arcs.append([(counts, numbers[target]) for counts, target in leaving])
        return arcs, ends


def _unpacked(counts: int, places: Sequence[int]) -> tuple[int, ...]:
    return tuple(counts >> _BITS * place & (1 << _BITS) - 1 for place in places)


def _linear_sets(arcs: list[list[tuple[int, int]]], ends: dict[int, _Ends]) -> set[_Set]:
    """The counts along all paths from node 0 to an end, in a graph where each component is a node or one cycle."""
    onward: dict[int, set[_Set]] = {}
    room = MOST_SETS
    for group in strong_components([[target for _, target in leaving] for leaving in arcs], [0]):
        check_deadline()
        exits: dict[int, set[_Set]] = {n: {(0, frozenset(), ends[n])} if n in ends else set() for n in group}
        cycle = {}
        for node in group:
            for counts, target in arcs[node]:
                if target in exits:
                    assert node not in cycle
                    cycle[node] = counts, target
                else:
                    exits[node].update((base + counts, periods, end) for base, periods, end in onward[target])
        period = {sum(counts for counts, _ in cycle.values())}
        for first in group:
            onward[first] = set() if cycle else exits[first]
            node, passed = first, 0
            for _ in cycle:
                onward[first].update((base + passed, periods | period, end) for base, periods, end in exits[node])
                passed, node = passed + cycle[node][0], cycle[node][1]
            room -= len(onward[first])
            if room < 0:
                raise TooLarge(f"reading the strings side by side takes more than {MOST_SETS:,} linear sets")
    return onward[0]
