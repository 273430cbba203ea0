"""Why a quantified formula holds, and the warning when it holds only because there is nothing to check."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.core.listing import bound_case
from lfl.evaluator.core.quantifiers import assignment_note
from lfl.evaluator.evaluator import Env
from lfl.evaluator.findings import Note, note
from lfl.evaluator.flat.alternatives import Alternative, bound_values, filled
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.procedures import satisfy
from lfl.evaluator.values import Described
from lfl.explanations import worded
from lfl.kernel.limits import Unsettled, time_limit
from lfl.kernel.typed.terms import TRUE, Term, number
from lfl.kernel.typed.types import INT, REAL
from lfl.logic import formulas as f
from lfl.logic.terms import quantified, variables_of

_SECONDS_FOR_A_WARNING = 1
_OBVIOUS = ("vacuous", "order", "value", "element")  # kinds of note that one case of many need not give


def _is_impossible(ev: ClaimEvaluator, condition: Term) -> bool:
    """This only adds a warning, so doubt counts as no. A few plain values spare most conditions the solver."""
    variables = variables_of(condition)
    if all(each.type in (INT, REAL) for each in variables):
        for start, step in ((0, 0), (1, 0), (1, 1)):
            if f.instantiate(condition, {each: number(start + step * i) for i, each in enumerate(variables)}) is TRUE:
                return False
    try:
        with time_limit(_SECONDS_FOR_A_WARNING):
            return satisfy(ev, condition) is None
    except Unsettled:
        return False


def empty_class(ev: ClaimEvaluator, family: Term, conditions: Sequence[Term]) -> Iterator[Note]:
    if all(_is_impossible(ev, each) for each in conditions):
        yield note("vacuous", "{family} is empty, as no parameters meet its conditions", family=family)


def _is_vacuous(ev: ClaimEvaluator, formula: Term) -> bool:
    """Whether nothing is in the domain and meets the premise."""
    (binders, body), flattener = quantified(formula), Flattener(ev)
    premise = body.args[0] if body.op == "implies" and formula.op == "forall" else TRUE

    def met(each: Alternative) -> Term:
        return f.all_of([each.condition, *flattener.guarded_formula(filled(binders, premise, each.element.args))])

    try:
        return all(_is_impossible(ev, met(each)) for each in bound_values(flattener, binders))
    except Unsettled:
        return False


def general(ev: ClaimEvaluator, claim: Term, formula: Term) -> Iterator[Note]:
    """A decision procedure found that the formula, which spells the claim out, holds or fails for all values."""
    vacuous, (left, right) = _is_vacuous(ev, formula), claim.args
    kind = "vacuous" if vacuous else "general"
    if claim.op == "subset":
        noun = "member" if left.type.is_class else "element"
        template = "this holds only because {left} is empty" if vacuous else f"every {noun} of {{left}} is in {{right}}"
        yield note(kind, template, left=left, right=right)
    elif claim.op == "in":
        template = "{right} has no member" if vacuous else "{left} differs from every member of {right}"
        yield note(kind, template, left=left, right=right)
    else:
        if claim.op == "forall":
            unmet = "this holds only because nothing in the domain meets the premise"
            template = unmet if vacuous else "holds for all {names}"
        else:
            template = "the domain is empty" if vacuous else "holds for no {names}"
        yield note(kind, template, names=", ".join(each.data for each, _ in quantified(formula)[0]))


def all_cases(
    ev: ClaimEvaluator, formula: Term, cases: Iterable[Env], count: int, first: Sequence[tuple[Env, Sequence[Note]]]
) -> Iterator[Note]:
    """No listed case is a witness or a counterexample. `first` has the first few, each with its own notes."""
    binders, body = quantified(formula)
    if count == 0:
        yield note("vacuous", "the domain is empty, and nothing else was checked")
    elif formula.op == "forall" and body.op == "implies" and _never_holds(ev, body.args[0], cases):
        yield note("vacuous", "this holds only because no case meets the premise")
    else:
        verb = "fails" if formula.op == "exists" else "holds"
        template = f"{verb} in the one case" if count == 1 else f"{verb} in each of the {{count}} cases"
        yield note("cases", template, count=count)
        for case, notes in first if count == len(first) else ():
            where = assignment_note(True, [(each.data, case[each]) for each, _ in binders]).values["at"]
            told = (each for each in worded(ev, notes) if each.kind not in _OBVIOUS)
            yield from (note("case", "{at}: {why}", at=where, why=each) for each in told)


def _never_holds(ev: ClaimEvaluator, premise: Term, cases: Iterable[Env]) -> bool:
    try:
        return not any(ev.holds(premise, case) for case in cases)
    except Unsettled:
        return False


def element(ev: ClaimEvaluator, holds: bool, element: Any, collection: Any, why: Sequence[Note]) -> Iterator[Note]:
    template, condition = "{element} is in {set}" if holds else "{element} is not in {set}", None
    if isinstance(collection, Described) and collection.op == "comprehension":
        case = bound_case(collection.term, element)
        if case is not None and ev.contains(ev.value(collection.term.args[0]), element):
            template += ", as {condition} is " + ("true" if holds else "false")
            condition = ev.close(collection.term.args[1].args[-1], case)
    yield note("element", template, element=element, set=ev.term_of(collection), condition=condition)
    yield from (each for each in worded(ev, why) if each.kind != "element")


def equal_sets(ev: ClaimEvaluator, both_ways: Sequence[Note]) -> Iterator[Note]:
    said = [each for each in worded(ev, both_ways) if each.kind != "vacuous"]
    yield from said or [note("equal", "both sets are empty")]
