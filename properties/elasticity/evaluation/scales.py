"""Whether a relation of linear arithmetic has an infinite clique, as one quantifier-free formula.

Along some subsequence of a clique, every residue is constant, and every linear form is constant, converges
monotonically or diverges monotonically. So there is a clique exactly when there is one of the form
a + b*N(n) + d*e(n), where N grows fast through multiples of every modulus and e shrinks fast. For i < j a term is
then a list of coefficients on the scales N(j) >> N(i) >> 1 >> e(i) >> e(j), and its sign is that of the first
coefficient that is not zero.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import FALSE, Term, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.logic.formulas import ONE, ZERO

Scales = tuple[Term, ...]


class NotLinear(Unsettled):
    def __init__(self) -> None:
        super().__init__("the class is not defined by linear arithmetic")


class Ray(NamedTuple):
    """The coefficients a, b and d of one coordinate."""

    base: Term
    speed: Term
    side: Term


class CliqueProblem(NamedTuple):
    """`node` is a formula in `later`. `edge` relates `earlier` to `later`, and no node to itself."""

    node: Term
    edge: Term
    earlier: tuple[Term, ...]
    later: tuple[Term, ...]


def has_clique(problem: CliqueProblem) -> tuple[Term, list[Ray]]:
    """A formula that is satisfiable exactly when there is an infinite clique, and its variables."""
    rays = [_ray(each) for each in problem.later]
    early = [(ZERO, speed, base, side, ZERO) for base, speed, side in rays]
    late = [(speed, ZERO, base, ZERO, side) for base, speed, side in rays]
    node = _Expansion(dict(zip(problem.later, early, strict=True))).formula(problem.node)
    edge = _Expansion(dict(zip(problem.earlier + problem.later, early + late, strict=True))).formula(problem.edge)
    return f.all_of([node, edge]), rays


def _ray(coordinate: Term) -> Ray:
    if coordinate.type not in (BOOL, INT, REAL):
        raise NotLinear
    speed = ZERO if coordinate.type == BOOL else variable("b", REAL)
    return Ray(variable("a", coordinate.type), speed, variable("d", REAL) if coordinate.type == REAL else ZERO)


def _negative(scales: Sequence[Term]) -> Term:
    result = FALSE
    for each in reversed(scales):
        result = f.any_of([f.less(each, ZERO), f.all_of([f.equal(each, ZERO), result])])
    return result


def _floor(scales: Scales) -> Scales:
    whole = f.floor(scales[2])
    just_below = f.all_of([f.equal(whole, scales[2]), _negative(scales[3:])])
    return *scales[:2], f.sub(whole, f.ite(just_below, ONE, ZERO)), ZERO, ZERO


class _Expansion:
    def __init__(self, variables: Mapping[Term, Scales]) -> None:
        self._numbers = dict(variables)
        self._formulas: dict[Term, Term] = {}

    def formula(self, term: Term) -> Term:
        if term not in self._formulas:
            self._formulas[term] = self._formula(term)
        return self._formulas[term]

    def _formula(self, term: Term) -> Term:
        match term.op:
            case "bool":
                return term
            case "var":
                return self._numbers[term][2]
            case "not" | "and" | "or" | "iff":
                return f.rebuild(term, [self.formula(each) for each in term.args])
            case "<":
                return _negative(self.number(f.sub(*term.args)))
            case "<=":
                return f.not_(_negative(self.number(f.sub(term.args[1], term.args[0]))))
            case "==" if term.args[0].type in (INT, REAL):
                return f.all_of(f.equal(each, ZERO) for each in self.number(f.sub(*term.args)))
        raise NotLinear

    def number(self, term: Term) -> Scales:
        if term not in self._numbers:
            self._numbers[term] = self._number(term)
        return self._numbers[term]

    def _number(self, term: Term) -> Scales:
        match term.op, term.args:
            case "number", _:
                return ZERO, ZERO, term, ZERO, ZERO
            case "add" | "neg", parts:
                return tuple(f.rebuild(term, each) for each in zip(*map(self.number, parts), strict=True))
            case "mul", (factor, inner) if factor.op == "number":
                return tuple(f.mul(factor, each) for each in self.number(inner))
            case "if", (condition, then, otherwise):
                branches = zip(self.number(then), self.number(otherwise), strict=True)
                return tuple(f.ite(self.formula(condition), *each) for each in branches)
            case "floor", (inner,):
                return _floor(self.number(inner))
            case "mod", (inner, modulus) if modulus.op == "number":
                _, _, middle, *small = self.number(inner)
                remainder = f.mod(middle, modulus)
                just_below = f.all_of([f.equal(remainder, ZERO), _negative(small)])
                return ZERO, ZERO, f.ite(just_below, modulus, remainder), *small
        raise NotLinear
