"""Rules about points that are given: that they are shattered, how many labellings they get, or which they miss."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from lfl.classes.features import own_features
from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import Finding, Note, Rejected, evidence, note, require
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.shapes import evaluated
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Listed
from lfl.kernel.limits import NoValue, OutOfTime, Unsettled
from lfl.kernel.typed.terms import TRUE, Term, make, variable
from lfl.kernel.typed.types import STRING
from lfl.logic import formulas as f
from lfl.logic.terms import for_some
from lfl.properties.dimension.evaluation.arrays import evaluable, membership, satisfied
from lfl.properties.dimension.evaluation.definition import Labelling
from lfl.properties.dimension.evaluation.described import credit, described, flat_values
from lfl.properties.dimension.evaluation.labelling import all_labellings
from lfl.properties.dimension.evaluation.languages import features_of
from lfl.properties.dimension.evaluation.traces import giver, labelling_count, written_points

HANDLERS = Handlers()

_FEW_POINTS = 8

Members = Mapping[Labelling, Callable[[], Any]]


def point_count(question: Question) -> int:
    return whole(question.args[1], "the number of points", 0)


def _shattered(cls: Term | None, points: Sequence[Any], members: Members, is_bound: bool = False) -> Note:
    return evidence("dimension.points.shattered", cls=cls, points=points, members=members, is_bound=is_bound)


def _omitted(points: Sequence[Any], labelling: Labelling, collection: Any = None) -> Note:
    return evidence("dimension.points.omitted", points=points, labelling=labelling, collection=collection)


def shattering(ev: Evaluator, collection: Any, points: Sequence[Any]) -> Members | Labelling:
    """A member for every labelling, or a labelling that no member gives."""
    give = giver(ev, collection, points)
    features = features_of(collection)
    if features and len(points) > _FEW_POINTS and give((True,) * len(points)):
        owned = own_features({point: features(point) for point in points})
        return next((tuple(other != point for other in points) for point in points if not owned[point]), {})
    members = {}
    for labelling in all_labellings(len(points)):
        if (member := give(labelling)) is None:
            return labelling
        members[labelling] = member
    return members


@HANDLERS.operation("shatters", frozenset | Listed, object)
def _listed_class_shatters(ev: Evaluator, collection: Any, chosen: Any) -> Any:
    points = written_points(ev, chosen)
    if points is None:
        return NotImplemented
    found = shattering(ev, collection, points)
    if isinstance(found, tuple):
        return Finding(False, (_omitted(points, found),))
    return Finding(True, (_shattered(None, points, found),))


def _counted(question: Question, points: Sequence[Any], count: int) -> Bounds:
    require(len(points) <= point_count(question), "there are more than {m} points", m=question.args[1])
    return Bounds(count, notes=(evidence("dimension.points.labelled", points=points, count=count),))


def _conclusion(ev: Evaluator, question: Question, points: Sequence[Any], members: Members) -> Any:
    """What follows from the points' being shattered."""
    notes = (_shattered(question.term.args[0], points, members, question.op != "shatters"),)
    if question.op != "shatters":
        return Bounds(len(points), notes=notes)
    asked = written_points(ev, question.args[1])
    require(asked is not None and set(asked) <= set(points), "the claim is about other points than the proof")
    return Finding(True, notes)


@HANDLERS.proof_rule("points")
def by_points(ev: Evaluator, question: Question, chosen: Any) -> Any:
    collection = question.args[0]
    points = written_points(ev, chosen)
    if points is None:
        return NotImplemented
    if question.op == "growth":
        return _counted(question, points, labelling_count(ev, collection, points))
    wanted = min((cut for cut, expected in question.cuts.items() if expected), default=0)
    require(len(points) >= wanted, "the set has too few points for the claim: only {count}", count=len(points))
    try:
        found = shattering(ev, collection, points)
    except Unsettled as error:
        if isinstance(error, NoValue | OutOfTime) or question.op != "vc" or question.hints[0].type.element != STRING:
            raise
        return NotImplemented  # the tactic may know a theorem on this class of languages
    if isinstance(found, tuple):
        raise Rejected(note("rejection", "the points are not shattered"), _omitted(points, found))
    return _conclusion(ev, question, points, found)


@HANDLERS.proof_rule("parameters")
def by_parameters(ev: Evaluator, question: Question, chosen: Any, given: Sequence[Any]) -> Any:
    shape, points = described(ev, question.args[0]), written_points(ev, chosen)
    definition, pattern = shape.definition, shape.pattern
    variables = (*definition.point, *definition.parameters)
    if points is None or not evaluable(definition.valid, definition.holds, *variables):
        return NotImplemented
    placed = shape.placed(points)
    require(len(placed) == len(points), "one of the points is in no member")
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
        raise Rejected(evidence("dimension.points.unlisted", points=points, members=members))
    return _conclusion(ev, question, points, members)


@HANDLERS.proof_rule("omitted")
def by_omitted(ev: Evaluator, question: Question, part: Any) -> Any:
    points, inside = written_points(ev, question.args[1]), written_points(ev, part)
    if points is None or inside is None:
        return NotImplemented
    require(set(inside) <= set(points), "the subset has a point that the set lacks")
    labelling = tuple(point in inside for point in points)
    if (member := giver(ev, question.args[0], points)(labelling)) is not None:
        raise Rejected(note("rejection", "the member {member} holds just these points", member=member()))
    return Finding(False, (_omitted(points, labelling, question.args[0]),))


@HANDLERS.operation("flatten")
def _shatters_any_points(ev: Evaluator, flattener: Flattener, term: Term, args: Sequence[Term]) -> Any:
    """`shatters(C, {x, y})` with variables: each choice of the listed points, which may coincide, is cut out."""
    if term.op != "shatters" or args[0].free or args[1].op != "set" or len(args[1].args) > _FEW_POINTS:
        return NotImplemented
    cls, points = args[0], [evaluated(flattener, each) for each in args[1].args]
    require_defined_sets(ev, ev.value(cls))
    member, cases = variable("M", cls.type.element), []
    for labelling in all_labellings(len(points)):
        chosen = make("set", *compress(points, labelling), type=args[1].type)
        agree = (make("iff", make("in", each, member), make("in", each, chosen)) for each in points)
        cases.append(flattener.flat(for_some([(member, cls)], make("and", TRUE, *agree))))
    return f.all_of(cases)
