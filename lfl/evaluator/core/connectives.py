"""Kleene's strong connectives: a part with no verdict matters only if the others leave the whole open."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.findings import Finding, Note, Open, note, once_each
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline
from lfl.kernel.typed.terms import Term

HANDLERS = Handlers()

Case = TypeVar("Case")


def first_with(wanted: bool, cases: Iterable[Case], judge: Callable[[Case], Finding]) -> tuple[Case, Finding] | None:
    """The first case with the wanted truth value; None if all have the other; otherwise `Unsettled`."""
    failure: Unsettled | None = None
    for case in cases:
        check_deadline()
        try:
            found = judge(case)
        except OutOfTime:
            raise
        except Unsettled as error:
            failure = failure or error
            continue
        if found.holds == wanted:
            return case, found
    if failure:
        raise failure
    return None


def connect(decisive: bool, cases: Iterable[Case], judge: Callable[[Case], Finding]) -> Finding:
    """`or` of the cases if `decisive` is true, and `and` if it is false."""
    notes: list[Note] = []

    def noting(case: Case) -> Finding:
        found = judge(case)
        notes.extend(found.notes)
        return found

    deciding = first_with(decisive, cases, noting)
    return deciding[1] if deciding else Finding(not decisive, once_each(notes))


def negation(found: Finding) -> Finding:
    return Finding(not found.holds, found.notes)


@HANDLERS.formula_form("and", "or")
def _and_or(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    return connect(term.op == "or", term.args, lambda part: ev.judge(part, env, explain))


@HANDLERS.formula_form("not")
def _not(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    return negation(ev.judge(term.args[0], env, explain))


@HANDLERS.formula_form("implies")
def _implies(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    def premise_fails() -> Finding:
        found = negation(ev.judge(term.args[0], env, explain))
        vacuous = (note("vacuous", "this holds only because the premise is false"),) if found and explain else ()
        return Finding(found.holds, (*vacuous, *found.notes))

    sides: list[Callable[[], Finding]] = [premise_fails, lambda: ev.judge(term.args[1], env, explain)]
    return connect(True, sides, lambda side: side())


@HANDLERS.formula_form("iff")
def _iff(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    try:
        left = ev.judge(term.args[0], env, explain)
    except Open:
        ev.judge(term.args[1], env, explain)  # so that one pass meets every question
        raise
    right = ev.judge(term.args[1], env, explain)
    return Finding(left.holds == right.holds, once_each(left.notes + right.notes))


@HANDLERS.value_form("if")
def _if(ev: Evaluator, term: Term, env: Env) -> Any:
    return ev.value(term.args[1 if ev.holds(term.args[0], env) else 2], env)


@HANDLERS.formula_form("if")
def _if_formula(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    return ev.judge(term.args[1 if ev.holds(term.args[0], env) else 2], env, explain)
