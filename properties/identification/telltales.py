"""Tell-tales as a function of the parameters, and the rivals of a member that has none."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lfl.kernel.elasticity.classes import built_ins, is_discrete, operands
from lfl.kernel.elasticity.countable import REAL_PARAMETERS, has_countably_many_members, need_countable_universe
from lfl.kernel.elasticity.members import always_rivalled, another, is_rival, member_at, with_sets
from lfl.kernel.elasticity.scales import CliqueProblem
from lfl.kernel.findings import Rejected
from lfl.kernel.flat.classes import FlatClass, Part, flat_class
from lfl.kernel.identification.proofs import check_telltales, has_parameters, is_listed
from lfl.kernel.procedures import satisfy
from lfl.kernel.values import Described, Function
from lfl.logic import formulas as f
from lfl.logic.limits import OutOfTime, Unsettled
from lfl.logic.terms import Term, function, make, number, substitute, tuple_term, variable, with_args
from lfl.logic.types import BOOL, INT, NAT_SET, REAL, STRING
from lfl.properties.elasticity.witnesses import closed_forms, decide, is_curved, optional, patience
from lfl.properties.goals import Goal
from lfl.properties.identification.samples import small_telltale

_SHARE_FOR_A_FORMULA = 1 / 4
_REACHES = ((1, 0), (1, 1), (1, 2), (2, 2), (1, 8), (4, 8), (1, 40), (100, 10_000))


def given(goal: Goal) -> None:
    decide(goal, "angluin")


def thickness(goal: Goal) -> None:
    with patience(goal):
        decide(goal, "thickness")


def of_members(goal: Goal) -> None:
    kernel = goal.kernel
    if is_hard := goal.op == "identifiable" and _is_beyond_automata(goal):
        need_countable_universe(kernel, goal.args[0])
        with optional(_SHARE_FOR_A_FORMULA):
            _offer_telltales(goal)
    try:
        with kernel.mode(inside_rule=True), patience(goal):
            found = kernel.attempt("by angluin", goal.question)
    except OutOfTime:
        if is_hard and not has_countably_many_members(flat_class(kernel, goal.args[0])):
            raise Unsettled(REAL_PARAMETERS) from None
        raise
    if not found.holds and found.notes[0].kind == "rivals":
        member = found.notes[0].values["L"]
        with optional():
            _offer_rivals(goal, kernel.value(member) if isinstance(member, Term) else member)
    elif goal.op == "identifiable" and found.holds and not is_hard:
        with optional(_SHARE_FOR_A_FORMULA):
            _offer_telltales(goal)
    elif goal.op == "has_telltale" and found.holds:
        with optional(_SHARE_FOR_A_FORMULA):
            goal.offer(True, "angluin", small_telltale(kernel, *goal.args))
    goal.offer(found.holds, "angluin")


def _is_beyond_automata(goal: Goal) -> bool:
    if built_ins(goal.args[0]):
        return False
    flat = flat_class(goal.kernel, goal.args[0])
    return is_curved(goal) or not is_discrete(*flat.coordinates, *flat.whole.parameters)


def _offer_rivals(goal: Goal, member: Any) -> None:
    kernel, inside = goal.kernel, goal.op != "self_monitoring"
    flat, (target,) = with_sets(kernel, goal.args[0], member)
    n, m, before = (variable(name, INT) for name in "nmm")
    for part in flat.parts:
        if satisfy(kernel, always_rivalled(flat, target, part, inside)) is None:
            continue
        rival = another(part)
        node = f.all_of([f.at_most(f.ZERO, m), is_rival(flat, rival, target, m, inside)])
        problem = CliqueProblem(node, f.less(before, m), (*another(part).parameters, before), (*rival.parameters, m))
        if not inside:  # a larger member serves for every n
            larger = f.forall([m], f.implies(f.at_most(f.ZERO, m), node))
            if (found := satisfy(kernel, larger, rival.parameters)) is not None:
                goal.offer(False, "rivals", member, function([n], member_at(kernel, rival, found)))
        for values in closed_forms(goal, problem, n):
            goal.offer(False, "rivals", member, function([n], substitute(rival.term, values)))


def _offer_telltales(goal: Goal) -> None:
    kernel, (collection,) = goal.kernel, goal.args
    families = [each for each in operands(collection) if not is_listed(each)]
    if not all(map(has_parameters, families)):
        return
    chosen = []
    for family in families:
        for candidate in _functions(goal, family):
            with optional(0.5), suppress(Rejected), kernel.mode(inside_rule=True):
                check_telltales(kernel, collection, family, Function(candidate))
                chosen.append(candidate)
                break
        else:
            return
    goal.offer(True, "telltales", *chosen)


def _functions(goal: Goal, family: Described) -> Iterator[Term]:
    flat = flat_class(goal.kernel, family)
    if len(flat.parts) != 1 or (part := flat.parts[0]).term.op != "member":
        return
    parameters, components = [], {}
    for written, given in zip(family.term.args[0].args, part.term.args[1:], strict=False):
        parameters.append(given if given.op == "var" else variable(written.data, written.type))
        if given.op != "var":
            components[given] = parameters[-1]
            components.update(
                {
                    each: make("index", parameters[-1], number(place), type=each.type)
                    for place, each in enumerate(given.args, 1)
                }
            )

    def rewritten(term: Term) -> Term:
        return (
            components[term]
            if term in components
            else with_args(term, map(rewritten, term.args))
            if term.args
            else term
        )

    for sample in _samples(flat, part):
        if not (candidate := function(parameters, rewritten(sample))).free:
            yield candidate


def _samples(flat: FlatClass, part: Part) -> Iterator[Term]:
    """Nothing, the parameters themselves, the whole member, and its elements up to a little past the parameters."""
    kind = part.term.type.plain
    alike = [
        each for each in part.parameters if each.type == flat.point.type or (each.type, flat.point.type) == (INT, REAL)
    ]
    yield make("set", type=kind)
    if len(alike) > 1:
        yield from (make("set", each, type=kind) for each in alike)
    if alike:
        yield make("set", *alike, type=kind)
    if flat.point.op == "tuple" and [each.type for each in part.parameters] == list(flat.point.type.args):
        yield make("set", tuple_term(part.parameters), type=kind)
    yield part.term
    natural = {
        each.args[1] for each in f.conjuncts(f.all_of([flat.universe, part.valid])) if each.args[:1] == (f.ZERO,)
    }

    def size(each: Term) -> Term:
        return each if each in natural else make("len" if each.type == STRING else "abs", each, type=INT)

    def near(coordinate: Term, parameter: Term, factor: int, extra: int) -> Term:
        if parameter.type != NAT_SET:
            return f.at_most(size(coordinate), f.add(f.mul(number(factor), size(parameter)), number(extra)))
        y = variable("y", INT)
        below = make("exists", parameter, function([y], f.at_most(size(coordinate), f.add(y, number(extra)))))
        return f.any_of([f.at_most(size(coordinate), number(extra)), below])

    coordinates = flat.point.args or (flat.point,)
    if all(each.op == "var" and each.type in (INT, STRING) for each in coordinates):
        parameters = [each for each in part.parameters if each.type != BOOL]
        for reach in _REACHES:
            condition = f.all_of(f.any_of(near(x, p, *reach) for p in parameters) for x in coordinates)
            yield make(
                "comprehension", part.term, function(coordinates, condition), type=kind, data=flat.point.op == "tuple"
            )
