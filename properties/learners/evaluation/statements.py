"""Building the formulas that state facts about a learner, and deciding them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lfl.evaluator import procedures
from lfl.evaluator.evaluator import Evaluator
from lfl.kernel.typed.terms import TRUE, Term, make, variable
from lfl.kernel.typed.types import ANY, NUMBER
from lfl.logic.terms import for_all, for_some


def _over(name: str, domain: Term) -> Term:
    return variable(name, NUMBER if domain.type.element == ANY else domain.type.element)


def every(name: str, domain: Term, body: Callable[[Term], Term]) -> Term:
    return for_all([(each := _over(name, domain), domain)], body(each))


def some(name: str, domain: Term, body: Callable[[Term], Term]) -> Term:
    return for_some([(each := _over(name, domain), domain)], body(each))


def both(*parts: Term) -> Term:
    needed = [part for part in parts if part is not TRUE]
    return make("and", *needed) if len(needed) > 1 else needed[0] if needed else TRUE


def given(premise: Term, conclusion: Term) -> Term:
    return conclusion if premise is TRUE else make("implies", premise, conclusion)


def negated(formula: Term) -> Term:
    return make("not", formula)


@contextmanager
def deciding(ev: Evaluator) -> Iterator[None]:
    """Let the decision procedures answer at once, as in a rule. Running a learner is a fixed procedure."""
    saved, ev.inside_rule = ev.inside_rule, True
    try:
        yield
    finally:
        ev.inside_rule = saved


def failure(ev: Evaluator, formula: Term) -> tuple[Any, ...] | None:
    """None if a closed `forall` holds, and otherwise the least values at which it fails."""
    with deciding(ev):
        return procedures.counterexample(ev, formula)
