"""The size of a class that is too large to list, by counting its parameters."""

from collections.abc import Iterable, Sequence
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
from lfl.kernel.findings import note, require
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
        return prod(map(connected, _unrelated(f.conjuncts(current)))) << len(unknown - current.free)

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


def _unrelated(conditions: Iterable[Term]) -> list[Term]:
    groups: list[Term] = []
    for condition in conditions:
        apart = [group for group in groups if group.free.isdisjoint(condition.free)]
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


def _is_one_to_one(definition: Definition, *conditions: Term) -> bool:
    """Whether the parameters that meet the conditions give sets that no other valid parameters give."""
    other, point = definition.new_member(), definition.new_point()

    def agree(at: Sequence[Term]) -> Term:
        same = f.iff(definition.at(definition.holds, at), definition.at(definition.holds, at, other))
        return f.implies(definition.at(definition.universe, at), same)

    differ = f.not_(f.all_of(map(f.equal, definition.parameters, other)))
    valid = definition.valid, definition.at(definition.valid, member=other)
    # These instances, beside a point that the conditions name, often spare the solver the quantifier.
    beside = [
        agree([f.not_(each) if each is flipped else each for each in definition.point])
        for flipped in (None, *definition.point)
        if flipped is None or flipped.type == BOOL
    ]
    clash = (*valid, *conditions, differ, *beside)
    return definition.impossible(*clash) or definition.decider(*clash, f.forall(point, agree(point))).solve() is None


@lru_cache(maxsize=16)
def _counted(definition: Definition) -> Bounds:
    size = count = count_solutions(definition.valid, definition.parameters)
    reason = "each gives a different set"
    if not _is_one_to_one(definition):
        inside = f.all_of([definition.universe, definition.holds])
        require(_is_one_to_one(definition, inside), "different parameters give the same set, and it is not empty")
        inhabited = without_quantifiers(f.exists(definition.point, inside))
        size = count_solutions(f.all_of([definition.valid, inhabited]), definition.parameters) + 1
        reason = "{empty} give the empty set, and each of the others a different set"
    template = "{size} members: of the {count} values of the parameters, " + reason
    return Bounds(size, size, (note("size", template, size=size, count=count, empty=count - size + 1),))


def size_by_parameters(ev: Evaluator, collection: Any) -> Bounds:
    definition = described(ev, collection).definition
    bounds = _counted(definition)
    credit(ev, definition)
    return bounds


@proof_rule("one_to_one", basis="counting")
def by_one_to_one(ev: Evaluator, question: Question) -> Bounds:
    require(question.term.args[0].type.is_class, "the set is not a class")
    return size_by_parameters(ev, question.args[0])
