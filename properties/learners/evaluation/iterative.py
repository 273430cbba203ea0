"""A learner whose whole memory is the parameters of its guess: on values, and as formulas about all of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.values import Described, Function, literal
from lfl.kernel.limits import NoValue
from lfl.kernel.typed.terms import Term, apply, make, spread, tuple_term, variable
from lfl.learners.learner import Run
from lfl.logic.terms import for_all
from lfl.properties.learners.evaluation.statements import both, every, given, negated


@dataclass(frozen=True)
class Iterative:
    """A state is one parameter, or the tuple of several."""

    family: Described
    first: Any
    move: Function

    @property
    def parameters(self) -> tuple[Term, ...]:
        return self.family.term.args[0].args[:-1]

    def state(self, value: Any) -> Term:
        """The term for a state."""
        if len(self.parameters) == 1:
            return literal(value, self.parameters[0].type)
        return tuple_term(literal(part, each.type) for part, each in zip(value, self.parameters, strict=True))

    def components(self, state: Term) -> list[Term]:
        return list(spread([state], len(self.parameters)))

    def guess(self, state: Term) -> Term:
        return make("member", literal(self.family), *self.components(state), type=self.family.term.type.element)

    def after(self, state: Term, items: Iterable[Term]) -> Term:
        for item in items:
            state = self.move.at(state, item)
        return state

    def same(self, one: Term, other: Term) -> Term:
        return both(*(make("==", *pair) for pair in zip(self.components(one), self.components(other), strict=True)))

    def valid(self, state: Term) -> Term:
        """That the class has a member with these parameters."""
        parts = self.components(state)
        *domains, where, _ = apply(self.family.term.args[0], *parts).args
        return both(*(make("in", *pair) for pair in zip(parts, domains, strict=True)), where)

    def any_state(self) -> tuple[list[tuple[Term, Term]], Term]:
        """A new variable for each parameter, with its domain; and the state that they make."""
        many = len(self.parameters) > 1
        parts = [variable(f"h{place}" if many else "h", each.type) for place, each in enumerate(self.parameters, 1)]
        domains = apply(self.family.term.args[0], *parts).args[:-2]
        return list(zip(parts, domains, strict=True)), tuple_term(parts) if many else parts[0]

    def admitted(self, state: Term) -> Term:
        """The class's `where` condition."""
        return apply(self.family.term.args[0], *self.components(state)).args[-2]

    def for_states(self, body: Callable[[Term], Term]) -> Term:
        """That the body holds of each valid state."""
        binders, state = self.any_state()
        return for_all(binders, given(self.admitted(state), body(state)))

    def unmoved(self, state: Term, target: Term) -> Term:
        return every("x", target, lambda x: self.same(self.after(state, [x]), state))

    def stuck(self, state: Term, target: Term, shown: Sequence[Term]) -> Term:
        """That no element of the target moves the state, except perhaps those already shown."""

        def stays(x: Term) -> Term:
            return given(
                both(*(negated(make("==", x, item)) for item in shown)), self.same(self.after(state, [x]), state)
            )

        return every("x", target, stays)

    def locked(self, state: Term, target: Term) -> Term:
        return both(make("==", self.guess(state), target), self.unmoved(state, target))

    def keeps(self, invariant: Callable[[Term], Term], target: Term) -> Callable[[Term], Term]:
        """For a state: if it meets the invariant, each element of the target leads to a valid state that does."""

        def stays(h: Term, x: Term) -> Term:
            moved = self.after(h, [x])
            return given(invariant(h), both(self.valid(moved), invariant(moved)))

        return lambda h: every("x", target, lambda x: stays(h, x))


class IterativeRun(Run):
    def __init__(self, ev: Evaluator, learner: Iterative) -> None:
        self._ev, self._learner = ev, learner
        self.state = learner.first
        self._guess = self._member()

    def _member(self) -> Any:
        try:
            return self._ev.value(self._learner.guess(self._learner.state(self.state)))
        except NoValue as error:
            raise NoValue(f"the learner's guess has no value: {error}") from None

    def see(self, item: Any) -> bool:
        moved = self._ev.call(self._learner.move, self.state, item)
        if self._ev.equal(moved, self.state):
            return False
        self.state = moved
        self._guess = self._member()
        return True

    def guess(self) -> Any:
        return self._guess
