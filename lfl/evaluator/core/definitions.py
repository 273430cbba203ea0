"""Calls of a definition with parameters."""

from functools import lru_cache, partial
from typing import Any

from lfl.evaluator.core.comparisons import element_of
from lfl.evaluator.core.sets import on_its_domain
from lfl.evaluator.evaluator import INSIDE_RULE, Env, Evaluator
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Function
from lfl.kernel.limits import NoValue, check_deadline
from lfl.kernel.typed.terms import Term, function, make, number, substitute, with_args
from lfl.kernel.typed.types import NUMBER

HANDLERS = Handlers()

_MOST_NESTED = 20  # recursive calls on Python's stack


class _Postponed(BaseException):
    """A call that is nested too deeply. The outermost call makes it first, and then tries again."""


@HANDLERS.value_form("definition")
def _as_function(ev: Evaluator, term: Term, env: Env) -> Function:
    parameters = term.args[0].args[1:-1]
    return Function(function(parameters, make("apply", term, *parameters, type=term.type.args[-1])))


def called(ev: Evaluator, call: Term, env: Env) -> Any:
    definition, case = call.args[0], dict[Term, Any]()
    (itself, *parameters, packed), (name, falling) = definition.args[0].args, definition.data
    for parameter, domain, given in zip(parameters, packed.args, call.args[1:], strict=False):
        allowed = ev.value(domain, case)
        case[parameter] = element_of(ev, given, ev.value(given, env), allowed)
        if not _is_allowed(ev, case[parameter], allowed):
            why = "is outside its domain" + ", or does not fall in a recursive call" * (len(case) - 1 == falling)
            raise NoValue(f"{itself.data} has no value where its parameter {parameter.data} {why}")
        case[parameter] = on_its_domain(case[parameter], allowed)
    if name and (known := ev.attempt(f"definition {name}", *case.values())) is not NotImplemented:
        return known  # a topic may have a procedure for a definition of the library
    if falling is None:
        return _plain(ev, packed.args[-1], case)
    pending = [(definition, tuple(case.values()))]
    while pending:
        check_deadline()
        try:
            result = ev.remembered(pending[-1], partial(_recursive, ev, *pending[-1]))
            pending.pop()
        except _Postponed as deeper:
            if ev.nested_calls:
                raise
            pending.append(deeper.args)
    if isinstance(result, NoValue):
        raise NoValue(*result.args)
    return result


def _is_allowed(ev: Evaluator, argument: Any, domain: Any) -> bool:
    """A proof need not say why an argument is in its domain, if a decision procedure shows it."""
    start, outer, ev.inside_rule = len(ev.trace), ev.inside_rule, True
    try:
        return ev.contains(domain, argument).holds
    finally:
        ev.inside_rule = outer
        ev.trace[start:] = [each for each in ev.trace[start:] if each is not INSIDE_RULE]


def _plain(ev: Evaluator, body: Term, case: Env) -> Any:
    value = ev.unweighted(ev.value(body, case))
    return ev.as_set(value) if body.type.is_set else value


def _recursive(ev: Evaluator, definition: Term, arguments: tuple[Any, ...]) -> Any:
    """The value, or the `NoValue` that says why there is none, which is remembered too."""
    if ev.nested_calls == _MOST_NESTED:
        raise _Postponed(definition, arguments)
    ev.nested_calls += 1
    try:
        return _plain(ev, _guarded_body(definition), dict(zip(definition.args[0].args[1:-1], arguments, strict=True)))
    except NoValue as error:
        return NoValue(*error.args)
    finally:
        ev.nested_calls -= 1


@lru_cache(maxsize=256)
def _guarded_body(definition: Term) -> Term:
    """The body with the definition for its own name, in which a call that does not fall is made outside `Nat`."""
    itself, *parameters, packed = definition.args[0].args
    place = definition.data[1]

    def rebuild(term: Term, args: list[Term]) -> Term:
        if term.args[0] is itself:
            falls = make("<", args[place + 1], parameters[place])
            args[place + 1] = make("if", falls, args[place + 1], number(-1), type=NUMBER)
        return with_args(term, args)

    return substitute(packed.args[-1], {itself: definition}, rebuild)
