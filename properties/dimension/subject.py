"""The class that a rule speaks of, and the way from a fact about a part or a copy of it to one about the class."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from lfl.claims.meaning.formulas import meaning
from lfl.evaluator.facts import Question
from lfl.kernel.hol.casts import cast
from lfl.kernel.hol.terms import Term
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed import terms as claims
from lfl.properties.dimension.arguments import Arguments, Bound, defined, listed
from lfl.properties.dimension.evaluation.lower import point_count
from lfl.properties.dimension.parametrisation import Parametrisation
from lfl.tactics.confirmation import Confirmation

# The lemmas of one proof share the steps that parametrise a class. Each value refers only to the steps.
_parametrised: WeakKeyDictionary[Confirmation, dict[Term, Parametrisation]] = WeakKeyDictionary()


class Subject:
    def __init__(self, confirmation: Confirmation, question: Question) -> None:
        self.confirmation, self.question, self.ev = confirmation, question, confirmation.ev
        self.arguments = Arguments(confirmation.steps)
        self.cls = meaning(question.term).args[1]
        self.size = point_count(question) if question.op == "growth" else 0

    @cached_property
    def parametrisation(self) -> Parametrisation:
        known = _parametrised.setdefault(self.confirmation, {})
        if self.cls not in known:
            known[self.cls] = Parametrisation(self.arguments, self.ev, self.question)
        return known[self.cls]

    def measure(self, cls: Term) -> Term:
        """The question's measure, of any class."""
        return defined(self.question.op, cls, *([self.size] if self.question.op == "growth" else []))

    def points(self, values: Sequence[Any]) -> Term:
        if not self.cls.type.args[0].args:
            raise Unsettled("the class is `{}`, whose points have no type")
        kind, logical = self.question.term.args[0].type.element.element, self.cls.type.args[0].args[0]
        return listed((cast(meaning(self.ev.term_of(each, kind), None, kind), logical) for each in values), logical)

    def conclude(self, order: str, value: int, *facts: int) -> None:
        """Know that the question's measure compares so with the value."""
        formula = claims.make(order, self.question.term, claims.number(value))
        self.confirmation.know(formula, self.arguments.follows(meaning(formula), *facts))

    def bounded(self, bound: Bound) -> None:
        """From a bound on the measure of the parametrisation's family."""
        parts, sizes = self.parametrisation, [self.size] if self.question.op == "growth" else []
        order = self.arguments.use(f"{self.question.op}_monotone", self.cls, parts.whole, *sizes, given=[parts.covers])
        self.conclude("<=", bound.value, order, bound.place, *parts.alike(self.size))
