"""A class with a member N(p) for each tuple p in a set P, at which the evaluator's flat formulas can be read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lfl.claims.meaning.formulas import meaning
from lfl.kernel.hol.terms import (
    Term,
    apply,
    function,
    is_whole,
    item_of,
    make,
    number,
)
from lfl.kernel.typed import terms as claims
from lfl.kernel.typed.types import INT
from lfl.properties.dimension.arguments import defined
from lfl.properties.dimension.evaluation.definition import Definition


@dataclass(frozen=True)
class Family:
    """The sets N(p) for p in P. `env` says which part of x or p each variable of a flat formula is."""

    N: Term
    P: Term
    x: Term
    p: Term
    env: Mapping[claims.Term, Term]

    @property
    def term(self) -> Term:
        return defined("_family", self.N, self.P)

    @property
    def spare(self) -> Term:
        return component(self.p, len(self.p.type.args) - 1)

    @property
    def plain(self) -> Term:
        """The parameters p, with 0 for the last component, which makes no difference."""
        return make("tuple", *(component(self.p, place) for place in range(len(self.p.type.args) - 1)), number(0))

    def read(self, flat: claims.Term, others: Mapping[claims.Term, Term] | None = None) -> Term:
        return meaning(flat, {**self.env, **(others or {})})

    def of_point(self, body: Term) -> Term:
        return function([self.x], body)

    def of_parameters(self, body: Term) -> Term:
        return function([self.p], body)

    def universe(self, definition: Definition, *conditions: claims.Term) -> Term:
        whole = [is_whole(self.env[each]) for each in definition.point if each.type == INT]
        return self.of_point(make("and", *whole, *map(self.read, (definition.universe, *conditions))))

    def moved(self, coordinates: Mapping[claims.Term, Term]) -> Term:
        """The point x with other values for some coordinates."""
        changes = {self.env[each]: value for each, value in coordinates.items()}

        def rebuilt(part: Term) -> Term:
            if part.type.name != "tuple":
                return changes.get(part, part)
            return make("tuple", *(rebuilt(component(part, place)) for place in range(len(part.type.args))))

        return rebuilt(self.x)

    def with_members(self, definition: Definition) -> "Family":
        """The same parameters, with the members that this definition gives them."""
        holds = make("and", apply(self.universe(definition), self.x), self.read(definition.holds))
        return replace(self, N=self.of_parameters(self.of_point(holds)))


def component(whole: Term, place: int) -> Term:
    return make("project", whole, data=place) if whole.type.name == "tuple" else item_of(whole, number(place + 1))
