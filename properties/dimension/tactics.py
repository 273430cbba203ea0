"""The tactics that carry a bound from one measure or class to another."""

import math
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import Open, evidence, note, require
from lfl.evaluator.theorems import Argument, Use
from lfl.kernel.checkers.dimension.searches import sauer as sauer_bound
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, make, number
from lfl.kernel.typed.types import NUMBER
from lfl.properties.dimension.evaluation.measures import few_points
from lfl.properties.dimension.evaluation.upper import at_most

INFINITY = make("inf", type=NUMBER)
_NOT_PART = "the one class is not part of the other"
_MOST_BITS = 100_000


def not_covered(rule: str) -> Unsettled:
    return Unsettled(f"the rule `{rule}` cannot be checked for this kind of class or set")


def _reaches(measure: Term, low: Any) -> Term:
    return make(">=", measure, INFINITY if low == math.inf else number(low))


def _stays_within(measure: Term, high: Any) -> Term:
    return make("<", measure, INFINITY) if high == math.inf else make("<=", measure, number(high))


def _carried(ev: Evaluator, question: Question, other: Any, smaller: bool) -> Argument:
    (own, *rest), (given,) = question.term.args, question.hints
    cuts = {cut: smaller for cut, expected in question.cuts.items() if expected == smaller}
    try:
        known = ev.measure(question.op, other, *question.args[1:], cuts=cuts)
    except Open:
        require(ev.subset(other, question.args[0]) if smaller else ev.subset(question.args[0], other), _NOT_PART)
        raise
    pair = (given, own) if smaller else (own, given)
    uses: list[Use | Term] = []
    measure = make(question.op, given, *rest, type=NUMBER)
    if smaller or known.is_finite:
        uses.append(_reaches(measure, known.low) if smaller else _stays_within(measure, known.high))
    uses.append(Use(f"{question.op}_monotone", (*pair, *rest), (note("rejection", _NOT_PART),)))
    how = note("monotone", "the class includes {other}" if smaller else "the class is part of {other}", other=other)
    return Argument(uses, (how, *known.notes))


def subclass(ev: Evaluator, question: Question, other: Any) -> Argument:
    return _carried(ev, question, other, smaller=True)


def superclass(ev: Evaluator, question: Question, other: Any) -> Argument:
    return _carried(ev, question, other, smaller=False)


def halving(ev: Evaluator, question: Question) -> Argument:
    cls, size = question.term.args[0], ev.measure("size", question.args[0], cuts={math.inf: False}).high
    require(size < math.inf, "no bound on the size of the class is proved")
    bits = int(size).bit_length()
    uses = [Use("halving_bound", (cls, number(bits)))]
    if question.op == "vc":
        uses.append(Use("vc_below_littlestone", (cls,)))
    why = at_most(bits - 1, "the class has at most {size} members, fewer than 2^{more}", size=size, more=bits)
    return Argument(uses, why.notes)


def bounds_from_dimension(question: Question, dimension: Bounds) -> Bounds:
    """What `sauer` shows of the question's measure."""
    low, high = dimension.low, math.inf
    if question.op == "growth":
        size = few_points(question)
        low, high = min(low, size), sauer_bound(size, dimension.high) if dimension.high < size else 1 << size
    if question.op != "littlestone" and low < math.inf:
        low = 1 << min(low, _MOST_BITS) if low >= 0 else 0
    return Bounds(low, high)


def sauer(ev: Evaluator, question: Question) -> Argument:
    cls, *rest = question.term.args
    if not cls.type.is_class:
        raise not_covered("sauer")
    known = ev.measure("vc", question.args[0], cuts={-1: True})
    low, high = bounds_from_dimension(question, known)[:2]
    uses: list[Use | Term] = []
    if question.op == "growth":
        if known.high < few_points(question):
            uses.append(Use("sauer_lemma", (cls, *rest, number(known.high))))
        else:
            uses.append(Use("growth_at_most_all", (cls, *rest)))
    if question.op != "littlestone" and 0 < low < math.inf:
        theorem = "growth_from_vc" if question.op == "growth" else "shattering_needs_members"
        uses.append(Use(theorem, (cls, *rest, number(low.bit_length() - 1))))
    elif question.op != "growth":
        uses += [_reaches(make("vc", cls, type=NUMBER), known.low), Use(f"vc_below_{question.op}", (cls,))]
    why = evidence("dimension.measures.by_sauer", low=low, high=high, dimension=known, cuts=question.cuts)
    return Argument(uses, (why,))
