"""Upper bounds that follow from the form of the membership formula. Each gives None where it does not apply."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, count, product
from math import comb, prod

from lfl.classes.shattering import sauer
from lfl.kernel.dimension.conditions import COMPARISONS, atoms, conditions, is_literal, without_choices
from lfl.kernel.dimension.definition import Definition, constants
from lfl.kernel.dimension.polynomials import (
    Monomial,
    NotPolynomial,
    Polynomial,
    as_term,
    coefficients,
    expand,
    independent,
)
from lfl.kernel.dimension.ranges import finite_ranges, solutions
from lfl.logic import formulas as f
from lfl.logic.limits import TooLarge, check_deadline
from lfl.logic.terms import FALSE, Term
from lfl.logic.types import INT, REAL

MAX_CASES = 256


@dataclass(frozen=True)
class Bound:
    value: int
    reason: str


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


@dataclass(frozen=True, eq=False)
class Comparison:
    """A polynomial compared with 0: for each monomial in the point, its coefficient in the parameters."""

    terms: dict[Monomial, Polynomial]
    equation: bool

    @property
    def span(self) -> int:
        """The dimension of the space of functions of the point in which the polynomial moves."""
        return len(independent(self.terms.values()))

    @property
    def has_constant(self) -> bool:
        """Whether the constant functions lie in that space."""
        return len(independent(value for monomial, value in self.terms.items() if monomial)) < self.span


def comparison(definition: Definition, literal: Term) -> Comparison | None:
    atom = literal.args[0] if literal.op == "not" else literal
    if atom.op not in COMPARISONS or atom.args[0].type not in (INT, REAL):
        return None
    try:
        polynomial = expand(f.sub(*atom.args), definition.mixed)
    except (NotPolynomial, TooLarge):
        return None
    return Comparison(coefficients(polynomial, definition.point), atom.op == "==")


@lru_cache(maxsize=4096)
def degrees_of_freedom(definition: Definition, literal: Term) -> int | None:
    """Dudley (1978): the sets where f0 + f is positive, or zero, for f in a space of dimension r, have VC dimension
    at most r. If some coefficient never changes sign or vanishes, dividing by it leaves one dimension fewer."""
    compared = comparison(definition, literal)
    if compared is None:
        return None
    rows: list[Polynomial] = list(compared.terms.values())
    span = compared.span
    one: Polynomial = {(): 1}
    if len(independent([*rows, one])) == span:
        return span - 1
    for row in rows:
        term = as_term(row)
        # A coefficient with a parameter that nothing restricts is rarely of one sign, and asking costs a solver.
        hopeful = term.free <= definition.valid.free or (() in row and all(len(each) % 2 == 0 for each in row))
        signs = (f.at_most(term, f.ZERO), f.at_most(f.ZERO, term))
        if hopeful and any(definition.impossible(definition.valid, sign) for sign in signs):
            return span - 1
    return span


def _sides(definition: Definition) -> Iterable[tuple[Definition, bool]]:
    """The class and its complements, which have the same dimension."""
    yield definition, False
    yield definition.complement(), True


def _least(bounds: Iterable[Bound | None]) -> Bound | None:
    return min((bound for bound in bounds if bound), key=lambda bound: bound.value, default=None)


def _varying(definition: Definition) -> list[Term]:
    """A condition on the point alone holds of all points in a shattered set, so it does not count."""
    return [each for each in conditions(definition) if not each.free.isdisjoint(definition.parameters)]


def _deciding(definition: Definition) -> list[Term]:
    """A condition on the parameters alone can only make a member empty."""
    return [each for each in conditions(definition) if definition.mixed(each)]


def single_comparison(definition: Definition) -> tuple[Term, bool] | None:
    """The only comparison of point and parameters, if any, and whether the parameters alone can overrule it."""
    if is_literal(definition.holds) and comparison(definition, definition.holds):
        return definition.holds, False
    for side, _ in _sides(definition):
        if len(deciding := _deciding(side)) == 1 and comparison(definition, deciding[0]):
            return deciding[0], len(_varying(side)) > 1
    return None


def rank(definition: Definition) -> Bound | None:
    literal, overruled = single_comparison(definition) or (FALSE, False)
    compared, freedom = comparison(definition, literal), degrees_of_freedom(definition, literal)
    if compared is None or freedom is None:
        return None
    reason = "membership is the sign of one function with {} (Dudley's lemma)"
    if overruled:
        moving = {
            monomial: {key: value for key, value in row.items() if key} for monomial, row in compared.terms.items()
        }
        linear = Comparison(moving, compared.equation)
        # With a free constant term, an inequality can leave out any finite set already.
        if compared.equation or not linear.has_constant or linear.span > freedom:
            return Bound(
                freedom + 1, "but for one member, " + reason.format(counted(freedom, "free linear coefficient"))
            )
    return Bound(freedom, reason.format(counted(freedom, "free linear coefficient")))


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


def chains(definition: Definition) -> Bound | None:
    """Each point of a shattered set is left out, alone, by some condition. Nested sets cannot do that for two."""
    for side, complemented in _sides(definition):
        deciding = _deciding(side)
        if all(nested(side, each) for each in deciding):
            size = max(1, len(deciding))
            shape = f"{'a union' if complemented else 'an intersection'} of {size} families of nested sets"
            return Bound(size, shape if size > 1 else "the members are nested")
    return None


def plane_coordinates(definition: Definition, literals: Iterable[Term]) -> bool:
    """Whether the literals are inequalities, all linear in the same two functions of the point or fewer."""
    moving: dict[Monomial, Polynomial] = {}
    for place, literal in enumerate(literals):
        compared = comparison(definition, literal)
        if compared is None or compared.equation:
            return False
        for monomial, row in compared.terms.items():
            if monomial:
                tag = constants((place,))
                moving.setdefault(monomial, {}).update({(*tag, *key): value for key, value in row.items()})
    return len(independent(moving.values())) <= 2


def polygon(definition: Definition) -> Bound | None:
    """Of 2k + 2 points in the plane, one lies in the hull of the others, or they are the corners of a convex
    polygon. Then a half-plane that holds every other corner leaves out only one, so k are too few."""
    for side, complemented in _sides(definition):
        deciding = _deciding(side)
        if deciding and plane_coordinates(side, deciding):
            size = 2 * len(deciding) + 1
            shape = f"{'a union' if complemented else 'an intersection'} of {counted(len(deciding), 'half-plane')}"
            return Bound(size, f"{shape}, which cannot label the corners of a convex {size + 1}-gon in alternation")
    return None


def _outgrown(labellings: Callable[[int], int]) -> int:
    """The number before the first m for which m points get fewer than 2^m labellings."""
    for size in count():
        check_deadline()
        if labellings(size) < 1 << size:
            return size - 1
    raise AssertionError


def subclasses(definition: Definition) -> Bound | None:
    """Each value of the parameters that have finitely many gives a subclass, and their labellings add up. Nested
    sets give m points at most one labelling with m/2 positives."""
    used = [each for each in definition.parameters if each in definition.holds.free]
    ranges = finite_ranges(used, definition.valid)
    try:
        rows = solutions(ranges, definition.valid, MAX_CASES) if ranges else []
    except TooLarge:
        return None
    parts = []
    for row in rows:
        known = dict(zip(ranges, constants(row), strict=True))
        valid, holds = (f.instantiate(each, known) for each in (definition.valid, definition.holds))
        if valid is not FALSE:
            parts.append(replace(definition, valid=valid, holds=holds))
    parts = list(dict.fromkeys(parts))
    if not parts:
        return None
    if all(nested(part, part.holds) for part in parts):
        size = next(size for size in count() if comb(size, size // 2) > len(parts)) - 1
        return Bound(
            size,
            f"the members fall into {counted(len(parts), 'family', 'families')} of nested sets, too few to pick out "
            f"the {comb(size + 1, (size + 1) // 2)} ways of choosing {(size + 1) // 2} of {size + 1} points",
        )
    bounds = [_least(method(part) for method in (rank, chains, polygon, comparisons)) for part in parts]
    if None in bounds:
        return None
    values = [bound.value for bound in bounds if bound]
    size = _outgrown(lambda points: sum(sauer(points, value) for value in values))
    return Bound(
        size,
        f"the members fall into {counted(len(parts), 'subclass', 'subclasses')} of dimension at most {max(values)}, "
        f"which give {size + 1} points too few labellings (Sauer's lemma)",
    )


def comparisons(definition: Definition) -> Bound | None:
    """A labelling is fixed by those that the formula's atoms give, and Sauer's lemma counts each atom's."""
    parts = atoms(without_choices(definition, definition.holds))
    switches = sum(not definition.mixed(each) and not each.free.isdisjoint(definition.parameters) for each in parts)
    freedoms = [degrees_of_freedom(definition, each) for each in parts if definition.mixed(each)]
    if None in freedoms:
        return None
    size = _outgrown(lambda points: prod(sauer(points, freedom or 0) for freedom in freedoms) << switches)
    return Bound(
        size,
        f"membership depends on {counted(len(freedoms) + switches, 'comparison')}, "
        f"which give {size + 1} points too few labellings (Sauer's lemma)",
    )


