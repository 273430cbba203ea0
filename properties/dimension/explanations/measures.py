"""Bounds on measures other than the VC dimension."""

import math
from collections.abc import Mapping
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds
from lfl.evaluator.findings import note
from lfl.properties.dimension.evaluation.definition import Values
from lfl.properties.dimension.evaluation.described import DescribedClass
from lfl.properties.dimension.explanations import MOST_SHOWN, Notes, upper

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


def unfolded(ev: Evaluator, op: str, cut: int, shape: DescribedClass, found: list[Values] | None) -> Notes:
    if found is None:
        yield upper(cut - 1, _UNREACHED[op], cut=cut)
    elif not cut:
        reason = "the class has a member" if op == "littlestone" else "there is nothing to show"
        yield note("lower", "at least {cut}: " + reason, cut=cut)
    elif op == "teaching":
        yield note("lower", "at least {cut}: " + _REACHED[op], cut=cut, member=shape.member(found[0]))
    else:
        yield note("lower", "at least {cut}: " + _REACHED[op], cut=cut, points=[*map(shape.point, found[:MOST_SHOWN])])


def by_sauer(ev: Evaluator, low: Any, high: Any, dimension: Bounds, cuts: Mapping[Any, bool]) -> Notes:
    """Only the sides that the lemma states are given."""
    sides = set(cuts.values()) or {True, False}
    if high == math.inf or sides == {True}:
        extent, known = "at least {low}", "at least {least}"
    elif sides == {False}:
        extent, known = "at most {high}", "at most {most}"
    else:
        extent, known = "exactly {low}" if low == high else "from {low} to {high}", "between {least} and {most}"
    template = (
        f"{extent}: the VC dimension is {'{least}' if dimension.low == dimension.high else known} (Sauer's lemma)"
    )
    yield note("sauer", template, low=low, high=high, least=dimension.low, most=dimension.high)
    yield from dimension.notes


def parameters_counted(ev: Evaluator, size: int, count: int) -> Notes:
    reason = "each gives" if size == count else "{empty} give the empty set, and each of the others"
    template = f"{{size}} members: of the {{count}} values of the parameters, {reason} a different set"
    yield note("size", template, size=size, count=count, empty=count - size + 1)
