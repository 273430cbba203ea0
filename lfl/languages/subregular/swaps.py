"""The identity of locally threshold testable languages, tested in polynomial time as a pattern of seven states.

In an aperiodic semigroup, e x f y e z f = e z f y e x f fails exactly when a string e fixes states p, r and r',
a string f fixes q, q', s and s', where s is not s', and

    x leads from (p, r') to (q, s'),    y from (q, q') to (r, r'),    z from (p, r) to (q', s).

Then the two sides lead from p to s and to s'. The automaton must have no string that fixes two states of one
component, so a set of fixed states is a tuple in the order of their components.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.subregular.machine import Machine, Path, States, shortest_path, strong_components
from lfl.languages.subregular.witnesses import Twins

_MOST_PAIRS = 10_000
_BLOCK = 1 << 22

Group = tuple[int, ...]


def swap_twins(machine: Machine, limit: int) -> Twins | None:
    """Where the identity fails. Raises TooLarge rather than look at more than `limit` groups of states."""
    fixed = _fixed_groups(machine, limit)
    pairs = _orderings(fixed, 2)
    if len(pairs) > _MOST_PAIRS:
        raise _too_many(_MOST_PAIRS)
    leads = _leads(machine, pairs, limit)
    number = np.zeros((machine.size, machine.size), np.int32)
    number[pairs[:, 0], pairs[:, 1]] = np.arange(len(pairs))
    triples, quadruples = _orderings(fixed, 3), _orderings(fixed, 4)
    p, r, r2 = triples.T
    before_x, after_y, before_z = number[p, r2], number[r, r2], number[p, r]
    q, q2, s, s2 = quadruples.T
    quadruples = quadruples[(s < s2) & machine.reaches[q, s] & machine.reaches[q2, s2]]  # x and z may change places
    q, q2, s, s2 = quadruples.T
    after_x, before_y, after_z = number[q, s2], number[q, q2], number[q2, s]
    order = np.argsort(before_y, kind="stable")
    for alike in np.split(order, np.flatnonzero(np.diff(before_y[order])) + 1) if len(order) else ():
        first = alike[0]
        possible = np.flatnonzero(leads[before_y[first], after_y] & machine.reaches[p, q[first]])
        for some in np.array_split(possible, 1 + len(possible) * len(alike) // _BLOCK):
            check_deadline()
            broken = leads[np.ix_(before_x[some], after_x[alike])] & leads[np.ix_(before_z[some], after_z[alike])]
            for i, j in np.argwhere(broken)[:1]:
                return _twins(machine, tuple(triples[some[i]].tolist()), tuple(quadruples[alike[j]].tolist()))
    return None


def _too_many(limit: int) -> TooLarge:
    return TooLarge(f"the test for threshold counting needs more than {limit:,} groups of states")


def _moves(rows: list[list[int]], group: Group) -> Iterator[Group]:
    return zip(*(rows[state] for state in group), strict=True)


def _fixed_groups(machine: Machine, limit: int) -> list[list[Group]]:
    """The sets of one to four states that some string fixes, by size. A cycle through one meets only others."""
    rows, component = machine.inner_columns.T.tolist(), machine.component.tolist()
    candidates: list[Group] = [(state,) for state in range(machine.size)]
    levels = []
    while True:
        check_deadline()
        numbers = {group: place for place, group in enumerate(candidates)}
        arcs = [[numbers[each] for each in _moves(rows, group) if each in numbers] for group in candidates]
        cycle = strong_components(arcs)
        levels.append([group for group, at in numbers.items() if any(cycle[each] == cycle[at] for each in arcs[at])])
        if len(levels) == 4:
            return levels
        lasts = defaultdict(list)
        for group in levels[-1]:
            lasts[group[:-1]].append(group[-1])
        if sum(len(each) ** 2 for each in lasts.values()) > 2 * limit:
            raise _too_many(limit)
        candidates = [
            (*start, one, other)
            for start, ends in lasts.items()
            for one, other in product(ends, ends)
            if component[one] < component[other]
        ]


def _orderings(levels: list[list[Group]], length: int) -> States:
    """The tuples of this length, with repeats, whose states one string fixes."""
    return np.concatenate(
        [
            np.array(levels[size - 1], np.intp).reshape(-1, size)[:, list(places)]
            for size in range(1, length + 1)
            for places in product(range(size), repeat=length)
            if len(set(places)) == size
        ]
    )


def _leads(machine: Machine, pairs: States, limit: int) -> NDArray[np.bool_]:
    """Whether some string leads from one of these pairs to another."""
    nodes: list[Group] = list(map(tuple, pairs.tolist()))
    numbers, arcs = {pair: place for place, pair in enumerate(nodes)}, list[list[int]]()
    for pair in nodes:
        check_deadline()
        if len(nodes) > limit:
            raise _too_many(limit)
        arcs.append([])
        for target in _moves(machine.rows, pair):
            arcs[-1].append(numbers.setdefault(target, len(nodes)))
            nodes += [target] * (len(numbers) > len(nodes))
    component = strong_components(arcs)
    below = [0] * len(nodes)  # for each component, a bit for each pair
    for node in sorted(range(len(nodes)), key=component.__getitem__):
        below[component[node]] |= (node < len(pairs)) << node
        for after in arcs[node]:
            below[component[node]] |= below[component[after]]
    data = b"".join(below[each].to_bytes(len(pairs) // 8 + 1, "little") for each in component[: len(pairs)])
    packed = np.frombuffer(data, np.uint8).reshape(len(pairs), -1)
    return np.unpackbits(packed, axis=1, bitorder="little").view(np.bool_)


def _twins(machine: Machine, triple: Group, quadruple: Group) -> Twins:
    def route(start: Group, end: Group) -> Path:
        found = shortest_path([start], lambda group: _moves(machine.rows, group), end.__eq__)
        assert found is not None
        return found[1]

    def loop(group: Group) -> Path:
        inner = machine.inner_columns.T.tolist()
        firsts = list(_moves(inner, group))
        found = shortest_path(firsts, lambda each: () if -1 in each else _moves(inner, each), group.__eq__)
        assert found is not None
        return firsts.index(found[0]), *found[1]

    (p, r, r2), (q, q2, s, s2) = triple, quadruple
    x, y, z = route((p, r2), (q, s2)), route((q, q2), (r, r2)), route((p, r), (q2, s))
    return machine.swapped(p, loop(triple), loop(quadruple), x, y, z)
