"""Sets of points that textbooks try first."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, combinations, islice, product

from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import Rational
from lfl.kernel.typed.types import BOOL, INT
from lfl.properties.dimension.evaluation.arrays import columns, exactly, stays_rational
from lfl.properties.dimension.evaluation.comparisons import comparison
from lfl.properties.dimension.evaluation.definition import Definition, Values
from lfl.properties.dimension.evaluation.labelling import in_universe
from lfl.properties.dimension.evaluation.polynomials import as_term, coefficients, independent
from lfl.properties.dimension.evaluation.ranges import finite_ranges, plain, spans
from lfl.properties.dimension.evaluation.structure import single_comparison
from lfl.search.dimension.members import MemberSearch
from lfl.search.dimension.recombining import independent_classes
from lfl.search.dimension.traits import can_sample

Vector = tuple[Rational, ...]

_MOST_IN_A_CLUSTER = 10
_SECONDS_EACH = 0.5  # for one labelling; other searches follow if it is too little


def shattered(definition: Definition, size: int) -> MemberSearch | None:
    """The first candidates that are shattered, with their members."""
    for points in candidates(definition, size):
        search = MemberSearch(definition, points, _SECONDS_EACH)
        try:
            if next(search.missing(), None) is None:
                return search
        except Unsettled:
            check_deadline()
    return None


def candidates(definition: Definition, size: int) -> Iterator[list[Values]]:
    """Lists of `size` different points of the universe."""
    if not can_sample(definition):
        return
    seen = set()
    for shape in chain(_clusters(definition, size), _shapes(definition, size)):
        for fitted in (shape, _into_bounds(definition, shape)):
            points = _typed(definition, fitted[:size])
            if len(set(points)) == size and frozenset(points) not in seen and all(in_universe(definition, points)):
                seen.add(frozenset(points))
                yield points
                break


def _clusters(definition: Definition, size: int) -> Iterator[list[Vector]]:
    """For a union of bounded sets: points that one of its classes shatters, repeated far apart for the others."""
    classes = independent_classes(definition) if definition.holds.op == "or" and len(definition.point) > 1 else []
    each = -(-size // max(len(classes), 1))
    if classes and 2 < each <= _MOST_IN_A_CLUSTER and (search := shattered(classes[0], each)):
        gap = 4 * math.ceil(max(abs(value) for point in search.points for value in point)) + 2
        yield [tuple(value + copy * gap for value in point) for copy in range(len(classes)) for point in search.points]


def _shapes(definition: Definition, size: int) -> Iterator[list[Vector]]:
    width = len(definition.point)
    # Gaps of 2 leave whole numbers in between, which are checked much faster than fractions.
    gap = 1 if size <= 6 else 2
    if width == 1:
        yield [(gap * place,) for place in range(size)]
        yield [(2 * place + 1,) if gap == 1 else (place + 1,) for place in range(size)]
        return
    units: list[Vector] = [tuple(gap * (axis == place) for axis in range(width)) for place in range(width)]
    yield [(0,) * width, *units]
    yield units
    yield [tuple(sign * value for value in unit) for unit in units for sign in (1, -1)]
    yield [tuple(a - b for a, b in zip(unit, units[-1], strict=True)) for unit in units[:-1]]
    yield [tuple(gap - value for value in unit) for unit in units]
    yield _independent_points(definition, size)
    if width == 2:
        turns = [2 * math.pi * place / max(size, 1) for place in range(size)]
        yield [(round(size * size * math.cos(turn) / 2), round(size * size * math.sin(turn) / 2)) for turn in turns]
    if width <= 6:
        yield [tuple((place - size // 2) ** (axis + 1) for axis in range(width)) for place in range(size)]
    if len(ranges := finite_ranges(definition.point, definition.universe)) == width:
        yield list(islice(product(*(each[:size] for each in ranges.values())), size))


def _into_bounds(definition: Definition, shape: list[Vector]) -> list[Vector]:
    """The shape moved, and shrunk if need be, to lie within the universe's bounds."""
    bounds, ranges = spans(definition.universe), finite_ranges(definition.point, definition.universe)
    axes = []
    for each, values in zip(definition.point, zip(*shape, strict=True), strict=False):
        low, high = bounds.get(each, (-math.inf, math.inf))
        taken, allowed = sorted(set(values)), ranges.get(each, ())
        if each.type != BOOL and len(taken) <= len(allowed) <= taken[-1] - taken[0] + 1:
            axes.append([allowed[taken.index(value)] for value in values])
            continue
        margin = int(each.type != INT)
        least, most, unit = min(values) - margin, max(values) + margin, Fraction(1)
        while each.type != INT and high > low and (most - least) * unit > high - low:
            unit /= 2
        shift = low - least * unit if low > -math.inf else high - most * unit if high < math.inf else 0
        axes.append([plain(Fraction(value * unit + shift)) for value in values])
    return list(zip(*axes, strict=True))


def _typed(definition: Definition, shape: list[Vector]) -> list[Values]:
    return [
        tuple(
            value > 0 if each.type == BOOL else math.floor(value) if each.type == INT else value
            for each, value in zip(definition.point, vector, strict=True)
        )
        for vector in shape
    ]


def _small_vectors(width: int) -> Iterator[Vector]:
    for support in range(width + 1):
        for places in combinations(range(width), support):
            for values in product((1, -1, 2, -2, 3, -3, 4), repeat=support):
                chosen = dict(zip(places, values, strict=True))
                yield tuple(chosen.get(axis, 0) for axis in range(width))


def _independent_points(definition: Definition, size: int) -> list[Vector]:
    """Small points at which the functions that the parameters multiply can take any values."""
    single = single_comparison(definition)
    compared = None if single is None else comparison(definition, single[0])
    if compared is None:
        return []
    whole = {(*inner, *outer): value for inner, row in compared.terms.items() for outer, value in row.items()}
    functions = [as_term(row) for key, row in coefficients(whole, definition.parameters).items() if key]
    if not all(map(stays_rational, functions)):
        return []
    points = _typed(definition, list(islice(_small_vectors(len(definition.point)), 60 * size)))
    points = [point for point, inside in zip(points, in_universe(definition, points), strict=True) if inside]
    values = columns(definition.point, points)
    table = [(exactly(function, values).tolist() * len(points))[: len(points)] for function in functions]
    return [points[place] for place in independent(dict(enumerate(row)) for row in zip(*table, strict=True))]
