"""Star-free languages: those whose automaton has no counter (Schützenberger 1965; McNaughton and Papert 1971).

The question is PSPACE-complete. A counter lies within one component, and its string permutes an image of that
component. So the search is over those images, which are far fewer than the elements of the syntactic monoid.
"""

from itertools import islice

import numpy as np

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import (
    SHORT_LOOPS,
    Machine,
    Path,
    high_power,
    machine_of,
    shortest_path,
    strong_components,
)
from lfl.languages.subregular.pairs import MAX_STATES
from lfl.languages.subregular.testable import tour_in_one_component
from lfl.languages.subregular.witnesses import Counter

MAX_ENTRIES = 20_000_000

Ranks = dict[tuple[int, ...], int]


def counter(language: RegularLanguage) -> Counter | None:
    """A string whose repetitions the language counts modulo some number, or None if it is star-free."""
    machine = machine_of(language)
    large = np.flatnonzero(np.bincount(machine.component) > 1)
    if not len(large):
        return None
    for loop, _ in islice(machine.transformations(), SHORT_LOOPS):
        if found := _counter_on(machine, loop):
            return found
    if machine.size <= MAX_STATES and tour_in_one_component(machine) is None:
        return None
    rows = machine.inner_columns.T.tolist()
    for component in large:
        states = tuple(np.flatnonzero(machine.component == component).tolist())
        for loop in _suspect_loops(rows, states, MAX_ENTRIES)[0]:
            if found := _counter_on(machine, loop):
                return found
    return None


def _counter_on(machine: Machine, loop: Path) -> Counter | None:
    action = np.arange(machine.size)
    for column in loop:
        action = machine.columns[column][action]
    cyclic = high_power(action)
    moved = cyclic[action[cyclic] != cyclic]
    if not len(moved):
        return None
    cycle = [int(moved.min())]
    while action[cycle[-1]] != cycle[0]:
        cycle.append(int(action[cycle[-1]]))
    after = machine.separator(cycle[0], cycle[1])
    accepted = [machine.finals[machine.run(state, after)] for state in cycle]
    period = next(step for step in range(2, len(cycle) + 1) if accepted[step:] + accepted[:step] == accepted)
    residues = tuple(n for n in range(period) if accepted[n])
    return Counter(
        machine.spell(machine.between(0, cycle[0])), machine.spell(loop), machine.spell(after), period, residues
    )


def ranked_images(machine: Machine, limit: int = MAX_ENTRIES) -> Ranks:
    """For an automaton with no counter: the images of each component, each in an order that its loops keep."""
    rows, ranks = machine.inner_columns.T.tolist(), Ranks()
    components: dict[int, list[int]] = {}
    for state, component in enumerate(machine.component.tolist()):
        components.setdefault(component, []).append(state)
    for states in components.values():
        if len(states) > 1:
            ranks |= _suspect_loops(rows, tuple(states), limit)[1]
    return ranks


def _suspect_loops(rows: list[list[int]], states: tuple[int, ...], limit: int) -> tuple[list[Path], Ranks]:
    """Two strings, one of which moves the states of some image of the component among themselves.

    If there are none, each image with a rank that no symbol raises.
    """
    images, numbers, entries = [states], {frozenset(states): 0}, 0
    arcs: list[list[int]] = []
    # An image keeps the order in which it was first reached. A loop at it may bring it back in another.
    for image in images:
        check_deadline()
        if (entries := entries + len(image)) > limit:
            raise TooLarge(f"the search for a counter passed {len(images)} sets of states")
        arcs.append([])
        for targets in zip(*(rows[state] for state in image), strict=True):
            reached = frozenset(targets) - {-1}
            if len(reached) < 2:
                arcs[-1].append(len(arcs) - 1)
                continue
            if numbers.setdefault(reached, len(images)) == len(images):
                images.append(tuple(reached))
            arcs[-1].append(numbers[reached])
    group = strong_components(arcs)
    orders: dict[int, tuple[tuple[int, ...], Path]] = {}
    for root in range(len(images)):
        if root in orders:
            continue
        orders[root], queue = (images[root], ()), [root]
        for number in queue:
            check_deadline()
            order, path = orders[number]
            for column, targets in enumerate(zip(*(rows[state] for state in order), strict=True)):
                target = arcs[number][column]
                if group[target] != group[root] or len(set(targets) - {-1}) < 2:
                    continue
                if target not in orders:
                    orders[target] = targets, (*path, column)
                    queue.append(target)
                elif orders[target][0] != targets:
                    return _closed(rows, targets, images[root], [(*path, column), orders[target][1]]), {}
    return [], {order: group[number] for number, (order, _) in orders.items()}


def _closed(rows: list[list[int]], start: tuple[int, ...], end: tuple[int, ...], paths: list[Path]) -> list[Path]:
    def moves(image: frozenset[int]) -> list[frozenset[int] | None]:
        targets = map(frozenset, zip(*(rows[state] for state in image), strict=True))
        return [target if len(target - {-1}) == len(image) else None for target in targets]

    found = shortest_path([frozenset(start)], moves, frozenset(end).__eq__)
    assert found is not None
    return [path + found[1] for path in paths]
