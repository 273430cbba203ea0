"""Members that look good: a proof's own are apt to be flat, or empty, or to have the points on their edges."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from lfl.evaluator.flat.classes import FlatClass
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.reports.pictures.points import Frame
from lfl.reports.pictures.regions import axes_of, holding

_DRAWS = 120_000
_COMPARED = 300  # central members for each labelling, and as many others
_MARGIN = 0.05  # of the frame's width, around each point
_LINES = 21


def roomy_members(family: FlatClass, frame: Frame) -> dict[tuple[bool, ...], Term]:
    """For each labelling for which random parameters give one, a member whose edge keeps clear of the points.

    This is floating point, so the caller checks each.
    """
    part, axes = family.whole, axes_of(family)
    if len(family.parts) > 1 or not part.parameters or any(each.type != REAL for each in axes):
        return {}
    if any(each.type not in (BOOL, INT, REAL) for each in part.parameters):
        return {}
    random = np.random.default_rng(0)
    draws = np.stack([random.choice(_choices(each, frame), _DRAWS) for each in part.parameters], axis=1)

    def held(rows: Any, places: Any) -> Any:
        values = {each: rows[:, [column]] for column, each in enumerate(part.parameters)}
        return holding((part.valid, family.universe, part.member), values | dict(zip(axes, places.T, strict=True)))

    points = np.array(frame.points)
    valid = holding((part.valid,), dict(zip(part.parameters, draws.T, strict=True)))
    draws = draws[valid]
    labels = held(draws, points)
    for shift in product((-1, 1), repeat=len(axes)):
        clear = (held(draws, points + np.array(shift) * _MARGIN * frame.width) == labels).all(axis=1)
        draws, labels = draws[clear], labels[clear]

    steps = np.array([*product(range(_LINES), repeat=len(axes))])
    grid = np.array([low for low, _ in frame.windows]) + steps * frame.width / (_LINES - 1)
    border = ((steps == 0) | (steps == _LINES - 1)).any(axis=1)
    codes = labels @ (1 << np.arange(len(points)))
    members = {}
    for code, first in zip(*np.unique(codes, return_index=True), strict=True):
        rows = draws[codes == code]
        # Parameters near the middle keep a bounded member in the frame.
        central = np.argsort(np.abs(rows - points.mean()).max(axis=1), kind="stable")
        rows = np.concatenate([rows[central[:_COMPARED]], rows[:_COMPARED]])
        inside = held(rows, grid)
        area = inside.mean(axis=1)
        flaws = 4 * (area < 0.04 + 1 / len(grid)) + 2 * (area > 0.96) + inside[:, border].any(axis=1) + area / 2
        flaws += 0.02 * (rows % 1 != 0).sum(axis=1) + 0.01 * (rows < 0).sum(axis=1)
        best = zip(part.parameters, rows[flaws.argmin()].tolist(), strict=True)
        values = {each: bool(value) if each.type == BOOL else _exact(value) for each, value in best}
        members[tuple(labels[first].tolist())] = family.member_term(values)
    return members


def _choices(parameter: Term, frame: Frame) -> Sequence[float]:
    """Round numbers that might be a place in the frame, a length or a slope."""
    if parameter.type == BOOL:
        return [0, 1]
    unit = Fraction(10) ** math.floor(math.log10(frame.width / 6))
    step = max(each * unit for each in (1, Fraction(5, 2), 5) if each == 1 or each * unit <= frame.width / 6)
    ranges = [*frame.windows, (0, frame.width / 2)]
    numbers = {
        float(k * step) for low, high in ranges for k in range(math.ceil(low / step), math.floor(high / step) + 1)
    }
    return sorted(each for each in {*numbers, -2, -1, -0.5, 0.5, 1, 2} if parameter.type == REAL or each % 1 == 0)


def _exact(value: float) -> int | Fraction:
    return int(value) if value % 1 == 0 else Fraction(str(value))
