"""One formula for the members of all labellings, in which each parameter takes one of two values by one label."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lfl.kernel.typed.terms import Term, boolean, variable
from lfl.kernel.typed.types import BOOL
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from lfl.properties.dimension.evaluation.arrays import membership
from lfl.properties.dimension.evaluation.definition import Definition, Labelling, Values, constants
from lfl.properties.dimension.evaluation.labelling import Labeller, suspects
from lfl.search.dimension.members import is_rational, rational_values
from lfl.search.dimension.traits import can_sample, is_linear


class Switch(NamedTuple):
    """A parameter's value when the point at `place` is inside, and when it is outside."""

    place: int
    inside: Any
    outside: Any


def find_switches(definition: Definition, points: Sequence[Values]) -> list[Switch] | None:
    """Keeping one member as it is spares the solver the orders of interchangeable parameters, so that goes first."""
    if not can_sample(definition) or not is_linear(definition, fixed=definition.point):
        return None
    if not all(map(is_rational, points)):
        return None
    labeller = Labeller(definition, points)
    members = [labeller.member(labelling) for labelling in suspects(len(points))[:3]]
    if None in members:
        return None
    return _fitted(definition, points, members[0]) or _fitted(definition, points, None)


def _fitted(definition: Definition, points: Sequence[Values], alternating: Values | None) -> list[Switch] | None:
    """Fit switches to the labellings so far, find one on which they fail, and add it. None if none fit."""
    size, placed = len(points), [constants(point) for point in points]
    tests = [definition.at(definition.holds, point) for point in placed]
    inside, outside = definition.new_member(), definition.new_member()
    if alternating is None:
        options = [[place for place in range(size) if each in tests[place].free] for each in definition.parameters]
    else:
        options = _flipped_alone(definition, points, alternating)
    follows = [{place: variable("follows", BOOL) for place in places} for places in options]
    fitter = Solver(*(_at_most_one(list(flags.values())) for flags in follows))

    def correct(member: Sequence[Term], labels: Sequence[Term]) -> Term:
        right = (f.iff(definition.at(test, member=member), label) for test, label in zip(tests, labels, strict=True))
        return f.all_of([definition.at(definition.valid, member=member), *right])

    def fit(labelling: Labelling, given: Values | None = None) -> None:
        member = definition.new_member() if given is None else constants(given)
        for value, flags, one, other in zip(member, follows, inside, outside, strict=True):
            chosen = f.any_of(flag for place, flag in flags.items() if labelling[place])
            fitter.add(f.implies(chosen, f.equal(value, one)), f.any_of([chosen, f.equal(value, other)]))
        fitter.add(correct(member, [boolean(label) for label in labelling]))

    for first in (True, False):
        fit(tuple((place % 2 == 0) == first for place in range(size)), alternating if first else None)
        fit((first,) * size)
    labels = [variable("label", BOOL) for _ in points]
    while (model := fitter.solve()) is not None:
        switches = []
        for flags, *values in zip(
            follows, rational_values(model, inside), rational_values(model, outside), strict=True
        ):
            place = next((place for place, flag in flags.items() if model[flag]), None)
            switches.append(Switch(0, values[1], values[1]) if place is None else Switch(place, *values))
        member = [f.ite(labels[each.place], *constants((each.inside, each.outside))) for each in switches]
        failure = Solver(f.not_(correct(member, labels))).solve()
        if failure is None:
            return switches
        fit(tuple(failure[each] for each in labels))
    return None


def _flipped_alone(definition: Definition, points: Sequence[Values], member: Values) -> list[list[int]]:
    """For each parameter, the points whose label alone changes when it is moved to or beside some coordinate."""
    marks = sorted({value + step for point in points for value in point for step in (-1, 0, 1)})
    options = []
    for place, each in enumerate(definition.parameters):
        moved = [
            (*member[:place], value, *member[place + 1 :]) for value in ((False, True) if each.type == BOOL else marks)
        ]
        changes = membership(definition, moved, points) ^ membership(definition, [member], points)
        options.append(changes[changes.sum(axis=1) == 1].any(axis=0).nonzero()[0].tolist())
    return options


def _at_most_one(flags: list[Term]) -> Term:
    return f.all_of(f.any_of([f.not_(flag), f.not_(f.any_of(flags[:place]))]) for place, flag in enumerate(flags))
