"""Tell-tales as a function of the parameters: likely ones, simplest first."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import Any

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.flat.classes import FlatClass, Part, flat_class
from lfl.evaluator.procedures import counterexample
from lfl.evaluator.values import Described, Function
from lfl.kernel.typed.terms import Term, function, make, number, subterms, tuple_term, variable, with_args
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.terms import for_all, for_some
from lfl.properties.elasticity.conditions import Condition
from lfl.properties.elasticity.evaluation.classes import operands
from lfl.properties.elasticity.witnesses import is_curved, optional
from lfl.properties.goals import Goal
from lfl.properties.identification.guesses import first_members
from lfl.properties.identification.tactics import has_parameters, is_listed, telltale_conditions

_COORDINATES = "xyz"
_FIRST_MEMBERS = 3


def offer_telltales(goal: Goal) -> None:
    evaluator, (collection,) = goal.evaluator, goal.args
    families = [each for each in operands(collection) if not is_listed(each)]
    if not all(map(has_parameters, families)):
        return
    chosen = []
    for family in families:
        failures = _first_pairs(evaluator, family) if is_curved(goal) else []
        for candidate in _functions(goal, family):
            with optional(0.5), evaluator.mode(inside_rule=True):
                if _passes(
                    evaluator, telltale_conditions(evaluator, collection, family, Function(candidate)), failures
                ):
                    chosen.append(candidate)
                    break
        else:
            return
    goal.offer(True, "telltales", *chosen)


def _first_pairs(evaluator: ClaimEvaluator, family: Any) -> list[tuple[Any, ...]]:
    """The parameters of one member, then another. The solver may never find these among products of variables."""
    first = [each.term for each in islice(first_members(flat_class(evaluator, family)), _FIRST_MEMBERS)]
    return [(*map(evaluator.value, one.args[1:]), evaluator.value(other)) for one, other in permutations(first, 2)]


def _passes(evaluator: ClaimEvaluator, conditions: Sequence[Condition], failures: list[tuple[Any, ...]]) -> bool:
    """A member and a rival that defeated an earlier candidate often defeat this one, and are quick to try."""
    unrivalled = conditions[-1]
    bound = [each for each, _ in unrivalled.binders]
    if not all(evaluator.holds(unrivalled.formula, dict(zip(bound, each, strict=True))) for each in failures):
        return False
    for condition in conditions:
        if (values := counterexample(evaluator, for_all(condition.binders, condition.formula))) is not None:
            failures += [values] * (condition is unrivalled)
            return False
    return True


def _functions(goal: Goal, family: Described) -> Iterator[Term]:
    """The samples over the parameters as they are written, where a tuple is one parameter."""
    flat = flat_class(goal.evaluator, family)
    if len(flat.parts) != 1 or (part := flat.parts[0]).term.op != "member":
        return
    parameters, components = [], {}
    for written, given in zip(family.term.args[0].args, part.term.args[1:], strict=False):
        parameters.append(given if given.op == "var" else variable(written.data, written.type))
        components[given] = parameters[-1]
        for place, each in enumerate(given.args if given.op == "tuple" else (), 1):
            components[each] = make("index", parameters[-1], number(place), type=each.type)

    def rewritten(term: Term) -> Term:
        if term in components:
            return components[term]
        return with_args(term, map(rewritten, term.args)) if term.args else term

    for sample in (*_listed_samples(flat, part), part.term, *_initial_parts(flat, part)):
        if not (candidate := function(parameters, rewritten(sample))).free:
            yield candidate


def _listed_samples(flat: FlatClass, part: Part) -> Iterator[Term]:
    """Nothing, and the parameters themselves."""
    kind, sorts = part.term.type.plain, (flat.point.type, INT) if flat.point.type == REAL else (flat.point.type,)
    alike = [each for each in part.parameters if each.type in sorts]
    yield make("set", type=kind)
    if len(alike) > 1:
        yield from (make("set", each, type=kind) for each in alike)
    if alike:
        yield make("set", *alike, type=kind)
    if flat.point.op == "tuple" and [each.type for each in part.parameters] == list(flat.point.type.args):
        yield make("set", tuple_term(part.parameters), type=kind)


def _reaches(part: Part) -> list[tuple[int, int]]:
    """How far past the parameters a tell-tale may lie, as a factor and an excess. The definition's constants tell."""
    constants = [int(abs(each.data)) + 1 for each in subterms(part.member) if each.op == "number"]
    largest = max(constants, default=0)
    derived = sorted({(1, 8), (1, largest), (1, sum(constants)), (4, 8), (max(largest, 2), sum(constants))})
    return list(dict.fromkeys([(1, 0), (1, 1), (1, 2), (2, 2), *derived, (100, 10_000)]))


def _initial_parts(flat: FlatClass, part: Part) -> Iterator[Term]:
    """The member's elements up to a little past the parameters."""
    coordinates = flat.point.args or (flat.point,)
    if not all(each.op == "var" and each.type in (INT, STRING) for each in coordinates):
        return
    known = f.conjuncts(f.all_of([flat.universe, part.valid]))
    natural = {each.args[1] for each in known if each.op == "<=" and each.args[0] is f.ZERO}
    names = "w" if flat.point.type == STRING else _COORDINATES if len(coordinates) <= 3 else "x" * len(coordinates)
    named = [variable(name, each.type) for name, each in zip(names, coordinates, strict=False)]
    natural |= {new for new, old in zip(named, coordinates, strict=True) if old in natural}

    def size(each: Term) -> Term:
        return each if each in natural else make("len" if each.type == STRING else "abs", each, type=INT)

    def near(coordinate: Term, parameter: Term, factor: int, extra: int) -> Term:
        if parameter.type != NAT_SET:
            return f.at_most(size(coordinate), f.add(f.mul(number(factor), size(parameter)), number(extra)))
        m = variable("m", INT)
        below = for_some([(m, parameter)], f.at_most(size(coordinate), f.add(m, number(extra))))
        return f.any_of([f.at_most(size(coordinate), number(extra)), below])

    parameters = [each for each in part.parameters if each.type != BOOL]
    conditions = [
        f.all_of(f.any_of(near(x, each, *reach) for each in parameters) for x in named) for reach in _reaches(part)
    ]
    if len(parameters) > 1 and all(each.type == INT for each in parameters):
        conditions.insert(2, f.all_of(f.at_most(size(x), f.add(*map(size, parameters))) for x in named))
    for condition in conditions:
        yield make(
            "comprehension",
            part.term,
            function(named, condition),
            type=part.term.type.plain,
            data=flat.point.op == "tuple",
        )
