"""The definitions of the growth function and of the online and teaching dimensions, written out for one number."""

import math
from collections.abc import Sequence
from itertools import product

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import evidence, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import TRUE, Term, number
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.definition import Definition, Values, model_values
from lfl.properties.dimension.evaluation.described import credit, described
from lfl.properties.dimension.evaluation.labelling import solution
from lfl.properties.dimension.evaluation.lower import point_count
from lfl.properties.dimension.evaluation.placements import Placement

HANDLERS = Handlers()

MAX_UNFOLDED = 8

Unfolded = tuple[Term, list[Sequence[Term]]]  # a formula, and the points or the member that a model of it gives


def _many_labellings(definition: Definition, least: int, size: int) -> Unfolded:
    """A labelling counts when its own parameters give it."""
    placement = Placement(definition, size)
    given = [f.ite(placement.gets(labelling), f.ONE, f.ZERO) for labelling in product((False, True), repeat=size)]
    return f.all_of([placement.placed(), f.at_most(number(least), f.add(*given))]), list(placement.points)


def _deep_tree(definition: Definition, depth: int) -> Unfolded:
    points = {path: definition.new_point() for length in range(depth) for path in product((False, True), repeat=length)}
    leaves = (
        definition.labels([points[path[:length]] for length in range(depth)], path, definition.new_member())
        for path in product((False, True), repeat=depth)
    )
    inside = (definition.at(definition.universe, each) for each in points.values())
    return f.all_of([*inside, *leaves]), list(points.values())


def _hard_member(definition: Definition, least: int) -> Unfolded:
    """Some member agrees with a different one on any `least - 1` points."""

    def rival(points: Sequence[Sequence[Term]]) -> Term:
        other, apart = definition.new_member(), definition.new_point()
        same = [
            f.iff(definition.at(definition.holds, x), definition.at(definition.holds, x, other))
            for x in (*points, apart)
        ]
        parts = [definition.at(definition.valid, member=other), definition.at(definition.universe, apart), *same[:-1]]
        return f.exists([*other, *apart], f.all_of([*parts, f.not_(same[-1])]))

    points = [definition.new_point() for _ in range(least - 1)]
    inside = f.all_of(definition.at(definition.universe, point) for point in points)
    fooled = f.forall([each for point in points for each in point], f.implies(inside, rival(points)))
    return f.all_of([definition.valid, rival([]), fooled]), [definition.parameters]


def _reaching(definition: Definition, question: Question, cut: int) -> Unfolded:
    """A formula that has a model just if the measure is at least the cut."""
    if (point_count(question) if question.op == "growth" else cut) > MAX_UNFOLDED:
        raise TooLarge(f"a definition is written out only for numbers up to {MAX_UNFOLDED}")
    if question.op == "littlestone":
        return _deep_tree(definition, cut)
    if question.op == "teaching":
        return _hard_member(definition, cut) if cut else (TRUE, [])
    enough = solution(definition, Placement(definition, point_count(question)).placed())
    require(enough is not None, "the domain has fewer than {m} points", m=question.args[1])
    return _many_labellings(definition, cut, point_count(question))


def reached(definition: Definition, question: Question, cut: int) -> list[Values] | None:
    """The points or the member that show the measure to be at least the cut, or None if it is less."""
    formula, variables = _reaching(definition, question, cut)
    model = solution(definition, formula)
    return None if model is None else [model_values(model, each) for each in variables]


@HANDLERS.proof_rule("unfolding")
def by_unfolding(ev: Evaluator, question: Question) -> Bounds:
    shape, bounds = described(ev, question.args[0]), Bounds()
    for cut in sorted(each for each in question.cuts if -1 < each < math.inf):
        found = reached(shape.definition, question, cut)
        credit(ev, shape.definition)
        why = evidence("dimension.measures.unfolded", op=question.op, cut=cut, shape=shape, found=found)
        if found is None:
            return Bounds(bounds.low, cut - 1, (*bounds.notes, why))
        bounds = Bounds(cut, notes=(why,))
    return bounds
