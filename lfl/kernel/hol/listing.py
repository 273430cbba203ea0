"""Listing the values that satisfy a formula, where its form shows that there are finitely many."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from lfl.kernel.hol.terms import BOOL, REAL, Term, conjuncts, is_whole, make, opened, replaced, variable
from lfl.kernel.hol.values import MOST_LISTED, Value, some
from lfl.logic import reals
from lfl.logic.limits import OutOfTime, Unsettled, check_deadline

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Env, Evaluation


def solutions(ev: "Evaluation", x: Term, formula: Term, env: "Env") -> Collection[Value] | None:
    """Exactly the values of the variable x that make the formula true, perhaps with repeats; or None."""
    try:
        return _solutions(ev, x, formula, {each: env[each] for each in env if each is not x})
    except OutOfTime:
        raise
    except Unsettled:
        return None


def witnessed(formula: Term) -> tuple[Term, Term, Term] | None:
    """The p, G and F of `exists p: G and F`, which is written `not forall p: G implies not F`."""
    if formula.op == "not" and formula.args[0].op == "forall" and formula.args[0].args[0].op == "lambda":
        (p,), body = opened(formula.args[0].args[0])
        if body.op == "implies":
            return p, body.args[0], make("not", body.args[1])
    return None


def other_side(x: Term, formula: Term) -> Term | None:
    """The t of an equation x == t, in which x is not free."""
    if formula.op == "==" and x in formula.args and x not in (other := formula.args[formula.args[0] is x]).free:
        return other
    return None


def _solutions(ev: "Evaluation", x: Term, formula: Term, env: "Env") -> Collection[Value] | None:
    parts = conjuncts(formula)
    if some([each for each in parts if x not in each.free], lambda each: not ev.holds(each, env)):
        return ()
    parts = sorted((each for each in parts if x in each.free), key=lambda each: each.op != "==")
    for part in parts:
        if (found := _of_one(ev, x, part, env)) is not None:
            return _filtered(ev, x, found, [each for each in parts if each is not part], env)
    if x.type == REAL and is_whole(x) in parts:
        return _between(ev, x, parts, env)
    found = (False, True) if x.type == BOOL else _by_components(ev, x, parts, env) if x.type.name == "tuple" else None
    return None if found is None else _filtered(ev, x, found, parts, env)


def _of_one(ev: "Evaluation", x: Term, formula: Term, env: "Env") -> Collection[Value] | None:
    if (value := other_side(x, formula)) is not None:
        return [ev.value(value, env)]
    if formula.op == "apply" and formula.args[1:] == (x,) and x not in formula.args[0].free:
        return ev.elements(ev.value(formula.args[0], env))
    if formula.op == "or":
        return _joined(_solutions(ev, x, each, env) for each in formula.args)
    if (parts := witnessed(formula)) and x not in parts[1].free:
        p, guard, body = parts
        if (cases := _solutions(ev, p, guard, env)) is not None:
            return _joined(_solutions(ev, x, body, {**env, p: each}) for each in cases)
    return None


def _joined(listings: Iterable[Collection[Value] | None]) -> list[Value] | None:
    found: list[Value] = []
    for each in listings:
        check_deadline()
        if each is None or len(found) + len(each) > MOST_LISTED:
            return None
        found += each
    return found


def _filtered(
    ev: "Evaluation", x: Term, found: Collection[Value], conditions: Sequence[Term], env: "Env"
) -> Collection[Value]:
    condition = make("and", *conditions)
    return [each for each in found if ev.holds(condition, {**env, x: each})] if conditions else found


def _between(ev: "Evaluation", x: Term, parts: Sequence[Term], env: "Env") -> Collection[Value] | None:
    """The whole numbers that satisfy the parts, if those bound x from both sides."""
    lows, highs, others = [], [], []
    for part in parts:
        left, right = part.args if part.op in ("<", "<=") else (part, part)
        if left is x and x not in right.free:  # x < b says x <= ceil(b) - 1
            bound = ev.value(right, env)
            highs.append(reals.floor(bound) if part.op == "<=" else -reals.floor(reals.negate(bound)) - 1)
        elif right is x and x not in left.free:
            bound = ev.value(left, env)
            lows.append(-reals.floor(reals.negate(bound)) if part.op == "<=" else reals.floor(bound) + 1)
        elif part is not is_whole(x):
            others.append(part)
    if not lows or not highs or min(highs) - max(lows) >= MOST_LISTED:
        return None
    return _filtered(ev, x, range(max(lows), min(highs) + 1), others, env)


def _by_components(ev: "Evaluation", x: Term, parts: Sequence[Term], env: "Env") -> Collection[Value] | None:
    """Tuples among which the solutions are: each component satisfies the parts that speak of it alone."""
    columns = []
    for place, kind in enumerate(x.type.args):
        y = variable((x, place), kind)
        alone = (replaced(each, {make("project", x, data=place): y}) for each in parts)
        if (column := _solutions(ev, y, make("and", *(each for each in alone if x not in each.free)), env)) is None:
            return None
        columns.append(column)
    return list(product(*columns)) if prod(map(len, columns)) <= MOST_LISTED else None
