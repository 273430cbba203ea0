"""Using the library's theorems on fixed classes. A tactic chooses the instances, and their premises are evaluated."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lfl.evaluator import procedures
from lfl.evaluator.core.comparisons import is_measure, measured
from lfl.evaluator.core.quantifiers import quantified_question
from lfl.evaluator.evaluator import NO_VARIABLES, Evaluator
from lfl.evaluator.facts import Bounds, Fact, Question, fact_key
from lfl.evaluator.findings import Finding, Note, Rejected, note, require
from lfl.evaluator.lemmas import assume
from lfl.evaluator.weights import require_no_weights
from lfl.kernel.typed.terms import Term, apply, make, substitute, with_args
from lfl.kernel.typed.types import Type, join
from lfl.logic import builtins
from lfl.logic.terms import universals


class Use(NamedTuple):
    """The theorem `forall x in D, ...: P and Q and ... implies R`, with a closed term for each variable.

    `rejections` says what is wrong if the premise at the same place fails. With `at_once`, a decision procedure gets
    each premise that is a `forall`, even if its cases could be listed.

    `denying` uses the contrapositive. It is the place of one premise, counted from 0: if the other premises hold and
    the conclusion is false, that premise is false.
    """

    theorem: str
    values: tuple[Term, ...]
    rejections: tuple[Note, ...] = ()
    at_once: bool = False
    denying: int | None = None


class Argument(NamedTuple):
    """Each use may rest on the conclusions of those before it. A closed formula among them is evaluated.

    The explanation is `notes`, or else the premises'.
    """

    uses: Sequence[Use | Term]
    notes: tuple[Note, ...] | None = None


# Gets a copy of the evaluator, the question, and the values of the hints. It may raise `Rejected` or `Unsettled`.
Tactic = Callable[..., Argument]


class Library(NamedTuple):
    statement: Callable[[str, Sequence[Type]], Term | None]  # of a theorem, with types that fit values of these
    tactic: Callable[[str], Tactic | None]  # behind a rule; not trusted

    certificate: Callable[..., Any]  # of the kind named, for the objects given; not trusted


def concluded(ev: Evaluator, library: Library, question: Question, argument: Argument) -> Finding | Bounds:
    """What the conclusions of the theorems say about the question, once their premises are seen to hold."""
    facts, start, derived = ev.facts, len(ev.trace), Fact(None, ())
    reasons: list[Note] = []
    ev.use_facts(facts.copy())
    try:
        for use in argument.uses:
            if isinstance(use, Use):
                conclusion = _conclusion(ev, library, use, reasons)
            else:
                require(ev.judge(conclusion := use), "{condition} fails", condition=use)
            if conclusion.op == "<=" and all(map(is_measure, conclusion.args)):
                _carry_bounds(ev, conclusion)
            else:
                assume(ev, conclusion, NO_VARIABLES, True, derived)
        result, used = _answer(ev, question)
        ev.trace += used
    finally:
        ev.use_facts(facts)
        ev.trace[start:] = [each for each in ev.trace[start:] if each is not derived]
    return result._replace(notes=tuple(reasons) if argument.notes is None else argument.notes)


def _conclusion(ev: Evaluator, library: Library, use: Use, reasons: list[Note]) -> Term:
    formula = library.statement(use.theorem, [each.type for each in use.values])
    if formula is None or len(universals(formula)) != len(use.values) or any(each.free for each in use.values):
        raise Rejected(note("rejection", "the library has no theorem {name} with such variables", name=use.theorem))
    require_no_weights(use.values)  # in the library, sets with the same elements are equal
    for value in use.values:
        domain, (bound, body) = formula.args[0], formula.args[1].args
        require(join(value.type, bound.type) is not None, "{value} is of the wrong kind", value=value)
        require(ev.judge(make("in", value, domain)), "{value} is not in {domain}", value=value, domain=domain)
        formula = substitute(body, {bound: value}, reduced)
    premise, conclusion = formula.args if formula.op == "implies" else (make("and"), formula)
    premises = list(premise.args if premise.op == "and" else [premise])
    if use.denying is not None:
        premises[use.denying], conclusion = make("not", conclusion), make("not", premises[use.denying])
    for place, condition in enumerate(premises):
        if use.at_once and condition.op == "forall":
            settled = procedures.settle(ev, quantified_question(condition))
            found = Finding(settled.holds, settled.notes)
        else:
            found = ev.judge(condition)
        if not found:
            said = use.rejections[place : place + 1] or [note("rejection", "{condition} fails", condition=condition)]
            raise Rejected(*said, *found.notes)
        reasons += found.notes
    ev.rely(f"the theorem {use.theorem}")
    return conclusion


def _carry_bounds(ev: Evaluator, order: Term) -> None:
    """From `small <= large`: a lower bound on small is one on large, and an upper bound on large is one on small."""
    small, large = (fact_key(each.op, measured(ev, each, NO_VARIABLES), each.alphabet) for each in order.args)
    if lower := ev.facts.lower.get(small):
        ev.facts.narrow(large, Bounds(low=lower[0]), lower[1])
    if upper := ev.facts.upper.get(large):
        ev.facts.narrow(small, Bounds(high=upper[0], finite=True), upper[1])


def reduced(term: Term, args: list[Term]) -> Term:
    """A hint such as `n -> C(n)` is written in, and `TailClosed(String, k)` becomes `TailClosed[k]`, as in a claim."""
    name = args[0].data[0] if term.op == "apply" and args[0].op == "definition" else ""
    if name in builtins.names() and builtins.names()[name][0].uses_alphabet and args[1].op == "String":
        return make(name, *args[2:], type=term.type, alphabet=args[1].alphabet)
    is_redex = term.op == "apply" and args[0].op == "lambda" and len(args[0].args) == len(args)
    return apply(*args) if is_redex else with_args(term, args)


def _answer(ev: Evaluator, question: Question) -> tuple[Finding | Bounds, list[Fact]]:
    least = builtins.least_value(question.op)
    if least is not None:
        return ev.facts.bounds(question.key, least)
    require(question.key in ev.facts.truths, "the theorems that the rule uses do not settle {part}", part=question.term)
    holds, fact = ev.facts.truths[question.key]
    return Finding(holds), [fact]
