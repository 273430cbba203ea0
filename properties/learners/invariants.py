"""Invariants and ranks for iterative learners, kept from a stock of candidates as long as they survive each step."""

from collections.abc import Callable, Iterator
from itertools import permutations, product

from lfl.kernel.checker import Kernel
from lfl.kernel.findings import note
from lfl.kernel.learners.enumerating import Enumerating
from lfl.kernel.learners.identification import convergence_conditions, for_members, rank_conditions
from lfl.kernel.learners.iterative import Iterative
from lfl.kernel.learners.locking import induction
from lfl.kernel.learners.statements import both, deciding, negated, some
from lfl.logic.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.logic.terms import TRUE, Term, function, make, number, tuple_term, variable
from lfl.logic.types import NUMBER, STRING, Type, tuple_of
from lfl.properties.goals import Goal

Always = Callable[[Term, Term], Term]  # of the target and the state
Seen = Callable[[Term, Term, Term], Term]  # of those and an element
Conditions = Callable[[Term], list[tuple[Term, str]]]


def state_variable(learner: Iterative) -> Term:
    types = [each.type for each in learner.parameters]
    return variable("h", types[0] if len(types) == 1 else tuple_of(*types))


class Stock:
    """`over` closes conditions on a target: over the members of a class, or for one language."""

    def __init__(
        self, kernel: Kernel, learner: Iterative, point: Type, over: Callable[[Conditions], list[tuple[Term, str]]]
    ) -> None:
        self.kernel, self.learner, self.point, self.over = kernel, learner, point, over
        self.first = learner.state(learner.first)
        self.numeric = [place for place, each in enumerate(learner.parameters) if each.type == NUMBER]

    def hold(self, conditions: Conditions) -> bool:
        try:
            with (
                deciding(self.kernel),
                self.kernel.mode(inside_rule=True, may_ask=False),
                time_limit(seconds_left() / 4),
            ):
                return all(self.kernel.holds(formula) for formula, _ in self.over(conditions))
        except Unsettled:
            check_deadline()
            return False

    def _or_first(self, fact: Always) -> Always:
        return lambda target, h: make("or", self.learner.same(h, self.first), fact(target, h))

    def _always_candidates(self) -> Iterator[Always]:
        learner = self.learner
        yield self._or_first(lambda target, h: make("subset", learner.guess(h), target))
        yield lambda target, h: make("subset", target, learner.guess(h))
        for place, order in product(self.numeric, ("<=", ">=")):

            def bounded(target: Term, h: Term, place: int = place, order: str = order) -> Term:
                return make(order, learner.components(h)[place], learner.components(self.first)[place])

            def reached(target: Term, h: Term, place: int = place, order: str = order) -> Term:
                return some("x", target, lambda x: make(order, learner.components(h)[place], x))

            yield bounded
            if self.point == NUMBER:
                yield self._or_first(reached)
        yield self._or_first(lambda target, h: learner.entered(h, target))

    def always(self) -> list[Always]:
        """The largest set of candidates that is inductive."""
        learner = self.learner
        kept = [
            each
            for each in self._always_candidates()
            if self.hold(lambda target, each=each: [(each(target, self.first), "")])
        ]  # type: ignore[misc]

        def survives(candidate: Always) -> bool:
            def step(target: Term) -> list[tuple[Term, str]]:
                def from_state(h: Term) -> Term:
                    breaks = some("x", target, lambda x: negated(candidate(target, learner.after(h, [x]))))
                    return negated(both(*(each(target, h) for each in kept), breaks))

                return [(learner.for_states("forall", from_state), "")]

            return self.hold(step)

        while len(survivors := [each for each in kept if survives(each)]) < len(kept):
            kept = survivors
        return kept

    def seen(self, always: Always) -> list[Seen]:
        learner = self.learner
        candidates: list[Seen] = [
            lambda target, h, x: make("in", x, learner.guess(h)),
            lambda target, h, x: learner.same(learner.after(h, [x]), h),
            lambda target, h, x: negated(learner.same(h, self.first)),
            lambda target, h, x: make("==", learner.guess(h), target),
        ]

        def inductive(seen: Seen) -> bool:
            return self.hold(
                lambda target: induction(learner, target, lambda h: always(target, h), lambda h, x: seen(target, h, x))[
                    2:
                ]
            )

        alone = [each for each in candidates if inductive(each)]
        return alone or [each for each in [lambda *at: both(candidates[0](*at), candidates[2](*at))] if inductive(each)]

    def ranks(self) -> Iterator[Callable[[Term], Term]]:
        learner = self.learner

        def signed(h: Term, place: int, sign: int) -> Term:
            part = learner.components(h)[place]
            if part.type == STRING or part.type.is_set:
                part = make("len", part, type=NUMBER) if part.type == STRING else make("size", part, type=NUMBER)
            return part if sign > 0 else make("neg", part, type=NUMBER)

        def fresh(h: Term) -> Term:
            return make("if", learner.same(h, self.first), number(1), number(0), type=NUMBER)

        yield fresh
        places = [
            place for place, each in enumerate(learner.parameters) if each.type.name in ("number", "string", "set")
        ][:3]
        for count in range(1, len(places) + 1):
            for chosen, signs, leading in product(
                permutations(places, count), product((-1, 1), repeat=count), ([], [fresh])
            ):

                def rank(
                    h: Term,
                    chosen: tuple[int, ...] = chosen,
                    signs: tuple[int, ...] = signs,
                    leading: list[Callable[[Term], Term]] = leading,
                ) -> Term:
                    parts = [
                        *(each(h) for each in leading),
                        *(signed(h, *pair) for pair in zip(chosen, signs, strict=True)),
                    ]
                    return tuple_term(parts) if len(parts) > 1 else parts[0]

                yield rank


