"""Upper bounds on the growth function, and the rules that carry a bound from one measure or class to another."""

import math
from typing import Any

from lfl.classes.shattering import sauer
from lfl.kernel.dimension.described import credit, described
from lfl.kernel.dimension.labelling import solution, truth_patterns
from lfl.kernel.dimension.lower import point_count
from lfl.kernel.dimension.placements import Placement
from lfl.kernel.dimension.structure import most_labellings
from lfl.kernel.dimension.upper import at_most
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Rejected, evidence, note, require
from lfl.kernel.registry import proof_rule
from lfl.logic.limits import TooLarge

MAX_POINTS = 100_000


def _few_points(question: Question) -> int:
    if point_count(question) > MAX_POINTS:
        raise TooLarge(f"the growth function is worked out for at most {MAX_POINTS:,} points")
    return point_count(question)


@proof_rule("halving", basis="the halving bound")
def by_halving(ev: Evaluator, question: Question) -> Bounds:
    size = ev.measure("size", question.args[0], cuts={math.inf: False})
    require(size.high < math.inf, "no bound on the size of the class is proved")
    bound = int(size.high).bit_length() - 1
    return at_most(bound, "the class has at most {size} members, fewer than 2^{more}", size=size.high, more=bound + 1)


@proof_rule("sauer", basis="Sauer's lemma")
def by_sauer(ev: Evaluator, question: Question) -> Any:
    """Sauer and Shelah (1972): with dimension d, m points get at most C(m, 0) + ... + C(m, d) labellings."""
    if not question.term.args[0].type.is_class:
        return NotImplemented
    known = ev.measure("vc", question.args[0], cuts={-1: True})
    low = min(known.low, _few_points(question)) if question.op == "growth" else known.low
    if question.op != "littlestone" and low < math.inf:
        low = 1 << min(low, MAX_POINTS) if low >= 0 else 0
    high = sauer(_few_points(question), min(known.high, _few_points(question))) if question.op == "growth" else math.inf
    why = evidence("dimension.measures.by_sauer", low=low, high=high, dimension=known, cuts=question.cuts)
    return Bounds(low, high, (why,))


@proof_rule("cover", basis="Cover's theorem")
def by_cover(ev: Evaluator, question: Question) -> Bounds:
    definition = described(ev, question.args[0]).definition
    bound = most_labellings(definition, _few_points(question))
    credit(ev, definition)
    if bound is None:
        raise Rejected(note("rejection", "membership is not one inequality, or there are no points"))
    return at_most(bound, "membership is the sign of one linear combination (Cover's theorem)")


@proof_rule("placements", basis="complete search")
def by_placements(ev: Evaluator, question: Question) -> Bounds:
    """Further points take no labelling away, so it is enough to count for exactly m, if there are so many."""
    definition, size = described(ev, question.args[0]).definition, _few_points(question)
    placement = Placement(definition, size)
    require(solution(definition, placement.placed()) is not None, "the domain has fewer than {m} points", m=size)
    solver = definition.decider(placement.placed(), definition.valid)
    tests = [definition.at(definition.holds, point) for point in placement.points]
    count = sum(1 for _ in truth_patterns(solver, tests))
    credit(ev, definition)
    return at_most(count, "wherever {m} points lie, in order they can get no other labellings than these many", m=size)


def _carried(ev: Evaluator, question: Question, other: Any, smaller: bool) -> Bounds:
    pair = (other, question.args[0]) if smaller else (question.args[0], other)
    require(ev.subset(*pair), "the one class is not part of the other")
    cuts = {cut: smaller for cut, expected in question.cuts.items() if expected == smaller}
    known = ev.measure(question.op, other, *question.args[1:], cuts=cuts)
    notes = (
        note("monotone", "the class includes {other}" if smaller else "the class is part of {other}", other=other),
        *known.notes,
    )
    return Bounds(known.low, notes=notes) if smaller else Bounds(high=known.high, notes=notes, finite=known.finite)


@proof_rule("subclass", basis="monotonicity")
def by_subclass(ev: Evaluator, question: Question, other: Any) -> Bounds:
    return _carried(ev, question, other, smaller=True)


@proof_rule("superclass", basis="monotonicity")
def by_superclass(ev: Evaluator, question: Question, other: Any) -> Bounds:
    return _carried(ev, question, other, smaller=False)
