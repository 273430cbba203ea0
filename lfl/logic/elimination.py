"""Quantifier elimination by z3, used only after the result is shown to be equivalent."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from lfl.kernel.hol.solver import backend
from lfl.kernel.limits import Unsettled, seconds_left
from lfl.kernel.typed.terms import FALSE, TRUE, Term, number
from lfl.logic import formulas
from lfl.logic.smtlib import Translation
from lfl.logic.solver import context, solve

_SECONDS_PER_TACTIC = 3

_READERS: Mapping[str, Callable[..., Term]] = {
    **{op: formulas.BUILDERS[op] for op in ("<", "<=", "not", "and", "or", "if")},
    "true": lambda: TRUE,
    "false": lambda: FALSE,
    "+": formulas.add,
    "*": formulas.mul,
    "-": lambda first, *rest: reduce(formulas.sub, rest, first) if rest else formulas.neg(first),
    "/": formulas.div,
    ">": lambda left, right: formulas.less(right, left),
    ">=": lambda left, right: formulas.at_most(right, left),
    "=": formulas.equal,
    "=>": formulas.implies,
    "^": formulas.power,
    "mod": formulas.mod,
    "div": lambda left, right: formulas.floor(formulas.div(left, right)),
    "to_real": lambda term: term,
    "to_int": formulas.floor,
}


def without_quantifiers(term: Term) -> Term:
    """An equivalent flat formula with no quantifier, or `Unsettled`."""
    done: dict[Term, Term] = {}

    def visit(current: Term) -> Term:
        if current.type.is_set:
            return current
        if current not in done:
            if current.op in ("forall", "exists"):
                variables, body = formulas.block(current)
                flip = formulas.not_ if current.op == "forall" else lambda formula: formula
                done[current] = flip(_project(variables, flip(visit(body))))
            else:
                done[current] = formulas.rebuild(current, [visit(each) for each in current.args])
        return done[current]

    return visit(term)


def _project(variables: list[Term], body: Term) -> Term:
    z3, ctx = backend(), context()
    original = formulas.exists(variables, body)
    translation = Translation()
    text = translation.text(original)
    goal = z3.Goal(ctx=ctx)
    goal.add(z3.parse_smt2_string("".join(translation.declarations) + f"(assert {text})", ctx=ctx))
    named = {name: variable for variable, name in translation.names.items()}
    for tactic in ("qe2", "qe"):
        try:
            limit = max(1, int(1000 * min(seconds_left(), _SECONDS_PER_TACTIC)))
            engine = z3.TryFor(z3.Then("qe-light", tactic, "simplify", ctx=ctx), limit, ctx)
            result = _read(engine(goal).as_expr(), named, {})
            if (
                result.free <= original.free
                and solve(body, formulas.not_(result)) is None
                and solve(result, formulas.not_(original), seconds=_SECONDS_PER_TACTIC) is None
            ):
                return result
        except (z3.Z3Exception, Unsettled):
            continue
    raise Unsettled("a quantifier inside the definition could not be eliminated")


def _read(expression: Any, named: Mapping[str, Term], done: dict[int, Term]) -> Term:
    z3 = backend()
    if expression.get_id() not in done:
        name = expression.decl().name() if z3.is_app(expression) else ""
        if z3.is_int_value(expression) or z3.is_rational_value(expression):
            term = number(Fraction(expression.as_string()))
        elif name in named:
            term = named[name]
        elif name in _READERS:
            term = _READERS[name](*(_read(each, named, done) for each in expression.children()))
        else:
            raise Unsettled("the solver's result is not a flat formula")
        done[expression.get_id()] = term
    return done[expression.get_id()]
