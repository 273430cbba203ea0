"""Infinite sequences of points and members, which show that a class has infinite size or Littlestone dimension."""

import math
from itertools import product

from lfl.evaluator.values import literal
from lfl.kernel.typed.terms import TRUE, Term, function, make, number, string, substitute, variable
from lfl.kernel.typed.types import BOOL, NAT_SET, NUMBER, STRING
from lfl.properties.dimension.classes import shape_of
from lfl.properties.dimension.evaluation.described import DescribedClass
from lfl.properties.goals import Goal
from lfl.search.dimension.ladders import PACES, Line, sequences
from lfl.search.dimension.traits import finite_side


def infinite(goal: Goal) -> None:
    shape = shape_of(goal)
    if shape is None or finite_side(shape.definition):
        return
    definition, n = shape.definition, variable("n", NUMBER)
    if not definition.arithmetic:
        _growing(goal, shape, n)
        return
    for points, members in sequences(definition, ladder=goal.op == "littlestone"):
        point = substitute(
            shape.flat.point, {each: _written(line, n) for each, line in zip(definition.point, points, strict=True)}
        )
        values = {
            each: _written(line, n) if line.slope else line.start
            for each, line in zip(definition.parameters, members, strict=True)
        }
        _offer(goal, n, point, shape.flat.member_term(values))


def _growing(goal: Goal, shape: DescribedClass, n: Term) -> None:
    """For strings and finite sets: every coordinate and parameter grows with n, the point perhaps one step ahead."""
    later = make("add", n, number(1), type=NUMBER)
    for symbol, ahead in product(goal.evaluator.alphabet[:3] or [""], (n, later)):

        def grown(each: Term, size: Term, symbol: str = symbol) -> Term:
            if each.type == STRING:
                return make("repeat", string((symbol,)), size, type=STRING)
            if each.type == NAT_SET:
                return make("range", number(0), size, type=NAT_SET)
            return TRUE if each.type == BOOL else size

        if len(shape.flat.parts) == 1:
            point = substitute(shape.flat.point, {each: grown(each, ahead) for each in shape.definition.point})
            _offer(goal, n, point, shape.member(tuple(grown(each, n) for each in shape.definition.parameters)))


def _offer(goal: Goal, n: Term, point: Term, member: Term) -> None:
    goal.at_least(
        math.inf, "ladder" if goal.op == "littlestone" else "distinct", function([n], point), function([n], member)
    )


def _written(line: Line, n: Term) -> Term:
    if not line.slope:
        return literal(line.start)
    size = number(abs(line.slope))
    if line.pace.startswith("1/"):
        moving = make("div", size, make("add", n, number(int(1 / PACES[line.pace](0))), type=NUMBER), type=NUMBER)
    else:
        moving = n if line.pace == "n" else make("pow", n, number(2), type=NUMBER)
        moving = moving if abs(line.slope) == 1 else make("mul", size, moving, type=NUMBER)
    if line.slope < 0:
        moving = make("neg", moving, type=NUMBER)
    if not line.start:
        return moving
    return make(
        "add",
        *((moving, number(line.start)) if line.slope > 0 < line.start else (number(line.start), moving)),
        type=NUMBER,
    )
