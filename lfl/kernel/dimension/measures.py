"""Rules for growth, size and the online and teaching dimensions of infinite classes, and those that relate measures."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from lfl.classes.shattering import sauer
from lfl.kernel.dimension import structure
from lfl.kernel.dimension.definition import Definition
from lfl.kernel.dimension.described import credit, described
from lfl.kernel.dimension.labelling import truth_patterns
from lfl.kernel.dimension.lower import MOST_SHOWN, every, membership_of, point_count, require_defined_class
from lfl.kernel.dimension.placements import Placement
from lfl.kernel.dimension.upper import at_most
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Note, Rejected, note, require
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Function
from lfl.logic import formulas as f
from lfl.logic.limits import TooLarge
from lfl.logic.terms import NAT, TRUE, Term, function, make, number, variable
from lfl.logic.types import NUMBER, join

MAX_POINTS = 100_000
MAX_UNFOLDED = 8


def _few_points(question: Question) -> int:
    if point_count(question) > MAX_POINTS:
        raise TooLarge(f"the growth function is worked out for at most {MAX_POINTS:,} points")
    return point_count(question)


@proof_rule("halving")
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
    dimension = "{least}" if known.low == known.high else "between {least} and {most}"
    extent = "at least {low}" if high == math.inf else "exactly {low}" if low == high else "from {low} to {high}"
    template = f"{extent}: the VC dimension is {dimension} (Sauer's lemma)"
    reason = note("sauer", template, low=low, high=high, least=known.low, most=known.high)
    return Bounds(low, high, (reason, *known.notes))


@proof_rule("cover", basis="Cover's theorem")
def by_cover(ev: Evaluator, question: Question) -> Bounds:
    bound = structure.most_labellings(described(ev, question.args[0]).definition, _few_points(question))
    if bound is None:
        raise Rejected(note("rejection", "membership is not one inequality, or there are no points"))
    return at_most(bound, "membership is the sign of one linear combination (Cover's theorem)")


@proof_rule("placements")
def by_placements(ev: Evaluator, question: Question) -> Bounds:
    """Further points take no labelling away, so it is enough to count for exactly m, if there are so many."""
    definition, size = described(ev, question.args[0]).definition, _few_points(question)
    placement = Placement(definition, size)
    solver = definition.decider(placement.placed())
    require(solver.solve() is not None, "the domain has fewer than {m} points", m=size)
    solver.add(definition.valid)
    tests = [definition.at(definition.holds, point) for point in placement.points]
    count = sum(1 for _ in truth_patterns(solver, tests))
    credit(ev, definition)
    return at_most(count, "wherever {m} points lie, in order they can get no other labellings than these many", m=size)


def _many_labellings(definition: Definition, least: int, size: int) -> tuple[Term, list[Sequence[Term]]]:
    """A labelling counts when its own parameters give it."""
    placement = Placement(definition, size)
    given = [f.ite(placement.gets(labelling), f.ONE, f.ZERO) for labelling in product((False, True), repeat=size)]
    return f.all_of([placement.placed(), f.at_most(number(least), f.add(*given))]), list(placement.points)


def _deep_tree(definition: Definition, depth: int) -> tuple[Term, list[Sequence[Term]]]:
    points = {path: definition.new_point() for length in range(depth) for path in product((False, True), repeat=length)}
    leaves = (
        definition.labels([points[path[:length]] for length in range(depth)], path, definition.new_member())
        for path in product((False, True), repeat=depth)
    )
    return f.all_of([*(definition.at(definition.universe, each) for each in points.values()), *leaves]), list(
        points.values()
    )


def _hard_member(definition: Definition, least: int) -> tuple[Term, list[Sequence[Term]]]:
    """Some member agrees with a different one on any `least - 1` points."""

    def rival(points: Sequence[Sequence[Term]]) -> Term:
        other, apart = definition.new_member(), definition.new_point()
        same = [
            f.iff(definition.at(definition.holds, x), definition.at(definition.holds, x, other))
            for x in (*points, apart)
        ]
        parts = [definition.at(definition.valid, member=other), definition.at(definition.universe, apart), *same[:-1]]
        return f.exists([*other, *apart], f.all_of([*parts, f.not_(same[-1])]))

    points = [definition.new_point() for _ in range(least - 1)]
    inside = f.all_of(definition.at(definition.universe, point) for point in points)
    fooled = f.forall([each for point in points for each in point], f.implies(inside, rival(points)))
    return f.all_of([definition.valid, rival([]), fooled]), []


@proof_rule("unfolding")
def by_unfolding(ev: Evaluator, question: Question) -> Bounds:
    """Each number that the lemma compares the measure with gives a formula that has a model just if it is reached."""
    shape = described(ev, question.args[0])
    definition, low, high = shape.definition, -math.inf, math.inf
    notes: list[Note] = []
    builders: dict[str, Callable[..., tuple[Term, list[Sequence[Term]]]]] = {
        "growth": lambda cut: _many_labellings(definition, cut, point_count(question)),
        "littlestone": lambda cut: _deep_tree(definition, cut),
        "teaching": lambda cut: _hard_member(definition, cut),
    }
    if question.op == "growth":
        enough = definition.decider(Placement(definition, min(point_count(question), MAX_UNFOLDED)).placed()).solve()
        require(enough is not None, "the domain has fewer than {m} points", m=question.args[1])
    for cut in sorted(each for each in question.cuts if -1 < each < math.inf):
        if (point_count(question) if question.op == "growth" else cut) > MAX_UNFOLDED:
            raise TooLarge(f"a definition is written out only for numbers up to {MAX_UNFOLDED}")
        formula, points = (TRUE, []) if cut == 0 and question.op == "teaching" else builders[question.op](cut)
        model = definition.decider(formula).solve()
        if model is None:
            high = cut - 1
            notes += at_most(high, _UNREACHED[question.op], cut=cut).notes
            break
        low = cut
        shown = [shape.point(tuple(model[each] for each in point)) for point in points[:MOST_SHOWN]]
        member = (
            shape.member(tuple(model[each] for each in definition.parameters))
            if question.op == "teaching" and cut
            else None
        )
        reason = (
            _REACHED[question.op]
            if cut
            else "there is nothing to show"
            if question.op != "littlestone"
            else "the class has a member"
        )
        notes = [note("lower", "at least {cut}: " + reason, cut=cut, points=shown, member=member)]
    credit(ev, definition)
    return Bounds(low, high, tuple(notes))


_REACHED = {
    "growth": "the labellings of {points}",
    "littlestone": "every path has a member in the tree of questions that starts, level by level, {points}",
    "teaching": "fewer examples do not tell {member} from all other members",
}
_UNREACHED = {
    "growth": "no points get {cut} labellings",
    "littlestone": "no tree of questions of depth {cut} has a member on every path",
    "teaching": "so many examples tell each member from all others",
}


def _sequence_of_members(ev: Evaluator, question: Question, members: Function) -> None:
    n = variable("n", NUMBER)
    if (belongs := membership_of(ev, members.at(n), question)) is not TRUE:
        require(ev.judge(every(NAT, n, belongs)), "M(n) is not always a member")


def _infinite(points: Function, members: Function, template: str) -> Bounds:
    n = variable("n", NUMBER)
    return Bounds(
        math.inf,
        notes=(
            note("infinite", "with x(n) = {x} and M(n) = {member}, " + template, x=points.at(n), member=members.at(n)),
        ),
    )


@proof_rule("ladder")
def by_ladder(ev: Evaluator, question: Question, points: Function, members: Function) -> Bounds:
    """Binary search among the first 2^d members forces d mistakes, for every d."""
    _sequence_of_members(ev, question, members)
    i, j = variable("i", NUMBER), variable("j", NUMBER)
    steps = make("iff", make("in", points.at(i), members.at(j)), make("<", i, j))
    require(ev.judge(every(NAT, i, every(NAT, j, steps))), "x(i) is not in M(j) exactly when i < j")
    return _infinite(points, members, "x(i) is in M(j) exactly when i < j, so any number of mistakes can be forced")


@proof_rule("distinct")
def by_distinct(ev: Evaluator, question: Question, points: Function, members: Function) -> Any:
    cls = question.term.args[0].type
    if not cls.is_class:
        return NotImplemented
    require(join(points.term.args[-1].type, cls.element.element) is not None, "x(n) is not a point of the class's kind")
    _sequence_of_members(ev, question, members)
    i, j = variable("i", NUMBER), variable("j", NUMBER)
    agree = make("iff", *(make("in", points.at(i), members.at(each)) for each in (i, j)))
    apart = every(NAT, i, every(NAT, j, make("implies", make("<", i, j), make("not", agree))))
    require(ev.judge(apart), "x(i) does not tell M(i) from every later member")
    return _infinite(points, members, "x(i) tells M(i) from every later member")


@proof_rule("approached")
def by_approached(ev: Evaluator, question: Question, member: Any, indices: Any, rivals: Function) -> Bounds:
    """Other members come to agree with M on each point for good, so on any finitely many points at once."""
    limit, domain = question.hints[:2]
    start, later, first = (variable(name, NUMBER) for name in ("s", "t", "u"))
    x = variable("x", question.term.args[0].type.element.element)
    require(ev.contains(question.args[0], member), "{member} is not a member", member=limit)
    require(ev.judge(make("exists", domain, function([start], TRUE))), "there is no index")
    other = make("and", membership_of(ev, rivals.at(later), question), make("not", make("==", rivals.at(later), limit)))
    require(ev.judge(every(domain, later, other)), "N(t) is not always a member other than {member}", member=limit)
    agree = make("iff", make("in", x, rivals.at(later)), make("in", x, limit))
    settles = make(
        "exists", domain, function([start], every(domain, later, make("implies", make(">=", later, start), agree)))
    )
    for formula in (every(limit, x, settles), every(domain, first, every(rivals.at(first), x, settles))):
        require(ev.judge(formula), "N(t) does not come to agree with {member} on every point", member=limit)
    template = "no finite sample tells {member} from every {rival}, for t in {indices}"
    return Bounds(math.inf, notes=(note("infinite", template, member=limit, rival=rivals.at(later), indices=domain),))


def _carried(ev: Evaluator, question: Question, other: Any, smaller: bool) -> Bounds:
    require_defined_class(ev, question)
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
