"""A class as a union of parts, each of which has one member for each value of its parameters."""

from collections.abc import Sequence
from typing import NamedTuple

from lfl.claims import library
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.definitions import is_use, unfolded
from lfl.kernel.hol.listing import witnessed
from lfl.kernel.hol.rules import rewritten
from lfl.kernel.hol.terms import Term, apply, function, make, replaced
from lfl.kernel.hol.types import BOOL
from lfl.kernel.hol.types import Type as Sort
from lfl.tactics.reasoning import Reasoning, defined, name_of, union

_COMBINATIONS = ("_union", "_inter", "_minus", "unions", "intersections", "restrict")


class Part(NamedTuple):
    parameters: Term  # the set of their values
    member: Term  # a function of them
    is_single: bool  # then the one parameter is a truth value that nothing uses

    @property
    def members(self) -> Term:
        return defined("_members", self.parameters, self.member)


def parts_of(reasoning: Reasoning, collection: Term) -> list[Part]:
    """Afterwards it is known that the class lies in the union of the parts' members. There is at least one part."""
    member = fresh(collection.type.args[0])
    place, parts = _Analysis(reasoning).covered([apply(collection, member)], [member], member)
    if not parts:
        nothing = make("set", data=member.type.args[0])
        parts = [Part(make("set", data=BOOL), function([fresh(BOOL)], nothing), True)]
    reasoning.included(collection, union([each.members for each in parts]), member, place)
    return parts


def _is_combination(formula: Term) -> bool:
    """Whether it says that something is in a class that is made of others, or that a user defined."""
    if not is_use(formula) or (name := name_of(formula.args[0])) is None:
        return False
    return name in _COMBINATIONS or (library.entry(name) is None and formula.args[0].args[0].data[1] is None)


def _describes(formula: Term, variables: Sequence[Term]) -> bool:
    """Whether the formula gives a variable for a set its value, in some case."""
    if formula.op == "==":
        left, right = formula.args
        return left in variables and left.type.name == "function" and left not in right.free
    if found := witnessed(formula):
        return _describes(found[2], variables)
    if _is_combination(formula):
        return _describes(unfolded(formula), variables)
    is_empty = formula.op == "or" and not formula.args
    return is_empty or (formula.op in ("and", "or") and any(_describes(each, variables) for each in formula.args))


class _Analysis:
    def __init__(self, reasoning: Reasoning) -> None:
        self.reasoning, self.step = reasoning, reasoning.steps.step

    def covered(self, conditions: list[Term], variables: list[Term], member: Term) -> tuple[int, list[Part]]:
        """Parts, and the step that the conditions put the member in one of them."""
        chosen = next((each for each in conditions if _describes(each, variables)), None)
        if chosen is None:
            return self._one_part(conditions, variables, member)
        rest = [each for each in conditions if each is not chosen]
        if chosen.op == "==":
            after = [rewritten(each, [chosen]) for each in (*rest, member)]
            place, parts = self.covered(after[:-1], [e for e in variables if e is not chosen.args[0]], after[-1])
            place = self.step("replace", _claim(rest, parts, member), place, self.step("assume", chosen))
            facts = [self.step("discharge", chosen, place)]
        elif witnessed(chosen):
            universal = chosen.args[0].args[0]
            body = apply(universal, x := fresh(universal.type.args[0]))
            place, parts = self.covered([*rest, body.args[0], make("not", body.args[1])], [*variables, x], member)
            denial = make("not", _claim(rest, parts, member))
            place = self.step("generalise", x, self.step("solve", body, place, self.step("assume", denial)))
            facts = [self.step("discharge", denial, place)]
        else:
            cases = [[each] for each in chosen.args] if chosen.op == "or" else [list(chosen.args)]
            facts, parts = [], []
            if chosen.op == "apply":
                facts, cases = [self.step("unfold", chosen)], [[unfolded(chosen)]]
            for case in cases:
                place, found = self.covered([*rest, *case], variables, member)
                facts, parts = [*facts, place], [*parts, *found]
        return self.step("solve", _claim(conditions, parts, member), *facts), parts

    def _one_part(self, conditions: list[Term], variables: list[Term], member: Term) -> tuple[int, list[Part]]:
        given = variables or [fresh(BOOL)]
        p = fresh(Sort("tuple", tuple(each.type for each in given)) if len(given) > 1 else given[0].type)
        inside = {each: make("project", p, data=place) if given[1:] else p for place, each in enumerate(given)}
        valid = make("and", *conditions)
        part = Part(function([p], replaced(valid, inside)), function([p], replaced(member, inside)), not variables)
        general = self.reasoning.instance("_is_among_members", part.parameters, part.member)
        place = self.step("instantiate", make("tuple", *given) if given[1:] else given[0], general)
        return self.step("solve", _claim(conditions, [part], member), place), [part]


def _claim(conditions: Sequence[Term], parts: Sequence[Part], member: Term) -> Term:
    return make("implies", make("and", *conditions), make("or", *(apply(each.members, member) for each in parts)))