def rankings(definition: Definition) -> Bound | None:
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
            return Bound(len(point) - 1, f"a ranking of {len(point)} coordinates acts as positive weights do")
    return None


def descriptions(definition: Definition) -> Bound | None:
    """Shattering d points takes 2^d members, and d points."""
    members = finite_ranges(definition.parameters, definition.valid)
    points = finite_ranges(definition.point, definition.universe)
    bounds = []
    if definition.holds.free <= {*definition.point, *members}:
        most = prod(len(values) for each, values in members.items() if each in definition.holds.free)
        bounds.append(Bound(most.bit_length() - 1, f"the parameters have at most {counted(most, 'value')}"))
    if len(points) == len(definition.point):
        most = prod(map(len, points.values()))
        bounds.append(Bound(most, f"the domain has at most {counted(most, 'point')}"))
    return _least(bounds)


METHODS: dict[str, Callable[[Definition], Bound | None]] = {
    method.__name__: lru_cache(maxsize=256)(method)
    for method in (chains, rank, polygon, rankings, descriptions, subclasses, comparisons)
}


def most_labellings(definition: Definition, size: int) -> int | None:
    """Cover (1965): signs of the functions in a space of dimension r that has the constants give m points at most
    2 * (C(m-1, 0) + ... + C(m-1, r-1)) labellings. The constants let every labelling be had with no zero."""
    compared = comparison(definition, definition.holds)
    if compared is None or compared.equation or size == 0:
        return None
    return 2 * sauer(size - 1, compared.span - compared.has_constant)
