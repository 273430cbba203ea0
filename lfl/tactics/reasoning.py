"""Using the library's theorems at terms of the logic, which may be ones that the claim language cannot write."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce

from lfl.claims.meaning.formulas import statement
from lfl.evaluator.findings import Rejected
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.definitions import is_use
from lfl.kernel.hol.rules import Unmet, rewritten
from lfl.kernel.hol.terms import TRUE, Term, apply, conjuncts, function, make, opened, with_types
from lfl.kernel.hol.types import IllTyped, Type, matches
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.equalities import computed, solved

Rewriting = Callable[[Term], int | None]  # the place of an equation whose left side is the term, if it has one

OPERATIONS = ("_union", "_inter", "_minus")


def _general(name: str) -> Term:
    if (found := statement(name)) is None:
        raise Unsettled(f"the library has no {name}")
    return found


def _typing(wanted: Sequence[Type], values: Sequence[Term]) -> tuple[tuple[Type, Type], ...]:
    typing: dict[Type, Type] = {}
    for kind, value in zip(wanted, values, strict=False):
        matches(kind, value.type, typing)
    return tuple(typing.items())


def defined(name: str, *values: Term) -> Term:
    """A definition of the library at these values."""
    general = _general(name)
    return apply(with_types(general, _typing(general.type.args, values)), *values)


def name_of(term: Term) -> str | None:
    """The definition that the term applies."""
    return term.args[0].data[0] if term.op == "apply" and term.args[0].op == "defined" else None


def union(sets: Sequence[Term]) -> Term:
    return reduce(partial(defined, "_union"), sets)


def first(*ways: Callable[[], int]) -> int:
    """The result of the first way that succeeds."""
    failures: list[Exception] = []
    for way in ways:
        with attempt(failures):
            return way()
    raise Unsettled("; ".join(dict.fromkeys(map(str, failures))))


@contextmanager
def attempt(failures: list[Exception] | None = None) -> Iterator[None]:
    try:
        yield
    except (Unsettled, Rejected, IllTyped, Unmet) as error:
        check_deadline()
        if failures is not None:
            failures.append(error)


class Reasoning:
    """Each method returns the place of a step, and the confirmation keeps it."""

    def __init__(self, confirmation: Confirmation) -> None:
        self.confirmation, self.steps = confirmation, confirmation.steps
        self.formula = self.steps.formula

    def fact(self, goal: Term) -> int:
        """A formula that is known, or can be decided."""
        if (place := self.confirmation.place_of(goal)) is not None:
            return place
        return self.confirmation.record(computed(self.steps, goal, (), "decide"))

    def instance(self, theorem: str, *values: Term) -> int:
        """The theorem at these values, with its premises not yet proved."""
        kinds, rest = [], _general(theorem)
        for _ in values:
            kinds.append(rest.args[0].data[0])
            rest = rest.args[0].args[0].args[-1]
        place = self.steps.theorem(theorem, _typing(kinds, values))
        for value in values:
            place = self._detached(self.steps.step("instantiate", value, place))
        return place

    def use(self, theorem: str, *values: Term) -> int:
        """The theorem's conclusion. Each premise must be known, or decidable."""
        place = self.instance(theorem, *values)
        try:
            return self.confirmation.record(self._detached(place) if self.formula(place).op == "implies" else place)
        except Unsettled as error:
            check_deadline()
            raise Unsettled(f"a premise of {theorem}: {error}") from None

    def _detached(self, implication: int) -> int:
        premise = self.formula(implication).args[0]
        if premise is TRUE or premise.op != "and" or self.confirmation.place_of(premise) is not None:
            fact = self.fact(premise)
        else:
            fact = computed(self.steps, premise, [self.fact(each) for each in premise.args])
        return self.steps.step("detach", premise, implication, fact)

    def follows(self, goal: Term, *facts: int) -> int:
        return self.confirmation.record(solved(self.steps, goal, facts))

    def joined(self, theorem: str, sets: Sequence[Term], *others: Term) -> Term:
        """Pass a property on from two sets at a time to their union, which is returned."""
        for count in range(1, len(sets)):
            self.use(theorem, *others, union(sets[:count]), sets[count])
        return union(sets)

    def included(self, smaller: Term, larger: Term, x: Term | None = None, *facts: int) -> int:
        """An inclusion that follows from how the two sets are combined, and from facts about a variable x."""
        goal, x = defined("_subset", smaller, larger), x or fresh(smaller.type.args[0])
        if (known := self.confirmation.place_of(goal)) is not None:
            return known
        claim, found = make("implies", apply(smaller, x), apply(larger, x)), list(facts)
        pending = [claim]
        while pending:
            part = pending.pop()
            if is_use(part) and name_of(part.args[0]) in OPERATIONS:
                found.append(self.steps.step("unfold", part))
                pending.append(self.formula(found[-1]).args[1])
            elif part.op in ("and", "or", "not", "implies"):
                pending += part.args
        always = self.steps.step("generalise", x, solved(self.steps, claim, found))
        return self.confirmation.record(self.steps.step("replace", goal, always, self.steps.step("unfold", goal)))

    def through(self, smaller: Term, between: Term, larger: Term) -> int:
        """An inclusion from two, each of which is known or evident."""
        self.included(smaller, between)
        self.included(between, larger)
        return self.use("subset_transitive", smaller, between, larger)

    def parts_of(self, place: int) -> list[int]:
        return [self.steps.step("solve", each, place) for each in conjuncts(self.formula(place))]

    def after_rewriting(self, goal: Term, rule: Rewriting, prove: Callable[[Term], int] | None = None) -> int:
        """The goal, by deciding or otherwise proving what the rule makes of it."""
        equations = self._equations(goal, rule)
        place = (prove or self.fact)(rewritten(goal, list(map(self.formula, equations))))
        return self.confirmation.record(self.steps.step("replace", goal, place, *equations) if equations else place)

    def _equations(self, term: Term, rule: Rewriting) -> list[int]:
        """Equations for the outermost parts that change. A lambda changes as a whole, by extensionality."""
        if term.op == "defined":
            return []
        if (place := rule(term)) is not None:
            if not (inner := self._equations(right := self.formula(place).args[1], rule)):
                return [place]
            further = self._equal(right, inner)
            return [self.steps.step("solve", make("==", term, self.formula(further).args[1]), place, further)]
        if term.op != "lambda":
            return [each for part in dict.fromkeys(term.args) for each in self._equations(part, rule)]
        variables = [fresh(each.type) for each in opened(term)[0]]
        if not (inner := self._equations(body := apply(term, *variables), rule)):
            return []
        place = self._equal(body, inner)
        equation = make("==", term, function(variables, self.formula(place).args[1]))
        for each in reversed(variables):
            place = self.steps.step("generalise", each, place)
        return [self.steps.step("replace", equation, place, self.steps.step("extensionality", equation))]

    def _equal(self, term: Term, equations: Sequence[int]) -> int:
        result = rewritten(term, list(map(self.formula, equations)))
        same = self.steps.step("solve", make("==", result, result))
        return self.steps.step("replace", make("==", term, result), same, *equations)
