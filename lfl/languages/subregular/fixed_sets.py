"""For an automaton with no counter: a few sets of fixed states, into one of which each long string leads."""

import math
from collections.abc import Iterator

import numpy as np

from lfl.kernel.limits import check_deadline
from lfl.languages.subregular.machine import Machine, Path
from lfl.languages.walks import Walks

_SHORT_STRINGS = 1000
_FEW_MAPS = 5000

Image = frozenset[int]


def fixed_sets(machine: Machine) -> tuple[list[Image], dict[Image, int]]:
    """The sets, and how long each other image of all the states can stay outside them. Arcs keep to their component."""
    rows, everything = machine.inner_columns.T.tolist(), frozenset(range(machine.size))
    sets: list[Image] = []

    def fixed_by(path: Path) -> Image:
        action = np.arange(machine.size)
        for column in path:
            action = machine.columns[column][action]
        return frozenset(np.flatnonzero(action == np.arange(machine.size)).tolist())

    def add(fixed: Image) -> None:
        sets[:] = [*(each for each in sets if not each <= fixed), fixed]

    def is_outside(image: Image) -> bool:
        return not any(image <= each for each in sets)

    def steps(image: Image) -> Iterator[tuple[str, Image]]:
        for column, targets in enumerate(zip(*(rows[state] for state in image), strict=True)):
            if is_outside(following := frozenset(targets) - {-1}):
                yield str(column), following

    # Short strings tend to fix the most states. Then each cycle of images that is still outside gives another set.
    queue: list[tuple[Path, Image]] = [((), everything)]
    seen = {everything}
    for path, image in queue:
        check_deadline()
        for column, following in steps(image) if len(queue) < _SHORT_STRINGS and is_outside(image) else ():
            longer = (*path, int(column))
            if following <= (fixed := fixed_by(longer)):
                add(fixed)
            elif following not in seen:
                seen.add(following)
                queue.append((longer, following))
    while True:
        walks = Walks(steps)
        if not is_outside(everything) or walks.longest(everything) < math.inf:
            return sets, walks.finite_lengths()
        loop, _ = walks.walk(everything, math.inf)[0].pieces[-1]
        add(fixed_by(tuple(map(int, loop))))


def has_few_maps(machine: Machine, sets: list[Image]) -> bool:
    """Whether strings map the states of each set in so few ways that those are best listed."""
    for states in sets:
        queue = [np.array(sorted(states))]
        seen = set()
        for action in queue:
            check_deadline()
            if len(queue) > _FEW_MAPS:
                return False
            for image in machine.columns[:, action]:
                if (key := image.tobytes()) not in seen:
                    seen.add(key)
                    queue.append(image)
    return True
