"""Using theorems at terms of the logic, for values that the claim language has no short way to write."""

from collections.abc import Iterable, Sequence

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.hol import terms as hol
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.terms import Term, Type
from lfl.logic import terms as claims
from lfl.logic.limits import Unsettled
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.equalities import computed, solved

Value = Term | int | bool


def term(value: Value) -> Term:
    if isinstance(value, bool):
        return hol.TRUE if value else hol.FALSE
    return hol.number(value) if isinstance(value, int) else value


def vector(items: Iterable[Value], kind: Type = hol.REAL) -> Term:
    return hol.make("sequence", *map(term, items), data=(Type("vector", (kind,)), ()))


def listed(items: Iterable[Value], kind: Type) -> Term:
    return hol.make("set", *map(term, items), data=kind)


def _typing(patterns: Iterable[Type], values: Sequence[Term]) -> hol.Typing:
    typing: dict[Type, Type] = {}
    if not all(hol.matches(pattern, value.type, typing) for pattern, value in zip(patterns, values, strict=False)):
        raise hol.IllTyped("a value for the library")
    return tuple(typing.items())


def _entry(name: str) -> Term:
    if (found := statement(name)) is None:
        raise Unsettled(f"the library has no {name}")
    return found


def defined(name: str, *values: Value) -> Term:
    general, terms = _entry(name), list(map(term, values))
    return hol.apply(hol.with_types(general, _typing(general.type.args, terms)), *terms)


def compared(left: Value, op: str, right: Value) -> Term:
    """`left <= right` or `left < right`, as a claim spells it where a side is a measure."""
    sides = [e if e.type == hol.EXTENDED else hol.make("tuple", hol.number(0), e) for e in map(term, (left, right))]
    return defined("_extended_at_most" if op == "<=" else "_extended_below", *sides)


class Arguments:
    """Each method gives the place of a step."""

    def __init__(self, confirmation: Confirmation) -> None:
        self.confirmation, self.ev, self.steps = confirmation, confirmation.ev, confirmation.steps

    def decided(self, formula: Term) -> int:
        return computed(self.steps, formula, (), "decide")

    def follows(self, goal: Term, *facts: int) -> int:
        return solved(self.steps, goal, facts)

    def conclude(self, formula: claims.Term, *facts: int) -> int:
        return self.confirmation.know(formula, self.follows(meaning(formula), *facts))

    def use(self, theorem: str, *values: Value, given: Sequence[int] = (), cases: int = 0) -> int:
        """The theorem's conclusion. A premise that is not given is decided.

        With `cases`, what is given is each of so many cases of the second premise, `forall i in 1..cases: ...`.
        """
        terms, patterns, rest = list(map(term, values)), [], _entry(theorem)
        for _ in terms:
            patterns.append(rest.args[0].data[0])
            rest = rest.args[0].args[0].args[-1]
        place = self.steps.theorem(theorem, _typing(patterns, terms))
        for value in terms:
            place = self.steps.step("instantiate", value, place)
            guard = self.steps.formula(place).args[0]
            place = self.steps.step("detach", guard, place, self.decided(guard))
        if (formula := self.steps.formula(place)).op != "implies":
            return place
        known = {self.steps.formula(each): each for each in given}
        premises = formula.args[0].args if formula.args[0].op == "and" else formula.args[:1]
        if cases:
            known[premises[1]] = self._exhausted(premises[1], cases, given)
        facts = [known[each] if each in known else self.decided(each) for each in premises]
        whole = facts[0] if len(facts) == 1 else self._all(formula.args[0], facts)
        return self.steps.step("detach", formula.args[0], place, whole)

    def _all(self, conjunction: Term, parts: Sequence[int]) -> int:
        is_plain = all(self.steps.formula(each).op not in ("==", "not") for each in parts)
        return computed(self.steps, conjunction, parts) if is_plain else self.steps.step("solve", conjunction, *parts)

    def _exhausted(self, universal: Term, count: int, facts: Sequence[int]) -> int:
        i = fresh(hol.REAL)
        body = hol.apply(universal.args[0], i)
        among = hol.is_among(i, list(map(hol.number, range(1, count + 1))))
        covered = self.steps.step("instantiate", i, self.decided(hol.for_all(i, hol.make("implies", body.args[0], among))))
        return self.steps.step("generalise", i, self.follows(body, covered, *facts))
