"""Local search for shattered points in a table too large to search completely."""

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.checkers.dimension.table import Bits
from lfl.kernel.limits import check_deadline

Codes = NDArray[np.int64]


def codes_of(holds: Bits) -> Codes:
    """Each member's labelling of the points, as a number whose lowest bit is the first point's label."""
    return holds @ (1 << np.arange(holds.shape[1], dtype=np.int64))


def splits(codes: Codes, packed: NDArray[np.uint8], points: int) -> NDArray[np.int64]:
    """How many labellings there would be with each further point, given the members' rows as packed bits."""
    order = np.argsort(codes.astype(np.min_scalar_type(codes.max())), kind="stable")
    starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
    rows = packed.view(np.uint64)[order]
    mixed = np.bitwise_or.reduceat(rows, starts) & ~np.bitwise_and.reduceat(rows, starts)
    halved: NDArray[np.int64] = np.unpackbits(mixed.view(np.uint8), axis=1)[:, :points].sum(axis=0, dtype=np.int64)
    return halved + len(starts)


def pack(holds: Bits) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.packbits(np.pad(holds, ((0, 0), (0, -holds.shape[1] % 64))), axis=1))


def swap_search(
    holds: Bits, start: list[int], size: int, steps: int, chance: np.random.Generator
) -> tuple[int, list[int]]:
    """Extend `start` to `size` points, then replace one at a time by the point that gives most labellings.

    Gives the most labellings that it met, and the last points that had so many.
    """
    points, best = holds.shape[1], (0, start)
    packed, chosen = pack(holds), list(start)
    barred_until = np.zeros(points, dtype=np.int64)
    for step in range(steps if points >= size else 0):
        check_deadline()
        if len(chosen) == size:
            barred_until[chosen.pop(int(chance.integers(size)))] = step + int(chance.integers(3))
        counts = splits(codes_of(holds[:, chosen]), packed, points)
        chosen.append(int(np.where(barred_until > step, 0, counts + chance.random(points)).argmax()))
        if len(chosen) == size and counts[chosen[-1]] >= best[0]:
            best = int(counts[chosen[-1]]), list(chosen)
            if best[0] == 1 << size:
                break
    return best
