"""Rules that bound the VC dimension from above, over all points of the domain."""

from collections.abc import Callable, Sequence
from typing import Any

from lfl.classes import features
from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import Rejected, evidence, note, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.types import INT, REAL
from lfl.logic.solver import Solver, solver_name
from lfl.properties.dimension.evaluation import structure
from lfl.properties.dimension.evaluation.definition import Definition, Labelling
from lfl.properties.dimension.evaluation.described import DescribedClass, credit, described
from lfl.properties.dimension.evaluation.languages import features_of
from lfl.properties.dimension.evaluation.orientations import Orientations, half_planes
from lfl.properties.dimension.evaluation.placements import GroupedPlacement, MonotonePlacement, Placement

HANDLERS = Handlers()

_MAX_BITS = 100_000


def at_most(bound: int, reason: str, /, **values: Any) -> Bounds:
    return Bounds(high=bound, notes=(note("upper", "at most {bound}: " + reason, bound=bound, **values),))


def _add_handler(name: str, method: Callable[[Definition], Bounds | None], basis: str) -> None:
    @HANDLERS.proof_rule(name, basis=basis)
    def by_structure(ev: Evaluator, question: Question) -> Any:
        if isinstance(question.args[0], Family):
            return NotImplemented
        definition = described(ev, question.args[0]).definition
        bound = method(definition)
        require(bound is not None, "the class's formula was not found to have the form that `{rule}` needs", rule=name)
        credit(ev, definition)
        return bound


for _name, _method in structure.METHODS.items():
    _add_handler(_name, *_method)


@HANDLERS.proof_rule("descriptions", basis="counting")
def by_automata(ev: Evaluator, question: Question) -> Any:
    """A complete automaton with n states is a target for each state and symbol, and a set of final states."""
    family = question.args[0]
    if not isinstance(family, Family) or not family.is_finite:
        return NotImplemented
    states = family.sizes[0] if family.name == "DFA" else None
    if states is None or states * len(family.alphabet) > _MAX_BITS:
        return Bounds(notes=(note("upper", "finite, as the class has finitely many members"),), finite=True)
    bound = (states ** (states * len(family.alphabet)) << states).bit_length() - 1
    return at_most(bound, "there are fewer than 2^{more} automata of that size", more=bound + 1)


def _length(labellings: Sequence[Labelling]) -> int:
    require(len(set(map(len, labellings))) == 1, "the labellings differ in length")
    return len(labellings[0])


def _missed(bound: int, how: str, labellings: Sequence[Labelling], **facts: Any) -> Bounds:
    return Bounds(high=bound, notes=(evidence(f"dimension.missed.{how}", bound=bound, labellings=labellings, **facts),))


def _require_no_placement(
    ev: Evaluator, shape: DescribedClass, placement: Placement, labellings: Sequence[Labelling]
) -> None:
    model = placement.definition.decider(placement.placed(), *map(placement.gets, dict.fromkeys(labellings))).solve()
    credit(ev, placement.definition)
    if model is not None:
        points, members = placement.points, [placement.members[labelling] for labelling in labellings]
        raise Rejected(evidence("dimension.missed.given", shape=shape, model=model, points=points, members=members))


@HANDLERS.proof_rule("missing")
def by_missing(ev: Evaluator, question: Question, *labellings: Labelling) -> Bounds:
    shape, size = described(ev, question.args[0]), _length(labellings)
    _require_no_placement(ev, shape, Placement(shape.definition, size), labellings)
    return _missed(size - 1, "in_order", labellings, ordered=shape.definition.arithmetic)


@HANDLERS.proof_rule("grouped", basis="sorting points by conditions")
def by_grouped(ev: Evaluator, question: Question, inside: bool, *labellings: Labelling) -> Bounds:
    shape, size = described(ev, question.args[0]), _length(labellings)
    definition = shape.definition if inside else shape.definition.complement()
    _require_no_placement(ev, shape, GroupedPlacement(definition, size), labellings)
    return _missed(size - 1, "grouped", labellings, inside=inside)


@HANDLERS.proof_rule("monotone", basis="the theorem of Erdős and Szekeres")
def by_monotone(ev: Evaluator, question: Question, *labellings: Labelling) -> Bounds:
    shape, size = described(ev, question.args[0]), _length(labellings)
    require([each.type in (INT, REAL) for each in shape.definition.point] == [True] * 2, "a point is not two numbers")
    _require_no_placement(ev, shape, MonotonePlacement(shape.definition, size), labellings)
    return _missed((size - 1) ** 2, "monotone", labellings)


@HANDLERS.proof_rule("orientations", basis="Radon's theorem")
def by_orientations(ev: Evaluator, question: Question, *labellings: Labelling) -> Bounds:
    size, planes = _length(labellings), half_planes(described(ev, question.args[0]).definition)
    if planes is None:
        raise Rejected(note("rejection", "membership is not a Boolean combination of half-planes"))
    turns = Orientations(*planes, size)
    model = Solver(turns.placed(), *map(turns.gets, labellings), propositional=True).solve()
    require(model is None, "the way that triples of points turn does not rule these labellings out")
    ev.rely(solver_name())
    return _missed(size - 1, "turning", labellings)


@HANDLERS.proof_rule("features", basis="own features")
def by_features(ev: Evaluator, question: Question) -> Bounds:
    """See `lfl.classes.features` for the two theorems."""
    family: Family = question.args[0]
    require(features_of(family) is not None, "the class is not SL[k], SP[k] or Precedence")
    width, symbols = (family.sizes or (2,))[0] or 0, len(family.alphabet)
    if width * symbols.bit_length() > _MAX_BITS:
        raise TooLarge(f"the dimension of {family} has too many digits")
    value = (features.local_dimension if family.name == "SL" else features.piecewise_dimension)(symbols, width)
    return Bounds(value, value, (evidence("dimension.strings.own_features", family=family, width=width, value=value),))
