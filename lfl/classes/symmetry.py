"""Symmetries of a table: permutations of its points that map the class onto itself."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from lfl.classes.table import Table, row_keys
from lfl.logic.limits import check_deadline

Permutation = list[int]

MAX_CELLS = 4_000_000
MAX_WIDTH = 12


def symmetries(table: Table) -> list[Permutation]:
    """Some symmetries, as permutations of `table.splitters`. They are guessed from the points' shape, then checked."""
    if table.holds.size > MAX_CELLS or not len(table.splitters):
        return []
    position = {point: index for index, point in enumerate(table.points)}
    rows = set(row_keys(table.holds))
    splits = row_keys((table.holds ^ table.holds[0]).T)
    splitter = {splits[point]: index for index, point in enumerate(table.splitters)}
    found = []
    for move in _guesses(table.points):
        check_deadline()
        image = [position.get(move(point), -1) for point in table.points]
        if sorted(image) == list(range(len(image))) and set(row_keys(table.holds[:, image])) == rows:
            found.append([splitter[splits[image[point]]] for point in table.splitters])
    return found


def orbit(start: int, permutations: Sequence[Permutation]) -> set[int]:
    reached, frontier = {start}, {start}
    while frontier:
        frontier = {permutation[point] for point in frontier for permutation in permutations} - reached
        reached |= frontier
    return reached


def _guesses(points: Sequence[Any]) -> Iterator[Callable[[Any], Any]]:
    if not all(isinstance(point, tuple) and len(point) == len(points[0]) <= MAX_WIDTH for point in points):
        return
    for first, second in combinations(range(len(points[0])), 2):
        yield partial(_swapped, first, second)
    for place, value in enumerate(points[0]):
        if isinstance(value, bool | int):
            yield partial(_flipped, place)


def _swapped(first: int, second: int, point: tuple[Any, ...]) -> tuple[Any, ...]:
    moved = list(point)
    moved[first], moved[second] = point[second], point[first]
    return tuple(moved)


def _flipped(place: int, point: tuple[Any, ...]) -> tuple[Any, ...]:
    return (*point[:place], not point[place], *point[place + 1 :])
