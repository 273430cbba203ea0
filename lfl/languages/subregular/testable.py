"""Locally testable languages, by the conditions of Kim, McNaughton and McCloskey (1991) in Trahtman's form (2000).

Call two states linked if one non-empty string fixes both. A language is locally testable exactly when

1. no two linked states lie in one component, and
2. for linked p and q such that p reaches q, and any string s, ps reaches q exactly when qs does.

Both conditions pass from a linked pair to the pairs that it leads to within its two components. So they are tested on
all pairs with an endless past, which are quicker to find. The time is quadratic in the number of states.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, Sketch, machine_of, shortest_path
from lfl.languages.subregular.pairs import ENDLESS, Pair, PairGraph, batches, first_pair
from lfl.languages.subregular.witnesses import Twins


@lru_cache(maxsize=1)
def inner_pairs(machine: Machine) -> PairGraph:
    return PairGraph(machine.inner_columns)


class Tour(NamedTuple):
    """`loop` fixes a state and another, to which `there` leads and from which `back` returns."""

    state: int
    loop: Path
    there: Path
    back: Path


@lru_cache(maxsize=16)
def tour_in_one_component(machine: Machine) -> Tour | None:
    """How the first condition fails. Where it holds, the automaton has no counter."""
    if machine.component.max() + 1 == machine.size:
        return None
    found = machine.short_loop(machine.component.tolist())
    if found is None:
        graph = inner_pairs(machine)
        pair = first_pair((graph.past == ENDLESS) & (machine.component == machine.component[:, None]))
        if pair is None:
            return None
        found = graph.loop_before(pair)
    (p, q), loop = found
    return Tour(p, loop, machine.between(p, q), machine.between(q, p))


def local_twins(language: RegularLanguage) -> Twins | None:
    """Strings with the same ends and factors, up to any length, that the language separates; None if there are none."""
    return machine_twins(machine_of(language))


@lru_cache(maxsize=16)
def machine_twins(machine: Machine) -> Twins | None:
    if np.count_nonzero((machine.inner_columns >= 0).any(axis=0)) < 2:
        return None
    if tour := tour_in_one_component(machine):
        state, loop, there, back = tour
        once: Sketch = [(), loop, there, loop, back, loop]
        return machine.twins(state, [*once, ()], [*once, there, loop, ()], loop, x=back, y=there)
    pair, _ = followed_pairs(machine)
    if pair is None:
        return None
    (p, q), loop = inner_pairs(machine).loop_before(pair)
    reaches_q = machine.reaches[:, q].tolist()
    found = shortest_path([(p, q)], machine.pair_moves, lambda pair: reaches_q[pair[0]] != reaches_q[pair[1]])
    assert found is not None
    _, parting, (after_p, after_q) = found
    if reaches_q[after_p]:
        step = parting + machine.between(after_p, q)
        return machine.twins(p, [(), loop, step, loop, ()], [(), loop, step, loop, step, loop, ()], loop, x=step)
    down, around = machine.between(p, q), parting + machine.between(after_q, q)
    first: Sketch = [(), loop, down, loop, around, loop, ()]
    return machine.twins(p, first, [(), loop, around, loop, down, loop, ()], loop, x=down, y=around)


@lru_cache(maxsize=1)
def followed_pairs(machine: Machine) -> tuple[Pair | None, NDArray[np.bool_]]:
    """A pair at which the second condition fails, if there is one, and the pairs that were followed to find out."""
    size, reaches, endless = machine.size, machine.reaches, inner_pairs(machine).past == ENDLESS
    frontier = np.flatnonzero((endless | endless.T) & reaches)
    origin = np.full(size * size, -1, dtype=np.int32)
    origin[frontier] = frontier
    while len(frontier):
        reached = []
        for batch in batches(frontier):
            firsts, seconds = np.divmod(batch, size)
            for column in machine.columns:
                p, q = column[firsts], column[seconds]
                stays = reaches[q, seconds]
                for code in origin[batch[reaches[p, seconds] != stays]][:1].tolist():
                    return (code // size, code % size), (origin >= 0).reshape(size, size)
                codes = p * size + q
                fresh = stays & (p != q) & (origin[codes] < 0)
                origin[codes[fresh]] = origin[batch[fresh]]
                reached.append(np.unique(codes[fresh]))
        frontier = np.concatenate(reached)
    return None, (origin >= 0).reshape(size, size)
