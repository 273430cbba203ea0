"""The size of a class that is too large to list, by counting its parameters."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import prod
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import evidence, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import extent, small_listing
from lfl.evaluator.values import Described
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import FALSE, TRUE, Term, number
from lfl.kernel.typed.types import BOOL, INT, STRING
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from lfl.logic.terms import variables_of
from lfl.properties.dimension.evaluation.conditions import atoms
from lfl.properties.dimension.evaluation.definition import Definition, constants
from lfl.properties.dimension.evaluation.described import credit, described
from lfl.properties.dimension.evaluation.ranges import around, crossing, finite_ranges

HANDLERS = Handlers()

_FEW_MEMBERS = 5000
_NOT_COUNTED = "the parameters were not found to have finitely many values"


def count_solutions(formula: Term, variables: Sequence[Term]) -> int:
    """Parts that share no variable are counted apart, and a part that comes up again is counted once."""

    def over(current: Term, unknown: frozenset[Term]) -> int:
        if current is FALSE:
            return 0
        if any(each.type != BOOL for each in unknown - current.free):
            raise Unsettled(_NOT_COUNTED)
        return prod(map(connected, unrelated(current, current.free))) << len(unknown - current.free)

    @cache
    def connected(part: Term) -> int:
        check_deadline()
        if (found := stretches(part)) is not None:
            return sum(each.stop - each.start for each in found)
        ranges = finite_ranges(variables_of(part), part)
        if not ranges:
            raise Unsettled(_NOT_COUNTED)
        chosen = min(ranges, key=lambda each: (len(ranges[each]), each.serial))
        cases = (f.instantiate(part, {chosen: value}) for value in constants(tuple(ranges[chosen])))
        return sum(over(case, frozenset(part.free) - {chosen}) for case in cases)

    return over(formula, frozenset(variables))


def unrelated(formula: Term, variables: frozenset[Term]) -> list[Term]:
    """The formula as a conjunction of parts that share none of the variables."""
    groups: list[Term] = []
    for condition in f.conjuncts(formula):
        apart = [group for group in groups if variables.isdisjoint(group.free & condition.free)]
        groups = [*apart, f.all_of([*(group for group in groups if group not in apart), condition])]
    return groups


def stretches(formula: Term) -> list[range] | None:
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
    return [range(int(mark), int(following)) for mark, following in pairwise(marks) if truths[mark] is TRUE]


def other_value(variable: Term, pair: Sequence[Any]) -> Term:
    first, second = constants(tuple(pair))
    return f.ite(f.equal(variable, first), second, first)


@lru_cache(maxsize=16)
def representatives(definition: Definition) -> tuple[Term, int, bool]:
    """Parameters that give different members, the size of the class, and whether they leave out the empty set."""
    point, other = definition.point, definition.new_member()

    def agree(at: Sequence[Term]) -> Term:
        same = f.iff(definition.at(definition.holds, at), definition.at(definition.holds, at, other))
        return f.implies(definition.at(definition.universe, at), same)

    # Agreement at one point and beside it often cannot be had already, which spares the solver the quantifier.
    beside = (
        agree([other_value(each, values) if each is flipped else each for each in point])
        for flipped, values in finite_ranges(point, definition.universe).items()
        if len(values) == 2
    )
    differ = f.not_(f.all_of(map(f.equal, definition.parameters, other)))
    clash = (definition.valid, definition.at(definition.valid, member=other), differ, agree(point), *beside)
    count = count_solutions(definition.valid, definition.parameters)
    if not definition.impossible(*clash):
        inside, anywhere = f.all_of([definition.universe, definition.holds]), definition.new_point()
        require(
            definition.impossible(inside, *clash)
            or definition.decider(inside, *clash, f.forall(anywhere, agree(anywhere))).solve() is None,
            "different parameters give the same set, and it is not empty",
        )
        inhabited = (without_quantifiers(f.exists(point, part)) for part in unrelated(inside, frozenset(point)))
        condition = f.all_of([definition.valid, *inhabited])
        if (fewer := count_solutions(condition, definition.parameters)) + 1 < count:
            return condition, fewer + 1, True
    return definition.valid, count, False


def size_by_parameters(ev: Evaluator, collection: Any) -> Bounds:
    definition = described(ev, collection).definition
    size, count = representatives(definition)[1], count_solutions(definition.valid, definition.parameters)
    credit(ev, definition)
    return Bounds(size, size, (evidence("dimension.measures.parameters_counted", size=size, count=count),))


def has_table(ev: Evaluator, collection: Any) -> bool:
    """Whether the class is written with `for`, its parameters can be listed, and its members are no languages."""
    if not isinstance(collection, Described) or collection.op != "family":
        return False
    members = collection.term.type.element
    return members.is_set and members.element != STRING and small_listing(ev, collection) is not None


def is_large(ev: Evaluator, collection: Any) -> bool:
    return has_table(ev, collection) and extent(small_listing(ev, collection) or ()) > _FEW_MEMBERS


@HANDLERS.proof_rule("one_to_one", basis="counting")
def by_one_to_one(ev: Evaluator, question: Question) -> Bounds:
    require(question.term.args[0].type.is_class, "the set is not a class")
    return size_by_parameters(ev, question.args[0])
