"""Upper bounds that follow from the form of the membership formula. Each gives None where it does not apply."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, count, product
from math import comb, prod
from typing import Any, NamedTuple

from lfl.evaluator.facts import Bounds
from lfl.evaluator.findings import evidence
from lfl.kernel.checkers.dimension.searches import sauer
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import FALSE, Term
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.comparisons import (
    Comparison,
    comparison,
    degrees_of_freedom,
    plane_coordinates,
)
from lfl.properties.dimension.evaluation.conditions import CONNECTIVES, atoms, conditions, is_literal, without_choices
from lfl.properties.dimension.evaluation.definition import Definition, constants
from lfl.properties.dimension.evaluation.ranges import finite_ranges, solutions

MAX_CASES = 256


class Form(NamedTuple):
    """A bound, and whether it is the complements of the members that have the form which gives it."""

    bound: int
    complemented: bool
    groups: int = 0


class OneComparison(NamedTuple):
    literal: Term
    overruled: bool  # whether the parameters alone can overrule it
    complemented: bool


class Ranking(NamedTuple):
    """The coordinates and the ranks, with signs such that the least rank decides and a positive coordinate wins."""

    point: Sequence[Term]
    ranks: Sequence[Term]
    complemented: bool


def _bound(value: int, form: str, **facts: Any) -> Bounds:
    return Bounds(high=value, notes=(evidence(f"dimension.forms.{form}", bound=value, **facts),))


def sides(definition: Definition) -> Iterable[tuple[Definition, bool]]:
    """The class and its complements, which have the same dimension."""
    yield definition, False
    yield definition.complement(), True


def _least(bounds: Iterable[Bounds | None]) -> Bounds | None:
    return min((bound for bound in bounds if bound), key=lambda bound: bound.high, default=None)


def varying(definition: Definition) -> list[Term]:
    """A condition on the point alone holds of all points in a shattered set, so it does not count."""
    return [each for each in conditions(definition) if not each.free.isdisjoint(definition.parameters)]


def deciding_conditions(definition: Definition) -> list[Term]:
    """A condition on the parameters alone can only make a member empty."""
    return [each for each in conditions(definition) if definition.mixed(each)]


def single_comparison(definition: Definition) -> OneComparison | None:
    """The only comparison of point and parameters, if any."""
    if is_literal(definition.holds) and comparison(definition, definition.holds):
        return OneComparison(definition.holds, False, False)
    for side, complemented in sides(definition):
        if len(deciding := deciding_conditions(side)) == 1 and comparison(definition, deciding[0]):
            return OneComparison(deciding[0], len(varying(side)) > 1, complemented)
    return None


def rank(definition: Definition) -> Bounds | None:
    literal, overruled, _ = single_comparison(definition) or (FALSE, False, False)
    compared, freedom = comparison(definition, literal), degrees_of_freedom(definition, literal)
    if compared is None or freedom is None:
        return None
    if overruled:
        moving = {
            monomial: {key: value for key, value in row.items() if key} for monomial, row in compared.terms.items()
        }
        linear = Comparison(moving, compared.equation)
        # With a free constant term, an inequality can leave out any finite set already.
        if compared.equation or not linear.has_constant or linear.span > freedom:
            return _bound(freedom + 1, "rank", freedom=freedom)
    return _bound(freedom, "rank", freedom=freedom)


@lru_cache(maxsize=4096)
def nested(definition: Definition, condition: Term) -> bool:
    """Whether, of any two sets that the condition defines, one holds the other."""
    if not definition.mixed(condition):
        return True
    compared = comparison(definition, condition)
    if compared and not compared.equation and all(set(row) <= {()} for key, row in compared.terms.items() if key):
        return True
    if compared and compared.span > 2:
        return False
    points = definition.new_point(), definition.new_point()
    side = replace(definition, holds=condition)
    return definition.impossible(
        *(definition.at(definition.universe, point) for point in points),
        side.labels(points, (True, False), definition.new_member()),
        side.labels(points, (False, True), definition.new_member()),
    )


def chains(definition: Definition) -> Bounds | None:
    form = chain_form(definition)
    return form and _bound(form.bound, "chains", complemented=form.complemented)


def chain_form(definition: Definition) -> Form | None:
    """Each point of a shattered set is left out, alone, by some condition. Nested sets cannot do that for two."""
    for side, complemented in sides(definition):
        deciding = deciding_conditions(side)
        if all(nested(side, each) for each in deciding):
            return Form(max(1, len(deciding)), complemented)
    return None


def attributes(definition: Definition) -> Bounds | None:
    form = attribute_form(definition)
    return form and _bound(form.bound, "attributes", groups=form.groups, complemented=form.complemented)


def attribute_form(definition: Definition) -> Form | None:
    """Each point of a shattered set is left out, alone, by some condition, so no other point has its value of the
    coordinates in that condition. Coordinates with v values do that for v - 1 points, or for v if these are all."""
    ranges = finite_ranges(definition.point, definition.universe)
    bounds = []
    for side, complemented in sides(definition) if ranges else ():
        groups = {each.free.intersection(definition.point) for each in deciding_conditions(side)}
        if len(groups) > 1 and all(group <= ranges.keys() for group in groups):
            sizes = [max(1, prod(len(ranges[each]) for each in group)) for group in groups]
            most = max(sum(sizes) - len(sizes), *sizes)
            bounds.append(Form(most, complemented, len(groups)))
    return min(bounds, default=None)


def polygon(definition: Definition) -> Bounds | None:
    form = polygon_form(definition)
    return form and _bound(form.bound, "polygon", complemented=form.complemented)


def polygon_form(definition: Definition) -> Form | None:
    """Of 2k + 2 points in the plane, one lies in the hull of the others, or they are the corners of a convex
    polygon. Then a half-plane that holds every other corner leaves out only one, so k are too few."""
    for side, complemented in sides(definition):
        deciding = deciding_conditions(side)
        if deciding and plane_coordinates(side, deciding):
            return Form(2 * len(deciding) + 1, complemented)
    return None


def outgrown(labellings: Callable[[int], int]) -> int:
    """The number before the first m for which m points get fewer than 2^m labellings."""
    for size in count():
        check_deadline()
        if labellings(size) < 1 << size:
            return size - 1
    raise AssertionError


def parts_by_cases(definition: Definition) -> dict[Definition, list[dict[Term, Term]]]:
    """The subclasses for the values of the parameters that have finitely many, each with the values that give it."""
    used = [each for each in definition.parameters if each in definition.holds.free]
    ranges = finite_ranges(used, definition.valid)
    try:
        rows = solutions(ranges, definition.valid, MAX_CASES) if ranges else []
    except TooLarge:
        return {}
    parts: dict[Definition, list[dict[Term, Term]]] = {}
    for row in rows:
        known = dict(zip(ranges, constants(row), strict=True))
        valid, holds = (f.instantiate(each, known) for each in (definition.valid, definition.holds))
        if valid is not FALSE:
            parts.setdefault(replace(definition, valid=valid, holds=holds), []).append(known)
    return parts


def subclasses(definition: Definition) -> Bounds | None:
    """The labellings of the subclasses add up. Nested sets give m points at most one labelling with m/2 positives."""
    parts = parts_by_cases(definition)
    if not parts:
        return None
    if all(nested(part, part.holds) for part in parts):
        size = next(size for size in count() if comb(size, size // 2) > len(parts)) - 1
        return _bound(size, "nested_subclasses", count=len(parts))
    bounds = [by_form(part, comparisons) for part in parts]
    if None in bounds:
        return None
    values = [bound.high for bound in bounds if bound]
    size = outgrown(lambda points: sum(sauer(points, value) for value in values))
    return _bound(size, "subclasses", dimensions=values)


def by_form(definition: Definition, *others: Callable[[Definition], Bounds | None]) -> Bounds | None:
    return _least(method(definition) for method in (rank, chains, attributes, polygon, *others))


def _combined(
    definition: Definition, pieces: Sequence[Term], dimension: Callable[[Term], int | None], form: str
) -> Bounds | None:
    """A labelling is fixed by those that the pieces of the formula give, and Sauer's lemma counts each piece's."""
    switches = sum(not definition.mixed(each) and not each.free.isdisjoint(definition.parameters) for each in pieces)
    dimensions = [dimension(each) for each in pieces if definition.mixed(each)]
    if None in dimensions:
        return None
    size = outgrown(lambda points: prod(sauer(points, each or 0) for each in dimensions) << switches)
    return _bound(size, form, dimensions=dimensions, switches=switches)


def comparisons(definition: Definition) -> Bounds | None:
    pieces = atoms(without_choices(definition))
    return _combined(definition, pieces, partial(degrees_of_freedom, definition), "comparisons")


def operands(definition: Definition) -> Bounds | None:
    def dimension(operand: Term) -> int | None:
        bound = by_form(replace(definition, holds=operand), comparisons)
        return None if bound is None else bound.high

    formula = definition.holds.args[0] if definition.holds.op == "not" else definition.holds
    return _combined(definition, formula.args, dimension, "operands") if formula.op in CONNECTIVES else None


def rankings(definition: Definition) -> Bounds | None:
    return ranking_form(definition) and _bound(len(definition.point) - 1, "rankings")


def ranking_form(definition: Definition) -> Ranking | None:
    """Riggle (2009): on finitely many points, a ranking of k coordinates acts as steep positive weights do, and one
    weight can be scaled to 1. The ranks may run either way, and either sign may win."""
    point, ranks = definition.point, definition.parameters
    if len(point) != len(ranks) or len(point) < 2 or any(each.type != INT for each in (*point, *ranks)):
        return None
    if not all(each in definition.valid.free for each in ranks) or not definition.impossible(
        definition.valid, f.any_of(f.equal(*pair) for pair in combinations(ranks, 2))
    ):
        return None
    for signs, order, won in product((point, [*map(f.neg, point)]), (ranks, [*map(f.neg, ranks)]), (True, False)):
        pairs = list(zip(signs, order, strict=True))
        wins = f.any_of(
            f.all_of([f.less(f.ZERO, x), *(f.implies(f.less(higher, rank), f.equal(y, f.ZERO)) for y, higher in pairs)])
            for x, rank in pairs
        )
        same = f.iff(definition.holds, wins if won else f.not_(wins))
        if definition.impossible(definition.universe, definition.valid, f.not_(same)):
            return Ranking(signs, order, not won)
    return None


def descriptions(definition: Definition) -> Bounds | None:
    """Shattering d points takes 2^d members, and d points."""
    members = finite_ranges(definition.parameters, definition.valid)
    points = finite_ranges(definition.point, definition.universe)
    bounds = []
    if definition.holds.free <= {*definition.point, *members}:
        most = prod(len(values) for each, values in members.items() if each in definition.holds.free)
        bounds.append(_bound(most.bit_length() - 1, "few_parameters", values=most))
    if len(points) == len(definition.point):
        bounds.append(_bound(prod(map(len, points.values())), "few_points"))
    return _least(bounds)


def most_labellings(definition: Definition, size: int) -> int | None:
    """Cover (1965): signs of the functions in a space of dimension r that has the constants give m points at most
    2 * (C(m-1, 0) + ... + C(m-1, r-1)) labellings. The constants let every labelling be had with no zero, and
    give the labellings of a member that the parameters alone make empty or full."""
    compared = comparison(definition, (single_comparison(definition) or (FALSE,))[0])
    if compared is None or compared.equation or size == 0:
        return None
    return 2 * sauer(size - 1, compared.span - compared.has_constant)


# Each is a rule of the same name, with what its results rest on.
METHODS: dict[str, tuple[Callable[[Definition], Bounds | None], str]] = {
    method.__name__: (lru_cache(maxsize=256)(method), basis)
    for method, basis in {
        chains: "nested sets",
        rank: "Dudley's lemma",
        polygon: "convexity",
        rankings: "Riggle's theorem",
        **dict.fromkeys((descriptions, attributes), "counting"),
        **dict.fromkeys((subclasses, comparisons, operands), "Sauer's lemma"),
    }.items()
}
