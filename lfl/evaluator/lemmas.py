"""Reading a lemma: what its rule must be asked, and what facts it states once it is checked."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from lfl.evaluator.core.comparisons import MIRRORED, ORDERS, cuts_for, is_measure, is_numeric, measured
from lfl.evaluator.core.listing import assignments
from lfl.evaluator.core.quantifiers import quantified_question
from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.facts import Bounds, Fact, Question, fact_key
from lfl.evaluator.weights import is_weighted
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, make
from lfl.logic import builtins
from lfl.logic.terms import quantified

_OPPOSITE = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}
_MOST_INSTANCES = 200


def _instances(ev: Evaluator, term: Term, env: Env) -> tuple[Term, list[Env]]:
    binders, body = quantified(term)
    cases = assignments(ev, binders, env)
    return body, list(islice(cases, _MOST_INSTANCES)) if cases and cases.most <= _MOST_INSTANCES else []


def _measure_against(term: Term, truth: bool) -> tuple[Term, str | None, Term] | None:
    """`measure op other`, for a comparison that has this truth value. The op is None for `!=`."""
    if term.op not in ORDERS or not any(map(is_measure, term.args)):
        return None
    (left, right), op = term.args, term.op if truth else _OPPOSITE.get(term.op)
    return (left, op, right) if is_measure(left) else (right, op and MIRRORED[op], left)


def subjects(
    ev: Evaluator, term: Term, env: Env, about: Collection[str], expected: bool = True, as_written: bool = False
) -> Iterator[Question]:
    """The outermost parts of a lemma that a rule about these ops can speak of.

    With `as_written`, a question about a learner or a text has only its term, as their values cannot be compared.
    """
    op = term.op
    if op in about and op in ("forall", "exists"):
        yield replace(quantified_question(ev.close(term, env)), expected=expected)
    elif op in about and as_written and (op == "text_for" or any(e.type.name == "learner" for e in term.args[:1])):
        yield Question(op, (), ev.close(term, env), expected=expected)
    elif op in about and (op != "==" or term.args[0].type.is_set):
        yield replace(ev.question(op, measured(ev, term, env), term.alphabet), expected=expected)
    elif op == "proper_subset":
        yield from subjects(ev, make("subset", *term.args), env, about, expected, as_written)
        yield from subjects(ev, make("subset", *term.args[::-1]), env, about, not expected, as_written)
    elif op in ("forall", "exists"):
        body, cases = _instances(ev, term, env)
        for case in cases:
            yield from subjects(ev, body, case, about, expected, as_written)
    elif (compared := _measure_against(term, expected)) and compared[0].op in about and not is_measure(compared[2]):
        measure, order, other = compared
        question = ev.question(measure.op, measured(ev, measure, env), measure.alphabet)
        yield replace(question, cuts=cuts_for(order or "==", ev.value(other, env)))
    elif op != "lambda" and not term.type.is_set:
        for place, part in enumerate(term.args):
            flips = op == "not" or (op == "implies" and place == 0)
            yield from subjects(ev, part, env, about, expected != flips, as_written)


def assume(ev: Evaluator, term: Term, env: Env, truth: bool, fact: Fact) -> None:
    """Record what a formula with this truth value states, and no more."""
    if not term.free:
        ev.facts.formulas[term.key] = truth, fact
    with suppress(Unsettled):  # the formula is then known only as a whole
        _assume_parts(ev, term, env, truth, fact)
    check_deadline()


def _assume_parts(ev: Evaluator, term: Term, env: Env, truth: bool, fact: Fact) -> None:
    op = term.op
    if op == "not":
        assume(ev, term.args[0], env, not truth, fact)
    elif op == ("and" if truth else "or"):
        for part in term.args:
            assume(ev, part, env, truth, fact)
    elif op in ("forall", "exists"):
        ev.facts.state(quantified_question(ev.close(term, env)).key, truth, fact)
        body, cases = _instances(ev, term, env) if truth == (op == "forall") else (term, [])
        for case in cases:
            assume(ev, body, case, truth, fact)
    elif compared := _measure_against(term, truth):
        measure, order, other = compared
        key, target = fact_key(measure.op, measured(ev, measure, env), measure.alphabet), ev.value(other, env)
        if order := order or ("<" if target == math.inf else None):
            for cut, reached in cuts_for(order, target).items():
                ev.facts.narrow(key, _stated(cut, reached, order), fact)
    elif op == "==" and not truth and all(map(is_weighted, ev.arguments(term, env))):
        return  # their weights differ, which says nothing of their strings
    elif op in ("in", "subset") or (op == "==" and not is_numeric(term)) or op in builtins.names():
        ev.facts.state(fact_key(op, measured(ev, term, env), term.alphabet), truth, fact)


def _stated(cut: float, reached: bool, order: str) -> Bounds:
    """The bounds on a measure that is at least `cut`, or is not. `<= inf` says nothing, unlike `< inf`."""
    if cut == -math.inf or (cut == math.inf and order == "<="):
        return Bounds()
    return Bounds(low=cut) if reached else Bounds(high=cut - 1, finite=True)
