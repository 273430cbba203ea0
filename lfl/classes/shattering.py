"""The VC dimension and growth function of a table, by complete search."""

from collections.abc import Sequence
from math import comb

import numpy as np

from lfl.classes.symmetry import Permutation, orbit, symmetries
from lfl.classes.table import Bits, Indices, Table, bitsets
from lfl.logic.limits import check_deadline

# Up to this many candidates, one matrix product for all their pairs is cheaper than trying each.
MAX_PAIRED = 2048
MIN_PAIRED = 24


def sauer(points: int, dimension: int) -> int:
    """Sauer and Shelah's bound on the labellings that a class of this dimension gives so many points."""
    return sum(comb(points, size) for size in range(min(points, dimension) + 1))


def largest_shattered(table: Table) -> tuple[int, ...] | None:
    """The positions of as many shattered points as there can be, or None for the empty class."""
    if not table.members:
        return None
    search = ShatterSearch(table)
    best: tuple[int, ...] = ()
    while (larger := search.find(len(best) + 1)) is not None:
        best = larger
    return best


class ShatterSearch:
    """Depth-first search. The points chosen so far cut the members into cells, one for each labelling.

    With r points still to choose, the next must leave 2^(r-1) members on both sides in every cell.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._holds = table.holds[:, table.splitters]
        self._columns = bitsets(self._holds.T)
        self._symmetries = symmetries(table) if len(self._columns) > MIN_PAIRED else []

    def find(self, size: int) -> tuple[int, ...] | None:
        """The positions of `size` shattered points, or None if there are none."""
        members = len(self._table.members)
        if size >= members.bit_length():
            return None
        found = self._extend([(1 << members) - 1], range(len(self._columns)), size, self._symmetries)
        return None if found is None else tuple(sorted(int(self._table.splitters[column]) for column in found))

    def _extend(
        self, cells: list[int], candidates: Sequence[int], wanted: int, group: list[Permutation]
    ) -> list[int] | None:
        if wanted == 0:
            return []
        check_deadline()
        columns, least = self._columns, 1 << wanted - 1
        for cell in cells:
            most = cell.bit_count() - least
            candidates = [column for column in candidates if least <= (columns[column] & cell).bit_count() <= most]
            if len(candidates) < wanted:
                return None
        partners = None
        if wanted > 2 and MIN_PAIRED <= len(candidates) <= MAX_PAIRED:
            partners = self._partners(cells, candidates, wanted)
        alive = dict.fromkeys(candidates if partners is None else partners)
        while len(alive) >= wanted:
            chosen = next(iter(alive))
            rest = [other for other in (alive if partners is None else partners[chosen]) if other in alive]
            if len(rest) >= wanted - 1:
                inside = columns[chosen]
                parts = sorted((part for cell in cells for part in (cell & inside, cell & ~inside)), key=int.bit_count)
                fixing = [permutation for permutation in group if permutation[chosen] == chosen]
                found = self._extend(parts, rest, wanted - 1, fixing)
                if found is not None:
                    return [chosen, *found]
            # The group fixes the points chosen before and keeps `alive`, so the whole orbit fails alike.
            for image in orbit(chosen, group):
                alive.pop(image, None)
        return None

    def _partners(self, cells: list[int], candidates: Sequence[int], wanted: int) -> dict[int, list[int]]:
        """For each candidate that may still be one of `wanted` points, the candidates that it may be chosen with."""
        names = np.array(candidates)
        least = 1 << wanted - 2
        pairs = np.ones((len(names), len(names)), dtype=bool)
        for cell in cells:
            # Counts below 2^24 are exact in single precision.
            part = self._holds[self._members(cell)][:, names].astype(
                np.float32 if cell.bit_count() < 1 << 24 else float
            )
            both = part.T @ part
            first_only = both.diagonal()[:, None] - both
            pairs &= (both >= least) & (first_only >= least) & (least <= first_only.T)
            pairs &= len(part) - both.diagonal() - first_only >= least
            kept = pairs.sum(axis=1) >= wanted - 1
            names, pairs = names[kept], pairs[kept][:, kept]
            if len(names) < wanted:
                return {}
        edges = pairs.astype(np.float32)
        pairs &= edges @ edges >= wanted - 2
        return {int(name): names[row].tolist() for name, row in zip(names, pairs, strict=True)}

    def _members(self, cell: int) -> Indices:
        packed = np.frombuffer(cell.to_bytes(cell.bit_length() // 8 + 1, "little"), dtype=np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little"))


def most_labelled(table: Table, size: int) -> tuple[int, tuple[int, ...]]:
    """The most labellings that `size` points or fewer get, and the positions of such points."""
    if not table.members:
        return 0, ()
    holds: Bits = table.holds[:, table.splitters]
    columns = bitsets(holds.T)
    if size >= len(columns):
        return len(table.members), tuple(table.splitters.tolist())
    search = ShatterSearch(table)
    dimension = 0
    while dimension < size and (shattered := search.find(dimension + 1)) is not None:
        dimension += 1
        if dimension == size:
            return 1 << size, shattered
    ceiling = min(len(table.members), sauer(size, dimension))
    best: tuple[int, tuple[int, ...]] = (0, ())
    stack: list[tuple[list[int], tuple[int, ...], int]] = [([(1 << len(table.members)) - 1], (), 0)]
    while stack and best[0] < ceiling:
        check_deadline()
        cells, chosen, column = stack.pop()
        left = size - len(chosen)
        if not left:
            best = max(best, (len(cells), chosen), key=lambda found: found[0])
        elif len(columns) - column >= left and sum(min(cell.bit_count(), 1 << left) for cell in cells) > best[0]:
            stack.append((cells, chosen, column + 1))
            parts = [part for cell in cells for part in (cell & columns[column], cell & ~columns[column]) if part]
            stack.append((parts, (*chosen, column), column + 1))
    return best[0], tuple(int(table.splitters[column]) for column in best[1])
