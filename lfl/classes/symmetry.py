"""Symmetries of a table: permutations of its points that map the class onto itself."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from lfl.kernel.checkers.dimension.table import Bits, Table, row_keys
from lfl.kernel.limits import check_deadline

MIN_SPLITTERS = 25  # fewer are searched faster than a symmetry is checked
MAX_CELLS = 4_000_000
MAX_WIDTH = 12


def likely_symmetries(table: Table) -> list[tuple[list[int], Bits]]:
    """Guesses from the points' shape: where each of `table.splitters` goes, and whether its labels are reversed."""
    if table.holds.size > MAX_CELLS or len(table.splitters) < MIN_SPLITTERS:
        return []
    position = {point: index for index, point in enumerate(table.points)}
    splits = row_keys((table.holds ^ table.holds[0]).T)
    splitter = {splits[point]: index for index, point in enumerate(table.splitters)}
    found = []
    for move in _guesses(table.points):
        check_deadline()
        moved = [position.get(move(table.points[point]), -1) for point in table.splitters]
        if all(point >= 0 and splits[point] in splitter for point in moved):
            image = [splitter[splits[point]] for point in moved]
            found.append((image, table.holds[0, moved] ^ table.holds[0, table.splitters[image]]))
    return found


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
