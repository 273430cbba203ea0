"""Rules about points that are given: that they are shattered, how many labellings they get, or which they miss."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from lfl.classes.features import own_features
from lfl.kernel import procedures
from lfl.kernel.core.arithmetic import whole
from lfl.kernel.core.sets import is_part
from lfl.kernel.dimension.arrays import evaluable, membership, satisfied
from lfl.kernel.dimension.definition import Labelling
from lfl.kernel.dimension.described import credit, described, flat_values
from lfl.kernel.dimension.labelling import all_labellings, in_universe
from lfl.kernel.dimension.languages import features_of
from lfl.kernel.dimension.structure import counted
from lfl.kernel.dimension.traces import given_labellings, giver, written_points
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Finding, Note, Rejected, note, require
from lfl.kernel.registry import operation, proof_rule
from lfl.kernel.values import Function, Listed, finite_set
from lfl.logic.limits import check_deadline
from lfl.logic.terms import NAT, TRUE, Term, function, make, variable
from lfl.logic.types import BOOL, NAT_SET, NUMBER, set_of, vector_of

MOST_LISTED = 8  # points for whose every labelling the evidence names a member
MOST_SHOWN = 24


Members = Mapping[Labelling, Callable[[], Any]]


def point_count(question: Question) -> int:
    return whole(question.args[1], "the number of points", 0)


def shattered_note(cls: Term | None, points: Sequence[Any], members: Members, lead: str = "") -> Note:
    if not points:
        return note("shattered", lead + "the class has a member, {member}", member=members[()](), points=[], cls=cls)
    listed = sorted(members, reverse=True) if len(points) <= MOST_LISTED else []
    template = "shatters {points}" if len(points) <= MOST_SHOWN else "shatters {first} and {more} more"
    return note(
        "shattered",
        lead + template,
        points=list(points),
        members=[(labelling, members[labelling]()) for labelling in listed],
        cls=cls,
        **({} if len(points) <= MOST_SHOWN else {"first": list(points[:MOST_SHOWN]), "more": len(points) - MOST_SHOWN}),
    )


def omission_note(points: Sequence[Any], labelling: Labelling) -> Note:
    inside = list(compress(points, labelling))
    outside = [point for point, label in zip(points, labelling, strict=True) if not label]
    template = {
        (True, True): "no member holds {inside} and leaves out {outside}",
        (True, False): "no member holds " + ("all of " if len(inside) > 1 else "") + "{inside}",
        (False, True): "no member leaves out " + ("all of " if len(outside) > 1 else "") + "{outside}",
        (False, False): "the class has no member",
    }[bool(inside), bool(outside)]
    return note("omitted", template, inside=inside, outside=outside, points=list(points), labelling=list(labelling))


def shattering(ev: Evaluator, collection: Any, points: Sequence[Any]) -> Members | Labelling:
    """A member for every labelling, or a labelling that no member gives."""
    give = giver(ev, collection, points)
    features = features_of(collection)
    if features and len(points) > MOST_LISTED and give((True,) * len(points)):
        owned = own_features({point: features(point) for point in points})
        return next((tuple(other != point for other in points) for point in points if not owned[point]), {})
    members = {}
    for labelling in all_labellings(len(points)):
        check_deadline()
        if (member := give(labelling)) is None:
            return labelling
        members[labelling] = member
    return members


@operation("shatters", frozenset | Listed, object)
def _listed_class_shatters(ev: Evaluator, collection: Any, chosen: Any) -> Any:
    points = written_points(ev, chosen)
    if points is None:
        return NotImplemented
    found = shattering(ev, collection, points)
    if isinstance(found, tuple):
        return Finding(False, (omission_note(points, found),))
    return Finding(True, (shattered_note(None, points, found),))


def _counted(question: Question, points: Sequence[Any], count: int) -> Bounds:
    require(len(points) <= point_count(question), "there are more than {m} points", m=question.args[1])
    reason = "the labellings of {points}" if points else "the class has a member" if count else "no member is needed"
    return Bounds(count, notes=(note("labellings", "at least {count}: " + reason, count=count, points=list(points)),))


def _require_asked(ev: Evaluator, question: Question, points: Sequence[Any]) -> None:
    asked = written_points(ev, question.args[1])
    require(asked is not None and set(asked) <= set(points), "the claim is about other points than the proof")


def _conclusion(ev: Evaluator, question: Question, points: Sequence[Any], members: Members) -> Finding | Bounds:
    """What follows from the points' being shattered."""
    cls = question.term.args[0]
    if question.op == "shatters":
        _require_asked(ev, question, points)
        return Finding(True, (shattered_note(cls, points, members),))
    return Bounds(len(points), notes=(shattered_note(cls, points, members, f"at least {len(points)}: "),))


@proof_rule("points")
def by_points(ev: Evaluator, question: Question, chosen: Any) -> Any:
    collection = question.args[0]
    points = written_points(ev, chosen)
    if points is None:
        return _infinitely_many(ev, question)
    if question.op == "growth":
        return _counted(question, points, sum(1 for _ in given_labellings(ev, collection, points)))
    wanted = min((cut for cut, expected in question.cuts.items() if expected), default=0)
    require(
        len(points) >= wanted, "the set has only {count}, too few for the claim", count=counted(len(points), "point")
    )
    found = shattering(ev, collection, points)
    if isinstance(found, tuple):
        raise Rejected(note("rejection", "the points are not shattered"), omission_note(points, found))
    return _conclusion(ev, question, points, found)


