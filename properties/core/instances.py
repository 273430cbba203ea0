"""Values worth trying for a quantifier that the solver seldom settles by itself."""

from collections.abc import Iterator
from fractions import Fraction

from lfl.kernel.hol.decision import opened_once
from lfl.kernel.hol.terms import REAL, Term, make, number, replaced, subterms
from lfl.kernel.hol.whole_numbers import denominator

_MOST_INSTANCES = 30


def instances_of(universal: Term) -> tuple[Term, ...]:
    """For a whole variable among reals, the points near where a comparison changes; otherwise each variable modulus."""
    x, body = opened_once(universal)
    if not denominator(x):
        return ()
    parts = [each for each in subterms(body) if x in each.free and not each.loose]
    comparisons = [each for each in parts if each.op in ("<", "<=", "==") and each.args[0].type == REAL]
    if all(denominator(side) for each in comparisons for side in each.args):
        moduli = [each.args[0].args[1] for each in parts if each.op == "floor" and each.args[0].op == "div"]
        points = [each for each in moduli if x not in each.free]
    else:
        points = [point for each in comparisons for point in _near_change(x, each)]
    return tuple(dict.fromkeys(points))[:_MOST_INSTANCES]


def _near_change(x: Term, comparison: Term) -> Iterator[Term]:
    gap = make("add", comparison.args[0], make("mul", number(-1), comparison.args[1]))
    if slope := _slope(x, gap):
        root = make("floor", make("mul", number(-1 / slope), replaced(gap, {x: number(0)})))
        yield from (make("add", root, number(step)) for step in (0, 1, -1))


def _slope(x: Term, term: Term) -> Fraction:
    """The coefficient of x, if each factor beside it and each condition is taken at a guess."""
    if x not in term.free or term is x:
        return Fraction(term is x)
    if term.op == "mul":
        slope = Fraction(1)
        for each in term.args:
            slope *= each.data if each.op == "number" else _slope(x, each) if x in each.free else 1
        return slope
    return sum((_slope(x, each) for each in (term.args if term.op == "add" else term.args[-1:])), Fraction(0))
