"""The table of a class that has finitely many points, or finitely many members."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np

from lfl.kernel.checkers.dimension.table import MAX_CELLS, Table, first_of_each
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.kernel.typed.terms import Rational, Term
from lfl.kernel.typed.types import BOOL
from lfl.logic import formulas as f
from lfl.logic.solver import WrongModel
from lfl.properties.dimension.evaluation.arrays import evaluable, membership
from lfl.properties.dimension.evaluation.conditions import atoms
from lfl.properties.dimension.evaluation.definition import Definition, Values, constants, model_values
from lfl.properties.dimension.evaluation.labelling import in_universe, truth_patterns, truths
from lfl.properties.dimension.evaluation.ranges import around, crossing, finite_ranges, solutions

MAX_SOLVED = 20_000
MAX_TELLING = 100


@lru_cache(maxsize=16)
def tabulate(definition: Definition) -> Table:
    """Raises `Unsettled` if the class is not found to be finite, or the table is too large."""
    if not definition.arithmetic:
        raise Unsettled("the members of the class cannot be listed")
    if (members := listing(dual(definition))) is not None:
        points = listing(definition)
        if points is None or len(points) * len(members) > MAX_CELLS:
            points = _representatives(definition, members)
    elif (points := listing(definition)) is not None:
        members = _representatives(dual(definition), points)
    else:
        members = _representatives(dual(definition), _telling_points(definition))
        points = _representatives(definition, members)
    return _table(definition, points, members)


def restricted(definition: Definition, points: list[Values]) -> Table:
    """The table of the class on some points of its universe: a member for each labelling that they get."""
    return _table(definition, points, _representatives(dual(definition), points))


def labellings(table: Table, chosen: Sequence[int]) -> dict[tuple[bool, ...], Any]:
    """Each labelling that the chosen points get, with the first member that gives it."""
    part = table.holds[:, list(chosen)]
    return {tuple(part[row].tolist()): table.members[row] for row in first_of_each(part)}


def _table(definition: Definition, points: list[Values], members: list[Values]) -> Table:
    if len(points) * len(members) > MAX_CELLS:
        raise TooLarge(f"a table of {len(members):,} members and {len(points):,} points is too large")
    if evaluable(definition.holds):
        return Table.of(points, members, membership(definition, members, points))
    holds = [
        [definition.decided(definition.at(definition.holds, constants(x), constants(p))) for x in points]
        for p in members
    ]
    return Table.of(points, members, np.array(holds, dtype=bool).reshape(len(members), len(points)))


def dual(definition: Definition) -> Definition:
    return replace(
        definition,
        point=definition.parameters,
        parameters=definition.point,
        universe=definition.valid,
        valid=definition.universe,
    )


def listing(definition: Definition) -> list[Values] | None:
    ranges = finite_ranges(definition.point, definition.universe)
    try:
        return _in_universe(definition, ranges) if len(ranges) == len(definition.point) else None
    except TooLarge:
        return None


def _in_universe(definition: Definition, ranges: dict[Term, Sequence[Any]]) -> list[Values]:
    formula = definition.universe
    rows = solutions(ranges, formula)
    return rows if evaluable(formula) else list(compress(rows, truths(definition, formula, list(ranges), rows)))


def _telling_points(definition: Definition) -> list[Values]:
    """Points such that members which agree on them are the same set. The solver's last answer alone shows that."""
    other = definition.new_member()

    def agree(point: Sequence[Term]) -> Term:
        return f.iff(definition.at(definition.holds, point), definition.at(definition.holds, point, other))

    both = (definition.valid, definition.at(definition.valid, member=other))
    solver = definition.decider(*both, definition.universe, f.not_(agree(definition.point)))
    points: list[Values] = []
    while (model := solver.solve()) is not None:
        if len(points) == MAX_TELLING:
            raise TooLarge(f"{MAX_TELLING} points are too few to tell all members of the class apart")
        points.append(model_values(model, definition.point))
        solver.add(agree(constants(points[-1])))
    return points


def _representatives(definition: Definition, members: list[Values]) -> list[Values]:
    """Points such that every other point is in the same members as one of them."""
    ranges = between_crossings(definition, members)
    if ranges is not None:
        with suppress(TooLarge):
            return _in_universe(definition, ranges)
    if len(members) > MAX_SOLVED:
        raise TooLarge(f"the class has more than {MAX_SOLVED:,} members or points, and infinitely many of the other")
    tests = list(dict.fromkeys(definition.at(definition.holds, member=constants(member)) for member in members))
    points: list[Values] = []
    patterns = []
    for pattern, model in truth_patterns(definition.decider(definition.universe), tests):
        if len(points) == MAX_SOLVED:
            raise TooLarge(f"the class has more than {MAX_SOLVED:,} kinds of point or member")
        points.append(model_values(model, definition.point))
        patterns.append(pattern)
    replayed = (truths(definition, test, definition.point, points) for test in tests)
    if not all(in_universe(definition, points)) or any(
        column != [pattern[place] for pattern in patterns] for place, column in enumerate(replayed)
    ):
        raise WrongModel
    return points


def between_crossings(definition: Definition, members: list[Values]) -> dict[Term, Sequence[Any]] | None:
    """If each comparison is about one coordinate, a value at and between the places where one changes is enough."""
    cuts: dict[Term, set[Rational]] = {each: set() for each in definition.point}
    for atom in (*atoms(definition.universe), *atoms(definition.holds)):
        if atom.free.isdisjoint(definition.point):
            continue
        used = [place for place, each in enumerate(definition.parameters) if each in atom.free]
        for values in {tuple(member[place] for place in used) for member in members} if used else {()}:
            check_deadline()
            known = dict(zip((definition.parameters[place] for place in used), constants(values), strict=True))
            for part in atoms(f.instantiate(atom, known)):
                for each in part.free if part.op != "var" else ():
                    if (meeting := crossing(part, each)) is None:
                        return None
                    cuts[each].add(meeting[0])
    return {each: (False, True) if each.type == BOOL else around(cuts[each], each) for each in cuts}