def _infinitely_many(ev: Evaluator, question: Question) -> Any:
    """An unbounded set of natural numbers, of which every finite part is shattered."""
    cls, chosen = question.term.args[0], question.hints[0]
    if question.op not in ("vc", "littlestone") or chosen.type.element != NUMBER:
        return NotImplemented
    if not ev.holds(make("subset", chosen, NAT)):
        return NotImplemented
    require_defined_class(ev, question)
    x, n = variable("x", NUMBER), variable("n", NUMBER)
    unbounded = every(NAT, n, make("exists", chosen, function([x], make(">", x, n))))
    require(ev.judge(unbounded), "the set of points is finite, and too large to list")
    part, inside, member = variable("S", NAT_SET), variable("T", NAT_SET), variable("M", NAT_SET)
    sets = make("NatSet", type=set_of(NAT_SET))
    cuts = make(
        "exists", cls, function([member], every(part, x, make("iff", make("in", x, member), make("in", x, inside))))
    )
    premise = make("and", make("subset", part, chosen), make("subset", inside, part))
    shattered = every(sets, part, every(sets, inside, make("implies", premise, cuts)))
    require(ev.judge(shattered), "no member cuts T out of the finite part S of the points")
    return Bounds(math.inf, notes=(note("infinite", "shatters every finite subset of {points}", points=chosen),))


def every(domain: Term, bound: Term, body: Term) -> Term:
    return make("forall", domain, function([bound], body))


@proof_rule("parameters")
def by_parameters(ev: Evaluator, question: Question, chosen: Any, given: Sequence[Any]) -> Any:
    shape, points = described(ev, question.args[0]), written_points(ev, chosen)
    definition, pattern = shape.definition, shape.pattern
    variables = (*definition.point, *definition.parameters)
    if points is None or pattern is None or not evaluable(definition.valid, definition.holds, *variables):
        return NotImplemented
    placed = [values for point in points if (values := shape.values(point)) is not None]
    require(len(placed) == len(points) and all(in_universe(definition, placed)), "one of the points is in no member")
    rows = []
    for parameters in given:
        row = flat_values(pattern, (parameters,) if len(pattern) == 1 else parameters)
        require(row is not None, "{parameters} are not parameters of the class", parameters=parameters)
        rows.append(row or ())
    for parameters, valid in zip(given, satisfied(definition.valid, definition.parameters, rows).tolist(), strict=True):
        require(valid, "{parameters} are not parameters of a member", parameters=parameters)
    labellings = map(tuple, membership(definition, rows, placed).tolist())
    members = {labelling: partial(shape.member, row) for labelling, row in zip(labellings, rows, strict=True)}
    if not evaluable(definition.universe):
        credit(ev, definition)
    if question.op == "growth":
        return _counted(question, points, len(members))
    if len(members) < 1 << len(points):
        lacking = next(each for each in all_labellings(len(points)) if each not in members)
        raise Rejected(
            note("rejection", "no listed member holds just {inside}", inside=finite_set(compress(points, lacking)))
        )
    return _conclusion(ev, question, points, members)


@proof_rule("members")
def by_members(ev: Evaluator, question: Question, given: Sequence[Any], chosen: Function) -> Any:
    """The member for a labelling y holds the i-th point exactly when y[i]. One formula says so for every y."""
    cls, points = question.term.args[0], list(given)
    labels = [variable(f"y{place}", BOOL) for place in range(1, len(points) + 1)]
    member = chosen.at(make("tuple", *labels, type=vector_of(BOOL)))
    written = [ev.term_of(point, cls.type.element.element) for point in points]
    tests = [make("iff", make("in", point, member), label) for point, label in zip(written, labels, strict=True)]
    require(bool(points), "the proof lists no point")
    formula = make("and", *tests, membership_of(ev, member, question))
    for label in reversed(labels):
        formula = every(make("Bool", type=set_of(BOOL)), label, formula)
    failure = procedures.counterexample(ev, formula)
    require(failure is None, "the member for y = {labelling} does not give that labelling", labelling=failure)
    if question.op == "shatters":
        _require_asked(ev, question, points)
    lead = "" if question.op == "shatters" else f"at least {len(points)}: "
    notes = (
        shattered_note(cls, points, {}, lead),
        note("members", "with a member for each labelling y: {members}", members=chosen),
    )
    return Finding(True, notes) if question.op == "shatters" else Bounds(len(points), notes=notes)


def require_defined_class(ev: Evaluator, question: Question) -> None:
    """The members that a proof does not name need a value too."""
    from lfl.kernel.definedness import require_defined_sets

    require_defined_sets(ev, question.args[0])


def membership_of(ev: Evaluator, member: Term, question: Question) -> Term:
    """That a term is a member of the question's class. `C(p)` is one wherever it has a value."""
    require_defined_class(ev, question)
    if member.op == "member" and not member.args[0].free and is_part(ev.value(member.args[0]), question.args[0]):
        return TRUE
    return make("in", member, question.term.args[0])


@proof_rule("omitted")
def by_omitted(ev: Evaluator, question: Question, part: Any) -> Any:
    points, inside = written_points(ev, question.args[1]), written_points(ev, part)
    if points is None or inside is None:
        return NotImplemented
    require(set(inside) <= set(points), "the subset has a point that the set lacks")
    labelling = tuple(point in inside for point in points)
    give = giver(ev, question.args[0], points)
    if (member := give(labelling)) is not None:
        raise Rejected(note("rejection", "the member {member} holds just these points", member=member()))
    enough = len(points)
    if enough > MOST_LISTED:
        enough = bisect_left(range(len(points)), True, key=lambda length: give(labelling[:length]) is None)
    return Finding(False, (omission_note(points[:enough], labelling[:enough]),))
