"""The measures of a class with finitely many members, by its table."""

import math
from contextlib import suppress

from lfl.classes.families import Family
from lfl.evaluator.findings import Rejected
from lfl.evaluator.values import Listed
from lfl.kernel.limits import TooLarge, Unsettled
from lfl.kernel.typed.types import STRING
from lfl.properties.dimension.classes import shape_of
from lfl.properties.dimension.evaluation.finite import measured
from lfl.properties.dimension.evaluation.ranges import finite_ranges
from lfl.properties.dimension.evaluation.sizes import size_by_parameters
from lfl.properties.goals import Goal
from lfl.search.dimension.traits import finite_side

_FEW_MEMBERS = 50_000
_FEW_CELLS = 5_000_000
_FEW_CELLS_FOR_VC = 100_000  # above this, bounds from the formula are tried first


def _of_strings(goal: Goal) -> bool:
    return goal.term.args[0].type.element.element == STRING


def small_table(goal: Goal) -> None:
    if not goal.term.args[0].type.is_class or isinstance(goal.args[0], Family):
        return
    if _of_strings(goal):
        if isinstance(goal.args[0], Listed):
            _offer(goal)
        return
    shape = shape_of(goal)
    if shape is None or not shape.definition.arithmetic:
        return
    definition = shape.definition
    members = finite_ranges(definition.parameters, definition.valid)
    points = finite_ranges(definition.point, definition.universe)
    rows, columns = (math.prod(map(len, each.values())) for each in (members, points))
    most = _FEW_CELLS_FOR_VC if goal.op == "vc" else _FEW_CELLS
    if goal.op == "vc" and len(points) < len(definition.point):
        columns = 1 << min(rows, 64)  # the kinds of point may be as many as the sets of members
    if len(members) == len(definition.parameters) and rows <= _FEW_MEMBERS and rows * columns <= most:
        _offer(goal)


def by_parameters(goal: Goal) -> None:
    shape = shape_of(goal)
    if shape and shape.definition.arithmetic:
        with suppress(Rejected, Unsettled):
            goal.exactly(size_by_parameters(goal.evaluator, goal.args[0]).low, "one_to_one")


def by_halving(goal: Goal) -> None:
    """Littlestone's dimension lies between the VC dimension and the logarithm of the size."""
    shape = shape_of(goal)
    if (
        shape
        and finite_side(shape.definition)
        and (size := goal.evaluator.measure("size", goal.args[0])).high < math.inf
    ):
        most = size.high.bit_length() - 1
        goal.at_most(most, "halving")
        if goal.evaluator.measure("vc", goal.args[0], cuts={most: True}).reaches(most):
            goal.at_least(most, "sauer")


def any_table(goal: Goal) -> None:
    if not goal.term.args[0].type.is_class:
        return
    if _of_strings(goal):
        if goal.evaluator.elements(goal.args[0]) is not None:
            _offer(goal)
    elif (shape := shape_of(goal)) and finite_side(shape.definition):
        _offer(goal)


def hidden_table(goal: Goal) -> None:
    """Infinitely many points and parameters may still give finitely many sets, as `x % 7 == k` does."""
    shape = shape_of(goal)
    if shape and shape.definition.arithmetic and not finite_side(shape.definition):
        with suppress(TooLarge):
            _offer(goal)


def _offer(goal: Goal) -> None:
    goal.exactly(measured(goal.evaluator, goal.question).low, "table")
