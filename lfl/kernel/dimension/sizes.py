"""The size of a class that is too large to list, by counting its parameters."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import prod
from typing import Any

from lfl.kernel.dimension.conditions import atoms
from lfl.kernel.dimension.definition import Definition, constants
from lfl.kernel.dimension.described import credit, described
from lfl.kernel.dimension.ranges import around, crossing, finite_ranges
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import evidence, require
from lfl.kernel.registry import proof_rule
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from lfl.logic.limits import Unsettled, check_deadline
from lfl.logic.terms import FALSE, TRUE, Term, number, variables_of
from lfl.logic.types import BOOL, INT

_NOT_COUNTED = "the parameters were not found to have finitely many values"


def count_solutions(formula: Term, variables: Sequence[Term]) -> int:
    """Parts that share no variable are counted apart, and a part that comes up again is counted once."""

    def over(current: Term, unknown: frozenset[Term]) -> int:
        if current is FALSE:
            return 0
        if any(each.type != BOOL for each in unknown - current.free):
            raise Unsettled(_NOT_COUNTED)
        return prod(map(connected, _unrelated(current, current.free))) << len(unknown - current.free)

    @cache
    def connected(part: Term) -> int:
        check_deadline()
        if (count := _on_a_line(part)) is not None:
            return count
        ranges = finite_ranges(variables_of(part), part)
        if not ranges:
            raise Unsettled(_NOT_COUNTED)
        chosen = min(ranges, key=lambda each: (len(ranges[each]), each.serial))
        cases = (f.instantiate(part, {chosen: value}) for value in constants(tuple(ranges[chosen])))
        return sum(over(case, frozenset(part.free) - {chosen}) for case in cases)

    return over(formula, frozenset(variables))


def _unrelated(formula: Term, variables: frozenset[Term]) -> list[Term]:
    """The formula as a conjunction of parts that share none of the variables."""
    groups: list[Term] = []
    for condition in f.conjuncts(formula):
        apart = [group for group in groups if variables.isdisjoint(group.free & condition.free)]
        groups = [*apart, f.all_of([*(group for group in groups if group not in apart), condition])]
    return groups


def _on_a_line(formula: Term) -> int | None:
    """The solutions of linear comparisons in one whole number, whose truth changes only at their crossings."""
    if [each.type for each in formula.free] != [INT]:
        return None
    (variable,) = formula.free
    meetings = [crossing(atom, variable) for atom in atoms(formula)]
    if None in meetings:
        return None
    marks = around({meeting[0] for meeting in meetings if meeting}, variable)
    truths = {mark: f.instantiate(formula, {variable: number(mark)}) for mark in marks}
    if not set(truths.values()) <= {TRUE, FALSE}:
        return None
    if TRUE in (truths[marks[0]], truths[marks[-1]]):
        raise Unsettled(_NOT_COUNTED)
    return sum(int(following - mark) for mark, following in pairwise(marks) if truths[mark] is TRUE)


def _other_value(variable: Term, pair: Sequence[Any]) -> Term:
    first, second = constants(tuple(pair))
    return f.ite(f.equal(variable, first), second, first)


@lru_cache(maxsize=16)
def _counted(definition: Definition) -> Bounds:
    point, other = definition.point, definition.new_member()

    def agree(at: Sequence[Term]) -> Term:
        same = f.iff(definition.at(definition.holds, at), definition.at(definition.holds, at, other))
        return f.implies(definition.at(definition.universe, at), same)

    # Agreement at one point and beside it often cannot be had already, which spares the solver the quantifier.
    beside = (
        agree([_other_value(each, values) if each is flipped else each for each in point])
        for flipped, values in finite_ranges(point, definition.universe).items()
        if len(values) == 2
    )
    differ = f.not_(f.all_of(map(f.equal, definition.parameters, other)))
    clash = (definition.valid, definition.at(definition.valid, member=other), differ, agree(point), *beside)
    size = count = count_solutions(definition.valid, definition.parameters)
    if not definition.impossible(*clash):
        inside, anywhere = f.all_of([definition.universe, definition.holds]), definition.new_point()
        require(
            definition.impossible(inside, *clash)
            or definition.decider(inside, *clash, f.forall(anywhere, agree(anywhere))).solve() is None,
            "different parameters give the same set, and it is not empty",
        )
        inhabited = (without_quantifiers(f.exists(point, part)) for part in _unrelated(inside, frozenset(point)))
        size = min(count, count_solutions(f.all_of([definition.valid, *inhabited]), definition.parameters) + 1)
    return Bounds(size, size, (evidence("dimension.measures.parameters_counted", size=size, count=count),))


def size_by_parameters(ev: Evaluator, collection: Any) -> Bounds:
    definition = described(ev, collection).definition
    bounds = _counted(definition)
    credit(ev, definition)
    return bounds


@proof_rule("one_to_one", basis="counting")
def by_one_to_one(ev: Evaluator, question: Question) -> Bounds:
    require(question.term.args[0].type.is_class, "the set is not a class")
    return size_by_parameters(ev, question.args[0])
