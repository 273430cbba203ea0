"""Guessing members in floating point, by changing those that already give a labelling of their own."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.checkers.dimension.table import Bits
from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.properties.dimension.evaluation.definition import Definition, Values
from lfl.properties.dimension.evaluation.ranges import finite_ranges, plain, spans
from lfl.search.dimension.floats import roughly, to_float
from lfl.search.dimension.swapping import codes_of

Rows = NDArray[np.float64]

_LARGEST = 2.0**40


class Space:
    """The values of some variables that satisfy a formula, as rows of floats."""

    def __init__(self, variables: Sequence[Term], formula: Term, chance: np.random.Generator) -> None:
        self.variables, self._formula, self._chance = variables, formula, chance
        ranges, bounds = finite_ranges(variables, formula), spans(formula)
        self._choices = {
            place: np.array([*map(to_float, ranges[each])])
            for place, each in enumerate(variables)
            if 0 < len(ranges.get(each, ())) <= 64
        }
        ends = np.array([[to_float(end) for end in bounds.get(each, (-np.inf, np.inf))] for each in variables])
        self._low, self._high = ends.reshape(-1, 2).T
        self._whole = np.array([each.type != REAL for each in variables], dtype=bool)

    def named(self, rows: Rows) -> dict[Term, NDArray[Any]]:
        return {
            each: rows[..., place] != 0 if each.type == BOOL else rows[..., place]
            for place, each in enumerate(self.variables)
        }

    def floats(self, rows: Sequence[Values]) -> Rows:
        return np.array([[to_float(value) for value in row] for row in rows]).reshape(len(rows), len(self.variables))

    def exact(self, rows: Rows) -> list[Values]:
        columns = []
        for each, column in zip(self.variables, rows.T, strict=True):
            if each.type == BOOL:
                columns.append((column != 0).tolist())
            elif each.type == INT or (column == column.round()).all():
                columns.append(column.astype(np.int64).tolist())
            else:
                columns.append([plain(Fraction(value)) for value in column.tolist()])
        return list(zip(*columns, strict=True)) if columns else [()] * len(rows)

    def varied(self, parents: Rows, count: int, landmarks: Rows, finest: int) -> Rows:
        """Up to `count` changed copies that satisfy the formula. Steps go down to 2^-finest."""
        chance, width = self._chance, len(self.variables)
        shape = (count, width)
        rows = parents[chance.integers(len(parents), size=count)]
        rows *= np.where(chance.random((count, 1)) < 0.03, 2, 1)
        rate = np.array([1 / max(width, 1), 2 / max(width, 1), 0.5, 1])[chance.integers(4, size=(count, 1))]
        where = np.nonzero(chance.random(shape) < rate)
        old, size = rows[where], len(where[0])
        widest = int(np.log2(np.abs(landmarks).max() + 1)) + 1 + finest
        scale = np.exp2(chance.integers(-finest, widest, size=count))[where[0]]
        options = (
            landmarks[chance.integers(len(landmarks), size=size)],
            old + scale * chance.integers(-3, 4, size=size),
            parents[chance.integers(len(parents), size=size), where[1]],
        )
        rows[where] = np.choose(np.array([0, 1, 1, 2])[chance.integers(4, size=count)][where[0]], options)
        for place, choices in self._choices.items():
            stray = ~np.isin(rows[:, place], choices)
            rows[stray, place] = chance.choice(choices, size=int(stray.sum()))
        rows = np.clip(rows, self._low, self._high)
        rows = np.where(self._whole, rows.round(), rows)
        kept = roughly(self._formula, self.named(rows)) & (np.abs(rows) < _LARGEST).all(axis=1)
        return rows[kept]


def landmarks_of(definition: Definition, points: Rows) -> Rows:
    """Values near which something is likely to change."""
    written = [to_float(each.data) for each in subterms(definition.holds) if each.op == "number"]
    marks = np.concatenate([points.ravel(), [0.0], np.round(written)]).clip(-_LARGEST, _LARGEST)
    return np.unique(np.concatenate([marks - 1, marks, marks + 1]))


class Sampler:
    """A pool with one member for each labelling seen so far. Members drift while they keep their labelling."""

    def __init__(self, definition: Definition, chance: np.random.Generator) -> None:
        self._definition = definition
        self.members = Space(definition.parameters, definition.valid, chance)
        self.points = Space(definition.point, definition.universe, chance)
        self.pool: Rows = np.zeros((0, len(definition.parameters)))

    def table(self, members: Rows, points: Rows) -> Bits:
        values = self.members.named(members[:, None, :]) | self.points.named(points[None, :, :])
        return np.broadcast_to(roughly(self._definition.holds, values), (len(members), len(points)))

    def breed(self, points: Rows, count: int, finest: int) -> tuple[Rows, NDArray[np.int64]]:
        """New members, each with its labelling of the points as a number."""
        check_deadline()
        parents = self.pool if len(self.pool) else np.ones((1, self.pool.shape[1]))
        rows = self.members.varied(parents, count, landmarks_of(self._definition, points), finest)
        everyone = np.concatenate([rows, self.pool])
        codes = codes_of(self.table(everyone, points))
        self.pool = everyone[np.unique(codes, return_index=True)[1]]
        return everyone, codes
