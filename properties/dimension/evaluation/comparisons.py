"""One comparison of polynomials, seen as a space of functions of the point."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import INT, REAL
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.conditions import COMPARISONS
from lfl.properties.dimension.evaluation.definition import Definition, constants
from lfl.properties.dimension.evaluation.polynomials import (
    Monomial,
    NotPolynomial,
    Polynomial,
    as_term,
    coefficients,
    expand,
    independent,
)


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
    at most r. If some coefficient never changes sign or vanishes, dividing by it leaves one dimension fewer.
    On r points that an equation shatters, only the zero function is always zero, so it must be among them."""
    compared = comparison(definition, literal)
    if compared is None:
        return None
    zeros = (f.equal(as_term(row), f.ZERO) for row in compared.terms.values())
    if leading_coefficient(definition, literal) or (
        compared.equation and definition.impossible(definition.valid, *zeros)
    ):
        return compared.span - 1
    return compared.span


@lru_cache(maxsize=4096)
def leading_coefficient(definition: Definition, literal: Term) -> Polynomial | None:
    """A combination of the coefficients that is positive for all valid parameters, if one is found."""
    compared = comparison(definition, literal)
    rows = list(compared.terms.values()) if compared else []
    one: Polynomial = {(): 1}
    if len(independent([*rows, one])) == len(independent(rows)):
        return one
    for row in rows:
        term = as_term(row)
        # A coefficient with a parameter that nothing restricts is rarely of one sign, and asking costs a solver.
        if term.free <= definition.valid.free or (() in row and all(len(each) % 2 == 0 for each in row)):
            for sign, fails in ((1, f.at_most(term, f.ZERO)), (-1, f.at_most(f.ZERO, term))):
                if definition.impossible(definition.valid, fails):
                    return {monomial: sign * value for monomial, value in row.items()}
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
