"""A class as three flat formulas. A point or a member is then a tuple of values, one for each variable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

from lfl.evaluator.flat.functions import constant
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import FALSE, Term, boolean, subterms, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, decided, solver_name

Values = tuple[Any, ...]
Labelling = tuple[bool, ...]

SIDE_SECONDS = 2.0  # for a side condition, which the solver settles at once or never


class Decider(Protocol):
    def add(self, *formulas: Term) -> None: ...

    def solve(self, *assumptions: Term, seconds: float = ...) -> Any:
        """Unchecked values by variable, or None if there are none. Otherwise raises `Unsettled`."""


@dataclass(frozen=True)
class Definition:
    """The sets `{point | universe and holds}`, for the parameters that are `valid`."""

    point: tuple[Term, ...]
    parameters: tuple[Term, ...]
    universe: Term
    valid: Term
    holds: Term
    certificate: Callable[..., Any] = field(compare=False)  # as `Evaluator.find`
    solver: Callable[..., Decider] = field(default=Solver, compare=False)
    methods: set[str] = field(default_factory=set, compare=False)  # what results about the class have rested on

    def decider(self, *formulas: Term) -> Decider:
        """The solver, or the procedures for strings and finite sets, with these formulas."""
        decider = self.solver(*formulas)
        if isinstance(decider, Solver):
            self.methods.add(solver_name())
        return decider

    def impossible(self, *formulas: Term) -> bool:
        """Whether it is soon shown that the formulas cannot all hold. False says nothing."""
        try:
            return f.all_of(formulas) is FALSE or self.decider(*formulas).solve(seconds=SIDE_SECONDS) is None
        except Unsettled:
            check_deadline()
            return False

    def decided(self, sentence: Term) -> bool:
        return decided(sentence, lambda each: self.decider(each).solve())

    @cached_property
    def arithmetic(self) -> bool:
        parts = (*self.point, *self.parameters, self.universe, self.valid, self.holds)
        return all(each.type in (BOOL, INT, REAL) for part in parts for each in subterms(part) if each.op == "var")

    def complement(self) -> "Definition":
        """The complements within the universe, which give every set of points as many labellings."""
        return replace(self, holds=f.not_(self.holds))

    def mixed(self, term: Term) -> bool:
        """Whether the term depends on both the point and the parameters."""
        return not (term.free.isdisjoint(self.point) or term.free.isdisjoint(self.parameters))

    def new_point(self) -> tuple[Term, ...]:
        return _copies(self.point)

    def new_member(self) -> tuple[Term, ...]:
        return _copies(self.parameters)

    def at(self, formula: Term, point: Sequence[Term] | None = None, member: Sequence[Term] | None = None) -> Term:
        """The formula about another point, or other parameters, or both."""
        replacements = {} if point is None else dict(zip(self.point, point, strict=True))
        if member is not None:
            replacements.update(zip(self.parameters, member, strict=True))
        return f.instantiate(formula, replacements)

    def labels(self, points: Sequence[Sequence[Term]], labelling: Labelling, member: Sequence[Term]) -> Term:
        """That these parameters are valid, and give points of the universe this labelling."""
        labels = (
            f.iff(self.at(self.holds, point, member), boolean(label))
            for point, label in zip(points, labelling, strict=True)
        )
        return f.all_of([self.at(self.valid, member=member), *labels])


def _copies(variables: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(variable(each.data, each.type) for each in variables)


def constants(values: Values) -> tuple[Term, ...]:
    return tuple(map(constant, values))


def model_values(model: Any, variables: Sequence[Term]) -> Values:
    return tuple(model[each] for each in variables)
