"""Values worth trying for a quantifier that the solver seldom settles by itself."""

from collections.abc import Iterator
from fractions import Fraction

from lfl.kernel.hol.decision import opened_once
from lfl.kernel.hol.terms import Term, conjuncts, make, number, opened, replaced, subterms
from lfl.kernel.hol.types import REAL
from lfl.kernel.hol.whole_numbers import denominator
from lfl.kernel.limits import Unsettled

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


def matching_value(universal: Term) -> Term:
    """For `exists p: M == member(p)`, the p at which the two sides are written alike. Otherwise raises `Unsettled`."""
    if universal.args[0].op == "lambda":
        (p,), body = opened(universal.args[0])
        for known, pattern in _denied_equations(body):
            found: dict[Term, Term] = {}
            if p not in known.free and not known.loose and p in pattern.free:
                _match(p, pattern, known, found)
                if value := _assembled(p, found):
                    return value
    raise Unsettled("no equation shows a value")


def _denied_equations(formula: Term) -> Iterator[tuple[Term, ...]]:
    """The equations between sets that the conclusion of a formula denies, also under further quantifiers."""
    while formula.op in ("implies", "forall", "lambda"):
        formula = formula.args[-1]
    for each in conjuncts(formula.args[0]) if formula.op == "not" else ():
        if each.op == "==" and each.args[0].type.name == "function":
            yield from (each.args, each.args[::-1])


def _match(p: Term, pattern: Term, term: Term, found: dict[Term, Term]) -> None:
    """Note what stands in the term where the pattern has p or a component of p."""
    if p not in pattern.free or pattern.type != term.type:
        return
    whole = pattern
    while whole.op == "project":
        whole = whole.args[0]
    if whole is p and not term.loose:
        found.setdefault(pattern, term)
    elif pattern.op == term.op and len(pattern.args) == len(term.args):
        for pair in zip(pattern.args, term.args, strict=True):
            _match(p, *pair, found)


def _assembled(part: Term, found: dict[Term, Term]) -> Term | None:
    if part in found or part.type.name != "tuple":
        return found.get(part)
    components = [_assembled(make("project", part, data=place), found) for place in range(len(part.type.args))]
    return None if None in components else make("tuple", *filter(None, components))
