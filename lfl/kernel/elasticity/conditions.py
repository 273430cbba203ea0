"""Checking the conditions of a person's proof for all n, and naming the first that fails."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from lfl.classes.families import Family
from lfl.kernel.elasticity.classes import operands
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Rejected, evidence
from lfl.kernel.procedures import counterexample
from lfl.kernel.values import Described, Function
from lfl.logic.limits import NoValue, OutOfTime, Unsettled, check_deadline, seconds_left, time_limit
from lfl.logic.terms import (
    NAT,
    TRUE,
    Term,
    apply,
    for_all,
    for_some,
    make,
    number,
    substitute,
    variable,
)
from lfl.logic.types import BOOL, NAT_SET, NUMBER, STRING

_FIRST_TERMS = 8
_SHARE_ONCE_WRONG = 1 / 8

Binders = Sequence[tuple[Term, Term]]


class Condition(NamedTuple):
    """`formula` holds for all values of `binders`. If not, `template` says so, about `shown` at the least values."""

    binders: Binders
    formula: Term
    template: str
    shown: dict[str, Term]
    sufficient: Sequence[Term] = ()  # formulas that imply this one, and may be easier to decide


def counter(name: str = "n") -> Term:
    return variable(name, NUMBER)


def within(element: Term, point: Term, bound: Term) -> Term:
    """The element, which has the shape of the flat `point`, has at most this magnitude or length."""
    if point.op == "tuple":
        types = element.type.args * (len(point.args) if element.type.name == "vector" else 1)
        components = (make("index", element, number(place), type=each) for place, each in enumerate(types, 1))
        return make("and", *(within(*pair, bound) for pair in zip(components, point.args, strict=True)), TRUE)
    if point.type == BOOL:
        return TRUE
    if point.type == NAT_SET:
        each = counter("y")
        return for_all([(each, element)], make("<=", each, bound))
    return make("<=", make("len" if point.type == STRING else "abs", element, type=NUMBER), bound)


def is_bounded(members: Term, point: Term) -> Term:
    x, bound = variable("x", members.type.element), counter("b")
    return for_some([(bound, NAT)], for_all([(x, members)], within(x, point, bound)))


def _holds_surely(ev: Evaluator, condition: Condition) -> bool:
    for each in condition.sufficient:
        with suppress(Unsettled):
            if counterexample(ev, for_all(condition.binders, each)) is None:
                return True
        check_deadline()
    return False


def _least_failure(ev: Evaluator, condition: Condition) -> tuple[Any, ...] | None:
    formula = for_all(condition.binders, condition.formula)
    try:
        return counterexample(ev, formula)
    except (NoValue, OutOfTime):
        raise
    except Unsettled as error:
        doubt = error
    # No procedure decides it for all n, but a first term may already be wrong.
    (n, domain), *rest = condition.binders
    with suppress(Unsettled):
        for place in range(_FIRST_TERMS) if domain is NAT else ():
            instance = substitute(for_all(rest, condition.formula), {n: number(place)})
            if (values := counterexample(ev, instance) if rest else None if ev.holds(instance) else ()) is not None:
                return place, *values
    raise doubt


def check_all(ev: Evaluator, conditions: Sequence[Condition]) -> None:
    """Reject the proof at the least n at which a condition fails; the earlier condition wins a tie."""
    failures: list[tuple[Condition, tuple[Any, ...]]] = []
    doubt: Unsettled | None = None
    for condition in conditions:
        is_wrong = bool(failures) or isinstance(doubt, NoValue)  # then the rest can only lower the n that is named
        try:
            with time_limit(seconds_left() * (_SHARE_ONCE_WRONG if is_wrong else 1)):
                values = None if _holds_surely(ev, condition) else _least_failure(ev, condition)
        except Unsettled as error:
            check_deadline()
            doubt = error if doubt is None or (isinstance(error, NoValue) and not is_wrong) else doubt
            continue
        failures += [] if values is None else [(condition, values)]
    if failures:
        condition, values = min(failures, key=lambda each: each[1][0] if each[0].binders[0][1] is NAT else math.inf)
        raise Rejected(evidence("elasticity.failure", condition=condition, values=values))
    if doubt:
        raise doubt


def membership(ev: Evaluator, collection: Any, members: Function, name: str) -> Condition:
    """Each `members(n)` is in the class."""
    n = counter()
    member, template = members.at(n), f"at n = {{n}}, {name}(n) = {{M}} is not a member of the class"
    shown = {"n": n, "M": member}
    if (valid := _valid_parameters(ev, member, collection)) is not None:
        return Condition([(n, NAT)], valid, template, shown)
    formula = make("in", member, ev.term_of(collection))
    return Condition([(n, NAT)], formula, template, shown, list(_in_a_subclass(ev, member, collection)))


def _valid_parameters(ev: Evaluator, member: Term, collection: Any) -> Term | None:
    """If the term is `C(p)` for an operand C of the class, the formula that says it has a value."""
    if member.op != "member" or member.args[0].free:
        return None
    family = ev.value(member.args[0])
    if not any(isinstance(each, Described) and each == family for each in operands(collection)):
        return None
    *domains, where, _ = apply(family.term.args[0], *member.args[1:]).args
    return make("and", *(make("in", *pair) for pair in zip(member.args[1:], domains, strict=True)), where)


def _in_a_subclass(ev: Evaluator, member: Term, collection: Any) -> Iterator[Term]:
    """Membership of a built-in class has no formula as a rule, and that of an operand or a subclass may have."""
    parts = operands(collection)
    if any(isinstance(each, Family) for each in parts):
        from lfl.kernel.identification.built_in import simple_subclasses

        for each in parts:
            for subclass in simple_subclasses(ev, each) if isinstance(each, Family) else [each]:
                yield make("in", member, ev.term_of(subclass))
