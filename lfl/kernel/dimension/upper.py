"""Rules that bound the VC dimension from above, over all points of the domain."""

from collections.abc import Sequence
from itertools import islice, product
from typing import Any

from lfl.classes import features
from lfl.classes.families import Family
from lfl.kernel.dimension import structure
from lfl.kernel.dimension.definition import Labelling
from lfl.kernel.dimension.described import DescribedClass, credit, described
from lfl.kernel.dimension.languages import features_of
from lfl.kernel.dimension.orientations import Orientations, half_planes
from lfl.kernel.dimension.placements import GroupedPlacement, Placement
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Rejected, note, require
from lfl.kernel.registry import proof_rule
from lfl.logic.limits import TooLarge
from lfl.logic.solver import Solver, solver_name

_THEOREMS = {
    "rankings": "Riggle's theorem",
    "chains": "nested sets",
    "descriptions": "counting",
    "rank": "Dudley's lemma",
    "polygon": "convexity",
    "subclasses": "Sauer's lemma",
    "comparisons": "Sauer's lemma",
}
_MOST_SPELLED = 4
_MOST_EXAMPLES = 16
_MAX_CONTEXTS = 100_000
_MAX_BITS = 100_000


def at_most(bound: int, reason: str, /, **values: Any) -> Bounds:
    return Bounds(high=bound, notes=(note("upper", "at most {bound}: " + reason, bound=bound, **values),))


def _register(name: str) -> None:
    @proof_rule(name, basis=_THEOREMS[name])
    def by_structure(ev: Evaluator, question: Question) -> Any:
        if isinstance(question.args[0], Family):
            return NotImplemented
        definition = described(ev, question.args[0]).definition
        bound = structure.METHODS[name](definition)
        if bound is None:
            raise Rejected(
                note("rejection", "the class's formula was not found to have the form that `{rule}` needs", rule=name)
            )
        credit(ev, definition)
        return at_most(bound.value, bound.reason)


for _name in structure.METHODS:
    _register(_name)


@proof_rule("descriptions", basis="counting")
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


def _spelled(labellings: Sequence[Labelling]) -> str:
    if len(labellings) > _MOST_SPELLED:
        return f"one of {len(labellings)} labellings"
    signs = ", ".join("".join("+" if label else "-" for label in labelling) for labelling in labellings)
    return f"the labelling {signs}" if len(labellings) == 1 else f"one of the labellings {signs}"


def _require_no_placement(
    ev: Evaluator, shape: DescribedClass, placement: Placement, labellings: Sequence[Labelling]
) -> None:
    model = placement.definition.decider(placement.placed(), *map(placement.gets, dict.fromkeys(labellings))).solve()
    credit(ev, placement.definition)
    if model is not None:
        points = [shape.point(tuple(model[each] for each in point)) for point in placement.points]
        members = [
            shape.member(tuple(model[each] for each in placement.members[labelling])) for labelling in labellings
        ]
        template = (
            "the points {points} get every listed labelling, from {members}" if points else "{members} is a member"
        )
        raise Rejected(note("rejection", template, points=points, members=members))


@proof_rule("missing")
def by_missing(ev: Evaluator, question: Question, *given: Labelling) -> Bounds:
    shape, labellings = described(ev, question.args[0]), [tuple(each) for each in given]
    size = _length(labellings)
    _require_no_placement(ev, shape, Placement(shape.definition, size), labellings)
    if size <= 1:
        return at_most(size - 1, "no point is in one member and not in another" if size else "the class has no member")
    order = ", in order," if shape.definition.arithmetic else ""
    return at_most(
        size - 1, f"any {size} points{order} miss {_spelled(labellings)}", labellings=list(map(list, labellings))
    )


@proof_rule("grouped")
def by_grouped(ev: Evaluator, question: Question, inside: bool, *given: Labelling) -> Bounds:
    shape, labellings = described(ev, question.args[0]), [tuple(each) for each in given]
    size, definition = _length(labellings), shape.definition if inside else shape.definition.complement()
    _require_no_placement(ev, shape, GroupedPlacement(definition, size), labellings)
    shown = [labelling if inside else tuple(not label for label in labelling) for labelling in labellings]
    verb = "left out" if inside else "picked out"
    return at_most(
        size - 1,
        f"if each of {size} points can be {verb} alone, then sorted by the condition that does it "
        f"they miss {_spelled(shown)}",
        labellings=list(map(list, shown)),
    )


@proof_rule("orientations", basis="Radon's theorem")
def by_orientations(ev: Evaluator, question: Question, *given: Labelling) -> Bounds:
    labellings = [tuple(each) for each in given]
    definition = described(ev, question.args[0]).definition
    size, planes = _length(labellings), half_planes(definition)
    if planes is None:
        raise Rejected(note("rejection", "membership is not a Boolean combination of half-planes"))
    turns = Orientations(*planes, size)
    model = Solver(turns.placed(), *map(turns.gets, labellings), propositional=True).solve()
    require(model is None, "the way that triples of points turn does not rule these labellings out")
    ev.rely(solver_name())
    return at_most(
        size - 1,
        f"however the triples among {size} points turn, from left to right they miss {_spelled(labellings)}",
        labellings=list(map(list, labellings)),
    )


@proof_rule("features", basis="own features")
def by_features(ev: Evaluator, question: Question) -> Bounds:
    """See `lfl.classes.features` for the two theorems."""
    family: Family = question.args[0]
    require(features_of(family) is not None, "the class is not SL[k], SP[k] or Precedence")
    width, symbols = (family.sizes or (2,))[0] or 0, len(family.alphabet)
    if width * symbols.bit_length() > _MAX_BITS:
        raise TooLarge(f"the dimension of {family} has too many digits")
    if family.name == "SL":
        value, noun = features.local_dimension(symbols, width), "factor"
        spare = f"{symbols ** (width - 1) + 1:,} factors must be shared to lead to the others"
        words = features.local_points(family.alphabet, width)
    else:
        value, noun = features.piecewise_dimension(symbols, width), "piece"
        spare = f"these extend to different pieces of length {width}"
        words = product(family.alphabet, repeat=width)
    examples = list(islice(words, _MOST_EXAMPLES)) if value < _MAX_CONTEXTS else []
    listed = "{points}" + (" and others" if value > len(examples) else "") if examples else "so many strings"
    lower = note(
        "features", f"at least {{value}}: each of {listed} has a {noun} of its own", value=value, points=examples
    )
    upper = at_most(value, f"each string of a shattered set needs a {noun} of its own, and {spare}")
    return Bounds(value, value, (lower, *upper.notes))
