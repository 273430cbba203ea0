"""The pictures of a set that is shattered, and of a labelling that no member gives."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.findings import Note
from lfl.evaluator.flat.alternatives import alternatives, point_for
from lfl.evaluator.flat.classes import FlatClass, Part, flat_class
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.values import literal
from lfl.kernel.hol.solver import SolverNeeded
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import TRUE, Term, make
from lfl.kernel.typed.types import set_of
from lfl.reports.pictures.picture import Cell, Picture, Table, Undrawable, Wording, membership
from lfl.reports.pictures.points import MOST_PANELS, Frame, Panel, panels_drawing
from lfl.reports.pictures.roomy import roomy_members

_MOST_LABELLINGS = 16
_WIDEST_HEADER = 80  # characters


def shattered(evaluator: ClaimEvaluator, text: Wording, note: Note) -> Picture | None:
    points, members = note.values["points"], note.values.get("members")
    if not points or not members:
        return None
    names = [text(each, 30) for each in points]
    if (frame := _frame(points)) and len(members) <= MOST_PANELS:
        better = _better_members(evaluator, literal(members[0][1]), points, frame)
        chosen = [(labels, better.get(tuple(labels), member)) for labels, member in members]
        panels = [Panel(labels, text(member, 80), shape_of(evaluator, member)) for labels, member in chosen]
        caption = f"Each of the {len(panels)} labellings, with a member that holds just the filled points"
        return panels_drawing(caption, frame, names, panels)
    rows = [[Cell(text(member, 80)), *map(membership, labels)] for labels, member in members[:_MOST_LABELLINGS]]
    if sum(map(len, names)) > _WIDEST_HEADER:  # the explanation lists the points, in this order
        names = [f"point {place}" for place in range(1, len(names) + 1)]
    some = "each" if len(rows) == len(members) else f"the first {len(rows)}"
    return Table(f"A member for {some} of the {len(members)} labellings", ["member", *names], rows)


def omitted(evaluator: ClaimEvaluator, text: Wording, note: Note) -> Picture | None:
    inside, outside = note.values.get("inside", []), note.values.get("outside", [])
    points = [*inside, *outside]
    if len(points) < 2 or not (frame := _frame(points)):
        return None
    panel = Panel([True] * len(inside) + [False] * len(outside), "", None)
    return panels_drawing("No member holds just the filled points", frame, [text(each, 30) for each in points], [panel])


def _frame(points: Sequence[Any]) -> Frame | None:
    """None unless the points are on a line or in a plane, and can be told apart there."""
    placed = [each if type(each) is tuple else (each,) for each in points]
    if {len(each) for each in placed} not in ({1}, {2}) or any(
        type(x) not in (int, Fraction) for p in placed for x in p
    ):
        return None
    floats = [tuple(map(float, each)) for each in placed]
    return Frame(floats) if len(set(floats)) == len(floats) else None


def _better_members(
    evaluator: ClaimEvaluator, sample: Term, points: Sequence[Any], frame: Frame
) -> dict[tuple[bool, ...], Term]:
    """From the class that `sample` is a member of. Each is checked exactly."""
    better = {}
    with suppress(Unsettled, SolverNeeded, Undrawable):
        found = (
            roomy_members(flat_class(evaluator, evaluator.value(sample.args[0])), frame)
            if sample.op == "member"
            else {}
        )
        for labels, member in found.items():
            if labels == tuple(evaluator.contains(evaluator.value(member), each).holds for each in points):
                better[labels] = member
    return better


def shape_of(evaluator: ClaimEvaluator, member: Any) -> FlatClass | None:
    """The class of this one member, if a formula describes it."""
    term = literal(member)
    with suppress(Unsettled, SolverNeeded):
        return flat_class(evaluator, evaluator.value(make("set", term, type=set_of(term.type))))
    with suppress(Unsettled, SolverNeeded):  # without asking whether it has a value everywhere, as sqrt(x) may not
        flattener = Flattener(evaluator)
        ranges = flattener.guarded(partial(alternatives, flattener, term))[0]
        point = point_for(flattener, ranges or (), term.type.element)
        formula = flattener.formula(partial(flattener.member, point, term))[0]
        return FlatClass(point, TRUE, (Part((), TRUE, formula, term),))
    return None
