"""Quantifiers: a finite domain is listed, and any other formula is looked up in the facts."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, cast

from lfl.evaluator.core.connectives import first_with
from lfl.evaluator.core.listing import assignments
from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Note, Open, evidence, note
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import MAX_LISTED
from lfl.kernel.limits import OutOfTime, Unsettled
from lfl.kernel.typed.terms import Term
from lfl.logic.terms import quantified

HANDLERS = Handlers()

_EXPLAINED_CASES = 6
_TRIED_FIRST = 1000


def quantified_question(formula: Term) -> Question:
    return Question(formula.op, (formula.key,), formula)


def assignment_note(is_witness: bool, values: Sequence[tuple[str, Any]]) -> Note:
    """Such as "fails at x = 1, y = 2"."""
    parts = [note("binding", "{name} = {value}", name=name, value=value) for name, value in values]
    return note(
        "witness" if is_witness else "counterexample", "holds at {at}" if is_witness else "fails at {at}", at=parts
    )


@HANDLERS.formula_form("forall", "exists")
def _quantifier(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    binders, _ = quantified(term)
    cases = assignments(ev, binders, env)
    if ev.facts.truths and (cases is None or not term.free):
        question = quantified_question(ev.close(term, env))
        if question.key in ev.facts.truths:
            return ev.look_up(question)
    many = cases is not None and cases.most > _TRIED_FIRST and not term.free
    if many and term.args[0].type.is_class and (shown := ev.attempt("by_theorem", term)) is not NotImplemented:
        return cast(Finding, shown)
    if cases is not None:
        complete = cases.most <= MAX_LISTED
        try:
            found = by_cases(ev, term, cases if complete else islice(cases, _TRIED_FIRST), explain)
            if complete or found.holds == (term.op == "exists"):
                return found
        except OutOfTime:
            raise
        except Unsettled:
            if complete and not any(domain.free & {each for each, _ in binders} for _, domain in binders):
                raise
    try:
        return ev.look_up(quantified_question(ev.close(term, env)))
    except Open as gap:
        if ev.may_ask or (lazy := assignments(ev, binders, env, lazily=True)) is None or lazy.most > MAX_LISTED:
            raise
        try:
            return by_cases(ev, term, lazy, explain)
        except OutOfTime:
            raise
        except Unsettled:
            raise gap from None


def by_cases(ev: Evaluator, term: Term, cases: Iterable[Env], explain: bool) -> Finding:
    binders, body = quantified(term)
    decisive = term.op == "exists"
    first: list[tuple[Env, tuple[Note, ...]]] = []
    count = 0
    start = latest = len(ev.trace)

    def judge(case: Env) -> Finding:
        nonlocal count, latest
        count, latest = count + 1, len(ev.trace)
        found = ev.judge(body, case, explain and count <= _EXPLAINED_CASES)
        if count <= _EXPLAINED_CASES:
            first.append((case, found.notes))
        return found

    deciding = first_with(decisive, cases, judge)
    # What the other cases came to would drown the explanation.
    idle = slice(start, len(ev.trace) if count > _EXPLAINED_CASES else latest if deciding else start)
    ev.trace[idle] = [each for each in ev.trace[idle] if not isinstance(each, Note) or each.kind == "remark"]
    if not explain:
        return Finding(decisive == (deciding is not None))
    if deciding is None:
        return Finding(not decisive, (evidence("core.all_cases", formula=term, cases=cases, count=count, first=first),))
    case, found = deciding
    found = found if count <= _EXPLAINED_CASES else ev.judge(body, case)
    return Finding(
        decisive, (assignment_note(decisive, [(each.data, case[each]) for each, _ in binders]), *found.notes)
    )
