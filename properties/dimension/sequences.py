"""Infinite sequences of points and members, which show that a class has infinite size or Littlestone dimension."""

import math

from lfl.kernel.dimension.tabulation import finite_side
from lfl.kernel.values import literal
from lfl.logic.terms import Term, function, make, number, substitute, variable
from lfl.logic.types import NUMBER
from lfl.properties.dimension.classes import shape_of
from lfl.properties.goals import Goal
from lfl.search.dimension.ladders import Line, sequences


def infinite(goal: Goal) -> None:
    shape = shape_of(goal)
    if shape is None or not shape.definition.arithmetic or finite_side(shape.definition):
        return
    definition, n = shape.definition, variable("n", NUMBER)
    for points, members in sequences(definition, ladder=goal.op == "littlestone"):
        point = substitute(
            shape.flat.point, {each: _written(line, n) for each, line in zip(definition.point, points, strict=True)}
        )
        values = {
            each: _written(line, n) if line.slope else line.start
            for each, line in zip(definition.parameters, members, strict=True)
        }
        hints = (function([n], each) for each in (point, shape.flat.member_term(values)))
        goal.at_least(math.inf, "ladder" if goal.op == "littlestone" else "distinct", *hints)


def _written(line: Line, n: Term) -> Term:
    if not line.slope:
        return literal(line.start)
    size = number(abs(line.slope))
    if line.offset:
        moving = make("div", size, make("add", n, number(line.offset), type=NUMBER), type=NUMBER)
    else:
        moving = n if abs(line.slope) == 1 else make("mul", size, n, type=NUMBER)
    if line.slope < 0:
        moving = make("neg", moving, type=NUMBER)
    if not line.start:
        return moving
    return make(
        "add",
        *((moving, number(line.start)) if line.slope > 0 < line.start else (number(line.start), moving)),
        type=NUMBER,
    )
