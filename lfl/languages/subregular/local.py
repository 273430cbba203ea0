"""Strictly local languages, on the whole alphabet or on a tier.

A language is in SL[k] exactly when it is closed under swapping suffixes after a shared part of length k - 1 (Rogers
and Pullum 2011), that is, when no string of that length leads from two live states to two different live states
(Caron 2000).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.factors import END, START
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, machine_of
from lfl.languages.subregular.pairs import ENDLESS, Pair, PairGraph
from lfl.languages.subregular.witnesses import Splice
from lfl.languages.words import Word

MAX_LISTING_WORK = 2_000_000


@dataclass(frozen=True)
class Locality:
    """Of a language on the tier of the symbols that the machine reads."""

    machine: Machine
    alphabet: Word

    @property
    def width(self) -> float:
        """The least k, or inf."""
        return _width(self.machine)

    @property
    def graph(self) -> PairGraph:
        return _longest_apart(self.machine)[0]

    @property
    def tier(self) -> Word:
        read = {symbol for symbols in self.machine.letters for symbol in symbols}
        return tuple(symbol for symbol in self.alphabet if symbol in read)

    @cached_property
    def splice(self) -> Splice | None:
        """Why a width of one less is too small. At 1 there is none."""
        machine, width = self.machine, self.width
        if width == 1:
            return None
        if width == math.inf and (found := machine.short_loop(_live(machine))):
            return _splice(machine, *found, repeats=True)
        graph, pair = _longest_apart(machine)
        way = graph.loop_before(pair) if width == math.inf else graph.path_into(pair)
        return _splice(machine, *way, repeats=width == math.inf)


def locality(language: RegularLanguage) -> Locality:
    return Locality(machine_of(language), language.symbols)


def tier_locality(language: RegularLanguage) -> Locality:
    """Locality on the best tier, which is that of the symbols that move some state.

    A symbol off the tier must move none. One that moves none and is on the tier keeps any two states apart for ever.
    """
    return Locality(_on_tier(machine_of(language)), language.symbols)


@lru_cache(maxsize=16)
def _on_tier(machine: Machine) -> Machine:
    moving = np.flatnonzero((machine.columns != np.arange(machine.size)).any(axis=1)).tolist()
    if len(moving) == len(machine.letters):
        return machine
    return Machine([machine.letters[column] for column in moving], machine.columns[moving].tolist(), machine.finals)


@lru_cache(maxsize=16)
def _width(machine: Machine) -> float:
    if machine.size - (machine.dead >= 0) <= 1:
        return 1
    if machine.short_loop(_live(machine)):
        return math.inf
    graph, pair = _longest_apart(machine)
    return math.inf if graph.past[pair] == ENDLESS else int(graph.past[pair]) + 2


def _live(machine: Machine) -> list[bool]:
    return [state != machine.dead for state in range(machine.size)]


@lru_cache(maxsize=1)
def _longest_apart(machine: Machine) -> tuple[PairGraph, Pair]:
    """The graph of pairs of live states, and the first pair with the longest past."""
    live = np.array(_live(machine))
    graph = PairGraph(np.where(live[machine.columns], machine.columns, -1))
    return graph, divmod(int(np.where(live & live[:, None], graph.past, -1).argmax()), machine.size)


def _splice(machine: Machine, pair: Pair, shared: Path, repeats: bool) -> Splice:
    ends = [machine.run(state, shared) for state in pair]
    other_right = machine.separator(*ends)
    own = int(machine.finals[machine.run(ends[0], other_right)])
    right = machine.route(ends[own], machine.finals.__getitem__)
    parts = machine.between(0, pair[own]), right, machine.between(0, pair[1 - own]), other_right, shared
    left_word, right_word, other_left_word, other_right_word, shared_word = map(machine.spell, parts)
    return Splice(left_word, right_word, other_left_word, other_right_word, shared_word, repeats)


def forbidden_factors(language: RegularLanguage, on_tier: bool = False) -> Iterator[Word]:
    """The marked strings that occur in no member although all their proper factors do, shortest first."""
    machine = _on_tier(machine_of(language)) if on_tier else machine_of(language)
    live = frozenset(range(machine.size)) - {machine.dead}
    if not live:
        yield (START,)
        return
    # Each candidate comes with the states that it can reach, and those that it can reach without its first symbol.
    spellings: list[Word] = [*machine.letters, (START,), (END,)]
    start, end = len(machine.letters), len(machine.letters) + 1

    def after(states: frozenset[int], column: int) -> frozenset[int]:
        if column == end:
            return frozenset([0] if any(machine.finals[state] for state in states) else [])
        return frozenset(machine.rows[state][column] for state in states) & live

    queue: list[tuple[Path, frozenset[int], frozenset[int]]] = [((start,), frozenset([0]), live)]
    queue += [((column,), after(live, column), live) for column in range(start)]
    work = 0
    for path, reached, loosely in queue:
        check_deadline()
        if (work := work + (len(path) + len(loosely)) * end) > MAX_LISTING_WORK:
            raise TooLarge("the forbidden factors are too many or too long to list")
        if not reached and loosely:
            yield from product(*(spellings[column] for column in path))
        elif reached != loosely:
            queue += [
                ((*path, column), after(reached, column), after(loosely, column)) for column in (*range(start), end)
            ]
