"""Which labellings a class gives to points that are written out."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import Any

from lfl.evaluator.procedures import reads_sets
from lfl.kernel.typed.terms import FALSE, Term, variable
from lfl.kernel.typed.types import BOOL
from lfl.logic import formulas as f
from lfl.logic.solver import WrongModel
from lfl.logic.terms import variables_of
from lfl.properties.dimension.evaluation.arrays import evaluable, satisfied
from lfl.properties.dimension.evaluation.definition import (
    Decider,
    Definition,
    Labelling,
    Values,
    constants,
    model_values,
)
from lfl.properties.dimension.evaluation.placements import leaving_out


def suspects(size: int) -> list[Labelling]:
    """The labellings that classes most often fail to give."""
    alternating = tuple(place % 2 == 0 for place in range(size))
    found = [alternating, tuple(not label for label in alternating)]
    return list(dict.fromkeys([*found, *(leaving_out(place, size) for place in range(size))]))


def all_labellings(size: int) -> Iterator[Labelling]:
    """Every labelling once: the suspects, and then those with most positives."""
    first = suspects(size)
    by_size = (combinations(range(size), negatives) for negatives in range(size + 1))
    rest = (tuple(place not in outside for place in range(size)) for outside in chain.from_iterable(by_size))
    return chain(first, (labelling for labelling in rest if labelling not in first))


def truths(definition: Definition, formula: Term, variables: Sequence[Term], rows: Sequence[Values]) -> list[bool]:
    """Which rows of values make the formula true. No model of the solver's is taken on trust."""
    if evaluable(formula, *variables):
        return list(satisfied(formula, variables, rows).tolist())
    filled = (f.instantiate(formula, dict(zip(variables, constants(row), strict=True))) for row in rows)
    return list(map(definition.decided, filled))


def in_universe(definition: Definition, points: Sequence[Values]) -> list[bool]:
    return truths(definition, definition.universe, definition.point, points)


def replay(definition: Definition, formula: Term, variables: Sequence[Term], row: Values) -> None:
    """As `lfl.evaluator.procedures.replay`, and also for irrational values."""
    if (definition.arithmetic or not reads_sets(formula)) and not all(truths(definition, formula, variables, [row])):
        raise WrongModel


def solution(definition: Definition, formula: Term) -> Any:
    """A model that has been replayed, or None if there is none."""
    model, variables = definition.decider(formula).solve(), variables_of(formula)
    if model is not None:
        replay(definition, formula, variables, model_values(model, variables))
    return model


class Labeller:
    """Asks the solver for members that label some points. None is a point that no member holds."""

    def __init__(self, definition: Definition, points: Sequence[Values | None]) -> None:
        self._definition = definition
        inside = f.all_of([definition.universe, definition.holds])
        self._tests = [FALSE if point is None else definition.at(inside, constants(point)) for point in points]
        self._solver = definition.decider(definition.valid)

    def member(self, labelling: Labelling, seconds: float = math.inf) -> Values | None:
        """Parameters that give the first points this labelling, or None if there are none."""
        definition = self._definition
        labels = [test if label else f.not_(test) for test, label in zip(self._tests, labelling, strict=False)]
        model = None if FALSE in labels else self._solver.solve(*labels, seconds=seconds)
        if model is None:
            return None
        values = model_values(model, definition.parameters)
        replay(definition, f.all_of([definition.valid, *labels]), definition.parameters, values)
        return values


def truth_patterns(solver: Decider, tests: Sequence[Term]) -> Iterator[tuple[Labelling, Any]]:
    """Every way in which the tests can come out, with an unchecked model. The solver is used up."""
    flags = [variable("label", BOOL) for _ in tests]
    solver.add(*map(f.iff, flags, tests))
    while (model := solver.solve()) is not None:
        yield tuple(model[flag] for flag in flags), model
        solver.add(f.any_of(f.not_(flag) if model[flag] else flag for flag in flags))
