"""A member that others come ever closer to, which shows that the teaching dimension is infinite."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.values import literal
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import NAT, Term, function, make, number, string, variable
from lfl.kernel.typed.types import NAT_SET, NUMBER, REAL, STRING, set_of
from lfl.logic import formulas as f
from lfl.properties.dimension.classes import shape_of
from lfl.properties.dimension.evaluation.described import DescribedClass
from lfl.properties.goals import Goal
from lfl.search.dimension.rivals import Approach, approaches
from lfl.search.dimension.traits import finite_side

_SECONDS_EACH = 2


def unteachable(goal: Goal) -> None:
    t = variable("t", NUMBER)
    shape = shape_of(goal)
    if isinstance(goal.args[0], Family):
        guesses = _long_strings(goal.args[0], t)
    elif shape is None or finite_side(shape.definition):
        return
    elif shape.definition.arithmetic:
        guesses = (_written(shape, approach, t) for approach in approaches(shape.definition))
    else:
        guesses = _large_numbers(shape, t)
    for member, indices, rival in guesses:
        with suppress(Unsettled), time_limit(max(_SECONDS_EACH, seconds_left() / 3)):
            goal.at_least(math.inf, "approached", member, indices, function([t], rival))
        check_deadline()


def _long_strings(family: Family, t: Term) -> Iterator[tuple[Term, Term, Term]]:
    if not family.is_finite and family.alphabet:
        word = make("repeat", string(family.alphabet[:1]), t, type=STRING)
        yield make("set", type=set_of(STRING)), NAT, make("set", word, type=set_of(STRING))


def _large_numbers(shape: DescribedClass, t: Term) -> Iterator[tuple[Term, Term, Term]]:
    if [each.type for each in shape.definition.parameters] == [NAT_SET]:
        yield shape.member((frozenset(),)), NAT, shape.member((make("set", t, type=NAT_SET),))


def _written(shape: DescribedClass, approach: Approach, t: Term) -> tuple[Term, Term, Term]:
    def moving(start: Any, slope: int) -> Any:
        if not slope:
            return start
        step = t if slope > 0 else make("neg", t, type=NUMBER)
        return make("add", literal(start), step, type=NUMBER) if start else step

    indices = NAT
    if approach.near:
        inside = make("and", make("<", number(approach.near), t), make("<", t, number(0)))
        indices = make("comprehension", f.DOMAINS[REAL], function([t], inside), type=set_of(NUMBER), data=False)
    return shape.member(approach.member), indices, shape.member(tuple(map(moving, approach.start, approach.slopes)))