def _all(facts: list[Callable[..., Term]]) -> Callable[..., Term]:
    return lambda *at: both(*(each(*at) for each in facts))


def _simplest_first(facts: list[Always]) -> list[Callable[..., Term]]:
    """A short invariant makes a proof that can be read."""
    return [_all(some) for some in ([], *([each] for each in facts[:2] if len(facts) > 1), *([facts] if facts else []))]


def force_guess(goal: Goal) -> None:
    learner = goal.args[0]
    if not isinstance(learner, Iterative):
        return
    target, h = goal.term.args[1], state_variable(learner)
    x = variable("x", learner.move.term.args[1].type)
    goal.offer(True, "invariant", function([h], TRUE))
    stock = Stock(goal.kernel, learner, x.type, lambda conditions: conditions(target))
    for always in _simplest_first(stock.always()):
        seen = [function([h, x], _all(stock.seen(always))(target, h, x))] if goal.op == "characteristic" else []
        goal.offer(True, "invariant", function([h], always(target, h)), *seen)


def converge(goal: Goal) -> None:
    learner, members = goal.args[0], goal.term.args[1]
    if isinstance(learner, Enumerating) and not learner.cautious:
        goal.offer(True, "ordering")
    if not isinstance(learner, Iterative):
        return
    target, h = variable("L", members.type.element), state_variable(learner)
    x = variable("x", learner.move.term.args[1].type)
    stock = Stock(goal.kernel, learner, x.type, lambda conditions: for_members(members, conditions))

    def settle(always: Callable[..., Term]) -> None:
        def right(seen: Callable[..., Term]) -> bool:
            return stock.hold(
                lambda target: convergence_conditions(
                    learner, target, lambda h: always(target, h), lambda h, x: seen(target, h, x)
                )
            )

        def falls(rank: Callable[[Term], Term]) -> bool:
            return stock.hold(lambda target: rank_conditions(learner, target, lambda h: always(target, h), rank))

        facts = stock.seen(always)
        seen = next(filter(right, [_all(facts[:1]), *[_all(facts)] * (len(facts) > 1)]), None)
        if seen and (rank := next(filter(falls, stock.ranks()), None)):
            hints = function([target, h], always(target, h)), function([target, h, x], seen(target, h, x))
            goal.offer(True, "convergence", *hints, function([target, h], rank(h)))

    for always in _simplest_first(stock.always()):
        settle(always)
    goal.remark(note("searched", "no invariant was found that proves it; `by convergence` takes your own"))
