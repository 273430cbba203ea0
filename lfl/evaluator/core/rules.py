"""The rules for quantifiers, inclusions and membership in a class."""

from collections.abc import Sequence
from typing import Any

from lfl.evaluator import procedures
from lfl.evaluator.core.connectives import negation
from lfl.evaluator.core.listing import assignments
from lfl.evaluator.core.quantifiers import by_cases
from lfl.evaluator.core.sets import belongs, outside
from lfl.evaluator.evaluator import NO_VARIABLES, Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Rejected, note, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import Type, join
from lfl.logic.describing import describe
from lfl.logic.terms import quantified

HANDLERS = Handlers()


@HANDLERS.proof_rule("witness")
def witness(ev: Evaluator, question: Question, *values: Any) -> Finding:
    """The values are in their domains, and make an `exists` true or a `forall` false."""
    hints = question.hints
    require(
        question.expected == (question.op in ("exists", "in")),
        "a witness shows that something exists or that a general claim fails, and this claim says the opposite",
    )
    if question.op == "==":
        require(len(hints) == 1, "one element tells two sets apart")
        _require_kinds(hints * 2, [each.type.element for each in question.term.args])
        first, second = (belongs(ev, hints[0], NO_VARIABLES, each).holds for each in question.args)
        require(first != second, "{element} is in both sets or in neither", element=values[0])
        return outside(ev, values[0], *question.args[:: 1 if first else -1])
    formula = procedures.as_formula(ev, question)
    kinds = [bound.type for bound, _ in quantified(formula)[0]]
    count = len(kinds)
    _require_kinds(hints, kinds)
    require(len(hints) <= count, "there are {given} values for {count} variables", given=len(hints), count=count)
    found = procedures.instance(ev, formula, hints)
    if not isinstance(found, Finding):
        raise Rejected(found)
    wanted = found if formula.op == "exists" else negation(found)
    require(wanted, "the formula " + ("holds" if found else "fails") + " at {values}", values=list(values))
    return procedures.witnessed(ev, question, hints, found)


def _require_kinds(hints: Sequence[Term], kinds: Sequence[Type]) -> None:
    for hint, kind in zip(hints, kinds, strict=False):
        require(join(hint.type, kind) is not None, "{value} is not {kind}", value=hint, kind=describe(kind))


@HANDLERS.proof_rule("decision")
def decision(ev: Evaluator, question: Question) -> Finding:
    """The flattened negation has no solution, or a solution replays. See `lfl.evaluator.procedures`."""
    if question.op in ("forall", "exists"):
        found = procedures.settle(ev, question)
        return Finding(found.holds, found.notes)
    return ev.decide(question.op, *question.args)


@HANDLERS.proof_rule("cases")
def cases(ev: Evaluator, question: Question) -> Finding:
    listed = assignments(ev, quantified(question.term)[0], NO_VARIABLES)
    if listed is None:
        raise Rejected(note("rejection", "the domain is not a finite one that can be listed"))
    return by_cases(ev, question.term, listed, explain=True)
