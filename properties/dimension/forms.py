"""Upper bounds from the form of the membership formula, each by a theorem of the library.

The evaluator's `structure` says which form the formula has. Here that form is written out as values for the theorem.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import comb, prod
from typing import Any, TypeVar

from lfl.kernel.checkers.dimension.searches import sauer
from lfl.kernel.hol.terms import Term, apply, function, item_of, make, number
from lfl.kernel.hol.types import BOOL, REAL
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed import terms as claims
from lfl.logic import formulas as f
from lfl.properties.dimension.arguments import Arguments, Bound, defined, listed, vector
from lfl.properties.dimension.evaluation import structure
from lfl.properties.dimension.evaluation.comparisons import (
    Comparison,
    comparison,
    degrees_of_freedom,
    leading_coefficient,
)
from lfl.properties.dimension.evaluation.conditions import atoms, conditions, without_choices
from lfl.properties.dimension.evaluation.definition import Definition, constants
from lfl.properties.dimension.evaluation.polynomials import Monomial, Polynomial, as_term, product
from lfl.properties.dimension.evaluation.ranges import finite_ranges
from lfl.properties.dimension.families import Family
from lfl.properties.dimension.linear_forms import factored

T = TypeVar("T")

_SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}}


@dataclass(frozen=True)
class Forms:
    """The definition describes the family. Each public method bounds the family's dimension, or its growth."""

    arguments: Arguments
    family: Family
    definition: Definition

    def use(self, theorem: str, *values: Any, **options: Any) -> Bound:
        return self.arguments.bound(self.arguments.use(theorem, self.family.N, self.family.P, *values, **options))

    def _with(self, definition: Definition) -> "Forms":
        return Forms(self.arguments, self.family.with_members(definition), definition)

    def of_side(self, complemented: bool, method: Callable[["Forms"], Bound], size: int | None = None) -> Bound:
        """The method's bound on the class, or on its complements. With a size, it is about the growth function."""
        if not complemented:
            return method(self)
        family, other = self.family, self._with(self.definition.complement())
        values = family.N, other.family.N, family.P, family.universe(self.definition), size or 0
        facts = self.arguments.use("complements_bound", *values), (bound := method(other)).place
        measure = defined("vc", family.term) if size is None else defined("growth", family.term, size)
        return self.arguments.at_most(measure, bound.value, *facts)

    def _by_side(self, method: Callable[[Definition], Any], justify: Callable[["Forms"], Bound]) -> Bound:
        return self.of_side(_found(method(self.definition)).complemented, justify)

    # The parts of a conjunction

    def _fixed(self) -> Term:
        """The points that meet the conditions on the point alone."""
        definition = self.definition
        alone = [each for each in conditions(definition) if each.free.isdisjoint(definition.parameters)]
        return self.family.universe(definition, *alone)

    def _switches(self) -> claims.Term:
        """The conditions on the parameters alone."""
        return f.all_of(each for each in structure.varying(self.definition) if not self.definition.mixed(each))

    def _switched_on(self) -> Term:
        return self.family.of_parameters(self.family.read(self._switches()))

    def sets(self, formulas: Sequence[claims.Term]) -> Term:
        """For each p, the vector of the sets that these conditions cut from the universe."""
        sets = [self.family.universe(self.definition, each) for each in formulas]
        return self.family.of_parameters(vector(sets, self.family.N.type.args[-1]))

    def _numbers(self, polynomials: Sequence[Polynomial]) -> Term:
        return vector(self.family.read(as_term(each)) for each in polynomials)

    def _code(self, ranges: dict[claims.Term, Sequence[Any]], variables: Sequence[claims.Term]) -> Term:
        """A number from 1 for each choice of the variables' values."""
        digits, unit = [number(1)], 1
        for each in variables:
            x, values = self.family.env[each], ranges[each]
            if isinstance(values, range):
                digit = make("add", x, number(-values.start))
            else:
                cases = [
                    (make("==", x, self.family.read(e)), place) for place, e in enumerate(constants(tuple(values)))
                ]
                digit = reduce(lambda rest, case: make("if", case[0], number(case[1]), rest), cases[1:], number(0))
            digits.append(make("mul", number(unit), digit))
            unit *= len(values)
        return make("add", *digits)

    # Conjunctions

    def chains(self) -> Bound:
        return self._by_side(structure.chain_form, Forms._chains)

    def _chains(self) -> Bound:
        deciding = structure.deciding_conditions(self.definition) or [claims.TRUE]
        others = [each for each in conditions(self.definition) if not self.definition.mixed(each)]
        return self.use("nested_conditions", len(deciding), self.sets([f.all_of([*others, e]) for e in deciding]))

    def attributes(self) -> Bound:
        return self._by_side(structure.attribute_form, Forms._attributes)

    def _attributes(self) -> Bound:
        definition, groups = self.definition, dict[tuple[claims.Term, ...], list[claims.Term]]()
        ranges = finite_ranges(definition.point, definition.universe)
        for each in structure.deciding_conditions(definition):
            groups.setdefault(tuple(x for x in definition.point if x in each.free), [self._switches()]).append(each)
        sets = self.sets(list(map(f.all_of, groups.values())))
        codes = self.family.of_point(vector(self._code(ranges, group) for group in groups))
        sizes = [max(1, prod(len(ranges[each]) for each in group)) for group in groups]
        most = max(sum(sizes) - len(sizes), *sizes)
        return self.use("attribute_conditions", self._fixed(), len(groups), sets, codes, vector(sizes), most)

    def polygon(self) -> Bound:
        return self._by_side(structure.polygon_form, Forms._polygon)

    def _polygon(self) -> Bound:
        deciding = structure.deciding_conditions(self.definition)
        return self.use("polygon_bound", self._switched_on(), self._fixed(), len(deciding), *self.planes(deciding))

    def planes(self, literals: Sequence[claims.Term], axes: Sequence[Monomial] = ()) -> list[Term]:
        """The u, v, a, b, c and strictness with which each literal says that a*u + b*v + c is positive."""
        family, strict, offsets = self.family, [], []
        slopes: dict[Monomial, dict[tuple[int, Monomial], Any]] = {each: {} for each in axes}
        for place, literal in enumerate(literals):
            signs = _signs(literal)
            terms = {
                key: product({(): 1 if 1 in signs else -1}, row) for key, row in self._compared(literal).terms.items()
            }
            strict.append(0 not in signs)
            offsets.append(terms.pop((), {}))
            for monomial, row in terms.items():
                slopes.setdefault(monomial, {}).update({(place, key): value for key, value in row.items()})
        pairs: list[tuple[dict[tuple[int, Monomial], Any], Polynomial]] = [(slopes[e], {e: 1}) for e in axes]
        pairs = pairs or [*factored(slopes), ({}, {}), ({}, {})][:2]
        coefficients = [
            [{key: value for (at, key), value in row.items() if at == place} for place in range(len(literals))]
            for row, _ in pairs
        ]
        return [
            *(family.of_point(family.read(as_term(coordinate))) for _, coordinate in pairs),
            *(family.of_parameters(self._numbers(each)) for each in (*coefficients, offsets)),
            vector(strict, BOOL),
        ]

    # One comparison

    def _compared(self, literal: claims.Term) -> Comparison:
        return _found(comparison(self.definition, literal))

    def _combination(self, pairs: Sequence[tuple[Polynomial, Polynomial]]) -> tuple[int, Term, Term]:
        """The r, f and w of `dot(w(p), f(x))`."""
        weights, functions = ([pair[place] for pair in pairs] for place in range(2))
        return (
            len(pairs),
            self.family.of_point(self._numbers(functions)),
            self.family.of_parameters(self._numbers(weights)),
        )

    def _affine(self, rows: dict[Monomial, Polynomial]) -> tuple[Any, ...]:
        """The same for all but the constant term, and then that."""
        moving = factored({monomial: row for monomial, row in rows.items() if monomial})
        return *self._combination(moving), self.family.of_parameters(self.family.read(as_term(rows.get((), {}))))

    def _dudley(self, literal: claims.Term, universe: Term) -> Bound:
        family, compared = self.family, self._compared(literal)
        leading = leading_coefficient(self.definition, literal)
        pairs = factored(compared.terms, [leading] if leading else [])
        if not leading and degrees_of_freedom(self.definition, literal) != compared.span:
            return self.use("hyperplanes_bound", universe, *self._combination(pairs), 0 in _signs(literal))
        scale, fixed = pairs.pop(0) if leading else ({(): 1}, {})
        g, s = family.of_point(family.read(as_term(fixed))), family.of_parameters(family.read(as_term(scale)))
        return self.use("dudley_lemma", universe, *self._combination(pairs), g, s, _sign_set(literal))

    def rank(self) -> Bound:
        return self._by_side(structure.single_comparison, Forms._rank)

    def _only_comparison(self) -> tuple[claims.Term, Term, Term]:
        """The comparison, with the parameters and the points that the other conditions leave."""
        literal = _found(structure.single_comparison(self.definition)).literal
        if literal is self.definition.holds:
            return literal, self.family.of_parameters(make("and")), self.family.universe(self.definition)
        return literal, self._switched_on(), self._fixed()

    def _rank(self) -> Bound:
        family, (literal, switched_on, universe) = self.family, self._only_comparison()
        if not _found(structure.single_comparison(self.definition)).overruled:
            return self._dudley(literal, universe)
        if _found(structure.rank(self.definition)).high == degrees_of_freedom(self.definition, literal):
            rows = self._compared(literal).terms
            fixed = family.of_point(family.read(as_term({key: row[()] for key, row in rows.items() if () in row})))
            *linear, offset = self._affine({key: {k: v for k, v in row.items() if k} for key, row in rows.items()})
            return self.use("dudley_with_constant", switched_on, universe, *linear, fixed, offset, _sign_set(literal))
        members = family.of_parameters(family.of_point(make("and", apply(universe, family.x), family.read(literal))))
        bound = replace(self, family=replace(family, N=members))._dudley(literal, universe)
        values = family.N, members, family.P, switched_on, bound.value
        return self.arguments.bound(self.arguments.use("empty_member_bound", *values, given=[bound.place]))

    def cover(self, size: int) -> Bound:
        def counted(side: Forms) -> Bound:
            literal, switched_on, universe = side._only_comparison()
            linear = side._affine(side._compared(literal).terms)
            return side.use("cover_count", switched_on, universe, *linear, _sign_set(literal), size)

        return self.of_side(_found(structure.single_comparison(self.definition)).complemented, counted, size)

    def rankings(self) -> Bound:
        family, form = self.family, _found(structure.ranking_form(self.definition))
        point, ranks = (vector(map(family.read, each)) for each in (form.point, form.ranks))
        values = family.universe(self.definition), len(form.point), family.of_point(point), family.of_parameters(ranks)
        return self.of_side(form.complemented, lambda side: side.use("rankings_bound", *values))

    # Counting

    def descriptions(self) -> Bound:
        arguments, family, definition = self.arguments, self.family, self.definition
        points = finite_ranges(definition.point, definition.universe)
        most = _found(structure.descriptions(definition)).high
        if len(points) == len(definition.point) and prod(map(len, points.values())) == most:
            return self.use("few_points", family.universe(definition), *self._attributes_of(points, family.of_point))
        ranges = finite_ranges(definition.parameters, definition.valid)
        used = {each: values for each, values in ranges.items() if each in definition.holds.free}
        size = self.use("few_parameters", *self._attributes_of(used, family.of_parameters))
        halved = arguments.use("halving_bound", family.term, int(most) + 1, given=[size.place])
        facts = arguments.bound(halved).place, arguments.use("vc_below_littlestone", family.term)
        return arguments.at_most(defined("vc", family.term), int(most), *facts)

    def _attributes_of(self, ranges: dict[claims.Term, Sequence[Any]], binder: Callable[[Term], Term]) -> list[Any]:
        codes = binder(vector(self._code(ranges, [each]) for each in ranges))
        return [len(ranges), codes, vector(map(len, ranges.values()))]

    def _least(self) -> Bound:
        """By the method that the evaluator finds best for a part of a class."""
        methods = {
            structure.rank: self.rank,
            structure.chains: self.chains,
            structure.attributes: self.attributes,
            structure.polygon: self.polygon,
            structure.comparisons: self.comparisons,
        }
        bounds = {method: bound.high for find, method in methods.items() if (bound := find(self.definition))}
        return min(bounds, key=bounds.__getitem__)()

    def subclasses(self) -> Bound:
        family, parts = self.family, structure.parts_by_cases(self.definition)
        size = int(_found(structure.subclasses(self.definition)).high) + 1
        cases = [f.any_of(f.all_of(map(f.equal, case, case.values())) for case in each) for each in parts.values()]
        sets = [family.of_parameters(make("and", apply(family.P, family.p), family.read(each))) for each in cases]
        chosen = vector(sets, family.P.type)
        if comb(size, size // 2) > len(parts) and all(structure.nested(part, part.holds) for part in parts):
            return self.use("nested_subclasses", len(parts), chosen, size, size // 2)
        bounds = [
            Forms(self.arguments, replace(family, P=item_of(chosen, number(place))), part)._least()
            for place, part in enumerate(parts, 1)
        ]
        return self._by_parts("subclasses_bound", (len(parts), chosen), bounds, size)

    def comparisons(self) -> Bound:
        def by_rank(piece: Forms) -> Bound:
            return piece._dudley(piece.definition.holds, piece.family.universe(piece.definition))

        return self._combined(atoms(without_choices(self.definition)), by_rank)

    def operands(self) -> Bound:
        holds = self.definition.holds
        return self._combined((holds.args[0] if holds.op == "not" else holds).args, Forms._least)

    def _combined(self, pieces: Sequence[claims.Term], method: Callable[["Forms"], Bound]) -> Bound:
        family, definition = self.family, self.definition
        mixed = [each for each in pieces if definition.mixed(each)]
        switches = [e for e in pieces if not definition.mixed(e) and not e.free.isdisjoint(definition.parameters)]
        sets, bounds = self.sets(mixed), []
        for place, piece in enumerate(mixed, 1):
            members = function([family.p], item_of(apply(sets, family.p), number(place)))
            bounds.append(method(Forms(self.arguments, replace(family, N=members), replace(definition, holds=piece))))
        size = structure.outgrown(lambda m: prod(sauer(m, each.value) for each in bounds) << len(switches)) + 1
        settings = family.of_parameters(vector(map(family.read, switches), BOOL))
        return self._by_parts("combinations_bound", (len(mixed), len(switches), sets, settings), bounds, size)

    def _by_parts(self, theorem: str, values: Sequence[Any], bounds: Sequence[Bound], size: int) -> Bound:
        dimensions = vector(each.value for each in bounds)
        items = [self.arguments.steps.step("evaluate", item_of(dimensions, number(i + 1))) for i in range(len(bounds))]
        families = [self.arguments.steps.formula(each.place).args[1].args[1] for each in bounds]
        given = [*items, *(each.place for each in bounds), *(self.arguments.steps.step("unfold", e) for e in families)]
        return self.use(theorem, *values, dimensions, size, given=given, cases=len(bounds))


def _found(form: T | None) -> T:
    if form is None:
        raise Unsettled("the class's formula does not have the form that the rule needs")
    return form


def _signs(literal: claims.Term) -> set[int]:
    """The signs of the left side less the right side for which a comparison holds."""
    return {-1, 0, 1} - _SIGNS[literal.args[0].op] if literal.op == "not" else _SIGNS[literal.op]


def _sign_set(literal: claims.Term) -> Term:
    return listed(sorted(_signs(literal)), REAL)
