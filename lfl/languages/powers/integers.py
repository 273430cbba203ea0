"""Linear integer terms: collecting like terms, and solving equations for quantified variables."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from lfl.kernel.limits import OutOfTime, Unsettled
from lfl.kernel.typed.terms import TRUE, Term, boolean, number, subterms, variable
from lfl.kernel.typed.types import BOOL, INT
from lfl.languages.semilinear import Linear, Semilinear, independent_parts
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from lfl.logic.solver import Model

Values = Model | Mapping[Term, Any]


def coefficients(term: Term) -> dict[Term, int]:
    """An integer term as a sum of multiples of terms that are not sums. The constant is a multiple of 1."""
    found: dict[Term, int] = {}
    pending = [(term, 1)]
    while pending:
        part, factor = pending.pop()
        if part.op == "add":
            pending += [(each, factor) for each in part.args]
        elif part.op == "neg":
            pending.append((part.args[0], -factor))
        elif part.op == "mul" and part.args[0].op == "number":
            pending.append((f.mul(*part.args[1:]), factor * part.args[0].data))
        else:
            unit, times = (f.ONE, part.data) if part.op == "number" else (part, 1)
            found[unit] = found.get(unit, 0) + factor * times
    return {unit: found[unit] for unit in sorted(found, key=lambda unit: unit.serial) if found[unit]}


def _combination(multiples: dict[Term, int]) -> Term:
    return f.add(*(f.mul(number(factor), unit) for unit, factor in multiples.items()))


def plus(*terms: Term | int) -> Term:
    return _combination(coefficients(f.add(*(number(term) if isinstance(term, int) else term for term in terms))))


def minus(left: Term, right: Term | int) -> Term:
    return plus(left, -right if isinstance(right, int) else f.neg(right))


def times(factor: int, term: Term) -> Term:
    return plus(f.mul(number(factor), term))


def at_most(left: Term, right: Term) -> Term:
    gap = minus(right, left)
    return boolean(gap.data >= 0) if gap.op == "number" else f.at_most(left, right)


def less(left: Term, right: Term) -> Term:
    return f.not_(at_most(right, left))


def equal(left: Term, right: Term) -> Term:
    gap = minus(right, left)
    return boolean(gap.data == 0) if gap.op == "number" else f.equal(left, right)


def larger(left: Term, right: Term) -> Term:
    return f.ite(at_most(left, right), right, left)


def smaller(left: Term, right: Term) -> Term:
    return f.ite(at_most(left, right), left, right)


def remainder(term: Term, modulus: int) -> Term:
    reduced = {unit: factor % modulus for unit, factor in coefficients(term).items()}
    return f.mod(_combination(reduced), number(modulus))


def quotient(term: Term, divisor: int) -> Term:
    multiples = coefficients(term)
    whole = _combination({unit: factor // divisor for unit, factor in multiples.items() if factor % divisor == 0})
    rest = _combination({unit: factor for unit, factor in multiples.items() if factor % divisor})
    return plus(whole, f.floor(f.mul(number(Fraction(1, divisor)), rest)))


def value_at(term: Term, model: Values) -> int:
    value = f.instantiate(
        term, {each: boolean(model[each]) if each.type == BOOL else number(model[each]) for each in term.free}
    )
    if value.op != "number":
        raise Unsettled("the length of an example could not be computed")
    return int(value.data)


def naturals(name: str, count: int) -> tuple[tuple[Term, ...], Term]:
    """New integer variables, and the condition that none is negative."""
    fresh = tuple(variable(name, INT) for _ in range(count))
    return fresh, f.all_of(f.at_most(f.ZERO, each) for each in fresh)


def some(variables: Sequence[Term], formula: Term) -> Term:
    """`exists variables: formula`, without the variables that linear equations determine."""
    left = [each for each in variables if each in formula.free]
    if left and formula.op == "or":
        return f.any_of(some(left, part) for part in formula.args)
    for part in f.conjuncts(formula):
        if part.op != "==" or part.args[0].type != INT or part.args[1].type != INT:
            continue
        multiples = coefficients(f.sub(*part.args))
        unknowns = [each for each in left if each in multiples]
        if not unknowns or any(unit.op != "var" and not unit.free.isdisjoint(left) for unit in multiples):
            continue
        rest = f.all_of(other for other in f.conjuncts(formula) if other is not part)
        while True:
            chosen = min(unknowns, key=lambda each: abs(multiples[each]))
            factor = multiples[chosen]
            # Euclid's step: a change of variable that leaves the other unknowns only their remainders.
            shifts = {each: multiples[each] // factor for each in unknowns if each is not chosen}
            if not shifts:
                break
            rest = f.instantiate(rest, {chosen: minus(chosen, _combination(shifts))})
            multiples.update({each: multiples[each] % factor for each in shifts})
            unknowns = [each for each in unknowns if multiples[each]]
        del multiples[chosen]
        value = times(-1 if factor > 0 else 1, _combination(multiples))
        divides = f.equal(remainder(value, abs(factor)), f.ZERO)
        return some(left, f.all_of([divides, f.instantiate(rest, {chosen: quotient(value, abs(factor))})]))
    return f.exists(left, formula)


def with_signs(formula: Term) -> Term:
    """An equivalent formula, without the tests `0 <= 2*n + 1` that a surrounding `0 <= n` makes true."""

    @cache
    def visit(term: Term, known: frozenset[Term]) -> Term:
        if term.op == "<=" and term.args[0] is f.ZERO and term.args[1].type == INT:
            is_known = all(factor > 0 and unit in known for unit, factor in coefficients(term.args[1]).items())
            return TRUE if is_known else term
        if term.op in ("not", "iff", "forall", "exists", "lambda"):
            inner = frozenset(each for each in known if term.op != "lambda" or each.free.isdisjoint(term.args[:-1]))
            return f.rebuild(term, [visit(each, inner) for each in term.args])
        if term.op not in ("and", "or"):
            return term
        # The other parts of an `or` matter only where this one is false.
        given = {part: _naturals_in(part if term.op == "and" else f.not_(part)) for part in term.args}
        parts = []
        for part in sorted(term.args, key=lambda part: (not given[part], part.depth)):
            parts.append(visit(part, known))
            known |= given[part]
        return f.rebuild(term, parts)

    return visit(formula, frozenset({f.ONE}))


def _naturals_in(formula: Term) -> set[Term]:
    return {part.args[1] for part in f.conjuncts(formula) if part.op == "<=" and part.args[0] is f.ZERO}


def has_quantifier(formula: Term) -> bool:
    return any(part.op in ("forall", "exists") for part in subterms(formula))


def plain(formula: Term) -> Term:
    """The formula without quantifiers, if they can be eliminated."""
    if has_quantifier(formula) and f.is_linear(formula):
        try:
            return without_quantifiers(formula)
        except OutOfTime:
            raise
        except Unsettled:
            return formula
    return formula


def linear_point(part: Linear) -> tuple[tuple[Term, ...], Term, list[Term]]:
    """Variables for how often each period is used, the condition on them, and the vector that they give."""
    uses, natural = naturals("t", len(part.periods))
    steps = list(zip(sorted(part.periods), uses, strict=True))
    multiples = ({use: period[place] for period, use in steps if period[place]} for place in range(len(part.base)))
    sums = [_combination({f.ONE: start, **each}) for start, each in zip(part.base, multiples, strict=True)]
    return uses, natural, sums


def in_semilinear(vector: Sequence[Term], vectors: Semilinear) -> Term:
    """A formula without quantifiers."""
    points = map(linear_point, independent_parts(vectors))
    return f.any_of(some(uses, f.all_of([*map(equal, vector, sums), natural])) for uses, natural, sums in points)
