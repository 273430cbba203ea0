"""Formulas about sequences such as 2^n and 1/(n + 1), which linear arithmetic cannot name.

Each such term becomes a variable, known only through a few true laws. If the weaker formula has no model, neither
has the original. A model may be spurious, so it counts only after its n has been put back into the original.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Rational, Term, number, subterms, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.logic.formulas import ONE, ZERO
from lfl.logic.simplest import simplest
from lfl.logic.solver import Solver, WrongModel, solve, solver_name
from lfl.logic.terms import variables_of

HANDLERS = Handlers()

_SPURIOUS_MODELS = 30
_LARGEST_EXPONENT = 5000


def _affine(term: Term) -> dict[Term, Rational] | None:
    """The coefficient of each variable, with the constant under ONE."""
    if term.op in ("number", "var"):
        return {ONE: term.data} if term.op == "number" else {term: 1}
    if term.op == "add":
        parts = [(1, each) for each in term.args]
    elif term.op == "neg":
        parts = [(-1, term.args[0])]
    elif term.op == "mul" and len(term.args) == 2 and term.args[0].op == "number":
        parts = [(term.args[0].data, term.args[1])]
    else:
        return None
    total: dict[Term, Rational] = {}
    for factor, part in parts:
        if (form := _affine(part)) is None:
            return None
        for each, weight in form.items():
            total[each] = total.get(each, 0) + factor * weight
    return total


class Abstraction:
    """Replaces powers and reciprocals of `counters`, which the caller knows to be natural numbers."""

    def __init__(self, counters: Sequence[Term]) -> None:
        self.counters = counters
        self.powers: dict[tuple[Term, Fraction], Term] = {}
        self.reciprocals: dict[tuple[Term, Fraction], Term] = {}
        self._done: dict[Term, Term] = {}

    def term(self, term: Term) -> Term:
        rebinds = term.op == "lambda" and term.args[0] in self.counters
        if rebinds or term.free.isdisjoint(self.counters) or not term.args:
            return term
        if term not in self._done:
            named = self._power(term, 1) if term.op == "pow" else self._quotient(term) if term.op == "div" else None
            self._done[term] = f.rebuild(term, [self.term(each) for each in term.args]) if named is None else named
        return self._done[term]

    def _line(self, term: Term) -> tuple[Term, Fraction, Fraction] | None:
        """The counter n, p and q, if the term is p*n + q."""
        form = _affine(term)
        if form is None or len(term.free) != 1 or (counter := next(iter(term.free))) not in self.counters:
            return None
        return (counter, Fraction(form[counter]), Fraction(form.get(ONE, 0))) if form[counter] else None

    def _power(self, term: Term, sign: int) -> Term | None:
        base, line = term.args[0], self._line(term.args[1])
        if base.op != "number" or base.data <= 0 or line is None or line[1].denominator * line[2].denominator > 1:
            return None
        counter, slope, offset = line
        ratio = Fraction(f.power(base, number(sign * slope)).data)
        named = self.powers.setdefault((counter, ratio), variable("power", INT if ratio.denominator == 1 else REAL))
        return f.mul(f.power(base, number(sign * offset)), ONE if ratio == 1 else named)

    def _quotient(self, term: Term) -> Term | None:
        top, bottom = term.args
        if bottom.op == "mul" and len(bottom.args) == 2 and bottom.args[0].op == "number":
            top, bottom = f.div(top, bottom.args[0]), bottom.args[1]
        if bottom.op == "pow":
            inverse = self._power(bottom, -1)
            return None if inverse is None else f.mul(self.term(top), inverse)
        line, form = self._line(bottom), _affine(top)
        if line is None or form is None or not top.free <= bottom.free or line[2] / line[1] <= 0:
            return None
        counter, slope, offset = line
        whole = form.get(counter, 0) / slope
        named = self.reciprocals.setdefault((counter, offset / slope), variable("reciprocal", REAL))
        return f.add(number(whole), f.mul(number((form.get(ONE, 0) - whole * offset) / slope), named))

    def values_at(self, place: int) -> list[Term]:
        exact = [(n, value, ratio**place) for (n, ratio), value in self.powers.items()]
        exact += [(n, value, 1 / (place + offset)) for (n, offset), value in self.reciprocals.items()]
        return [f.implies(f.equal(n, number(place)), f.equal(value, number(true))) for n, value, true in exact]

    def laws(self) -> list[Term]:
        found = []
        for (n, ratio), value in self.powers.items():
            first, second = f.equal(n, ZERO), number(ratio)
            later = f.at_most(second, value) if ratio > 1 else f.at_most(value, second)
            found += [f.less(ZERO, value), f.ite(first, f.equal(value, ONE), later)]
            found.append(f.at_most(f.add(ONE, f.mul(number(ratio - 1), n)), value))
            if value.type == INT and ratio > 1:
                found.append(f.equal(f.mod(f.sub(value, ONE), number(ratio - 1)), ZERO))
                found.append(f.any_of([first, f.equal(f.mod(value, second), ZERO)]))
        for ((m, ratio), value), ((n, same), other) in permutations(self.powers.items(), 2):
            if ratio == same:
                after = f.mul(number(ratio), value)
                found.append(f.implies(f.equal(m, n), f.equal(value, other)))
                found.append(f.implies(f.equal(f.add(m, ONE), n), f.equal(after, other)))
                found.append(f.implies(f.less(m, n), f.at_most(after, other) if ratio > 1 else f.at_most(other, after)))
        for (n, offset), value in self.reciprocals.items():
            later = f.at_most(value, number(1 / (offset + 1)))
            found += [f.less(ZERO, value), f.ite(f.equal(n, ZERO), f.equal(value, number(1 / offset)), later)]
        for ((m, offset), value), ((n, shift), other) in combinations(self.reciprocals.items(), 2):
            left, right = f.add(m, number(offset)), f.add(n, number(shift))
            found += [
                f.iff(f.less(left, right), f.less(other, value)),
                f.iff(f.equal(left, right), f.equal(other, value)),
            ]
        return found


def eventually(formula: Term, n: Term) -> Term:
    """A formula without n, which implies that this one holds for all large n."""
    abstraction, tiny, huge = Abstraction([n]), variable("tiny", REAL), variable("huge", REAL)
    weaker = abstraction.term(formula)
    growing = [n, *(value for (_, ratio), value in abstraction.powers.items() if ratio > 1)]
    shrinking = [value for (_, ratio), value in abstraction.powers.items() if ratio < 1]
    shrinking += abstraction.reciprocals.values()
    late = [f.less(huge, each) for each in growing if each in weaker.free]
    late += [f.all_of([f.less(ZERO, each), f.less(each, tiny)]) for each in shrinking]
    always = f.forall([*growing, *shrinking], f.implies(f.all_of([f.at_most(ZERO, n), *late]), weaker))
    return f.exists([tiny, huge], f.all_of([f.less(ZERO, tiny), always]))


def least_instance(formula: Term, counters: Sequence[Term]) -> list[int] | None:
    """The least natural numbers for `counters` that leave the formula satisfiable, or None if there are none."""
    abstraction = Abstraction(counters)
    weaker = abstraction.term(formula)
    solver = Solver(weaker, *abstraction.laws(), *(f.at_most(ZERO, each) for each in counters))
    for _ in range(_SPURIOUS_MODELS):
        if (model := solver.solve()) is None:
            return None
        model = simplest(solver, model, counters)
        values = [model[each] for each in counters]
        if weaker is formula:
            return values
        if abstraction.powers and max(values) > _LARGEST_EXPONENT:
            break
        chosen = dict(zip(counters, map(number, values), strict=True))
        if solve(f.instantiate(formula, chosen)) is not None:
            return values
        solver.add(f.not_(f.all_of(f.equal(*each) for each in chosen.items())), *abstraction.values_at(max(values)))
    raise Unsettled("the first terms are right, but the laws known of powers and reciprocals do not cover all n")


@HANDLERS.operation("satisfy")
def _with_sequences(ev: Evaluator, formula: Term, variables: Sequence[Term]) -> Any:
    """Takes arithmetic in which a variable that the formula itself keeps natural is an exponent or a divisor."""
    required = set(_required(formula))
    candidates = dict.fromkeys([*variables, *variables_of(formula)])
    counters = [each for each in candidates if each.type == INT and f.at_most(ZERO, each) in required]
    if any(each.type not in (BOOL, INT, REAL) for each in subterms(formula) if each.op == "var"):
        return NotImplemented
    if Abstraction(counters).term(formula) is formula:
        return NotImplemented
    values = least_instance(formula, counters)
    ev.rely(solver_name())
    if values is None:
        return None
    found = dict(zip(counters, values, strict=True))
    rest = f.instantiate(formula, {each: number(value) for each, value in found.items()})
    model = solve(rest)
    if model is None:
        raise WrongModel
    return {**found, **{each: model[each] for each in variables_of(rest)}}


def _required(formula: Term) -> list[Term]:
    """Formulas that hold whenever this one does."""
    if formula.op == "not" and formula.args[0].op == "or":
        return [each for part in formula.args[0].args for each in _required(f.not_(part))]
    return [each for part in formula.args for each in _required(part)] if formula.op == "and" else [formula]
