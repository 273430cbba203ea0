"""A class that formulas describe, and the way between its flat values and a user's points and members."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import Any

from lfl.evaluator import procedures
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.classes import FlatClass, flat_class
from lfl.evaluator.values import is_number
from lfl.kernel import reals
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from lfl.logic.solver import solver_name
from lfl.logic.terms import variables_of
from lfl.properties.dimension.evaluation.cases import by_cases
from lfl.properties.dimension.evaluation.conditions import respelled
from lfl.properties.dimension.evaluation.definition import Definition, Values
from lfl.properties.dimension.evaluation.labelling import in_universe

_DEFAULTS = {BOOL: False, STRING: (), NAT_SET: frozenset()}


class Procedures:
    """The evaluator's decision procedures, asked in the way that the solver is."""

    def __init__(self, ev: Evaluator, methods: set[str], *formulas: Term) -> None:
        self._ev, self._methods, self._formulas = ev, methods, list(formulas)

    def add(self, *formulas: Term) -> None:
        self._formulas += formulas

    def solve(self, *assumptions: Term, seconds: float = math.inf) -> Any:
        formula, start = f.all_of([*self._formulas, *assumptions]), len(self._ev.trace)
        with time_limit(seconds):
            found = procedures.satisfy(self._ev, formula, variables_of(formula))
        # Results about a definition are cached without their traces.
        self._methods.update(each for each in self._ev.trace[start:] if isinstance(each, str) and each)
        return None if found is None else _Completed(found)


class _Completed(dict[Term, Any]):
    def __missing__(self, variable: Term) -> Any:
        return _DEFAULTS.get(variable.type, 0)


@dataclass(frozen=True)
class DescribedClass:
    flat: FlatClass
    definition: Definition

    def values(self, point: Any) -> Values | None:
        """None if the point's sort keeps it out of every member."""
        return flat_values((self.flat.point,), (point,))

    def placed(self, points: Sequence[Any]) -> list[Values]:
        """The values of those points that lie in the universe. No member holds any other."""
        rows = [values for point in points if (values := self.values(point)) is not None]
        return list(compress(rows, in_universe(self.definition, rows)))

    def point(self, values: Values) -> Any:
        return _filled(self.flat.point, dict(zip(self.definition.point, values, strict=True)))

    def member(self, values: Values) -> Term:
        return self.flat.member_term(dict(zip(self.definition.parameters, values, strict=True)))

    @property
    def pattern(self) -> tuple[Term, ...]:
        """The flat parameters, grouped as the arguments of `C(...)` if each member is written so."""
        term, parameters = self.flat.whole.term, self.definition.parameters
        is_call = term.op == "member" and tuple(leaf for each in term.args[1:] for leaf in _leaves(each)) == parameters
        return term.args[1:] if is_call else parameters


def _leaves(pattern: Term) -> Iterator[Term]:
    if pattern.op == "tuple":
        for each in pattern.args:
            yield from _leaves(each)
    else:
        yield pattern


def _filled(pattern: Term, values: dict[Term, Any]) -> Any:
    return tuple(_filled(each, values) for each in pattern.args) if pattern.op == "tuple" else values[pattern]


def flat_values(pattern: tuple[Term, ...], given: Any) -> Values | None:
    """The scalars of a nested tuple, or None unless it has the pattern's shape and sorts."""
    if type(given) is not tuple or len(given) != len(pattern):
        return None
    found: Values = ()
    for each, value in zip(pattern, given, strict=True):
        part = flat_values(each.args, value) if each.op == "tuple" else _scalar(each, value)
        if part is None:
            return None
        found += part
    return found


def _scalar(variable: Term, value: Any) -> Values | None:
    if variable.type == NAT_SET:
        return (value,) if all(type(each) is int and each >= 0 for each in value) else None
    if variable.type not in (INT, REAL):
        return (value,) if type(value) is type(_DEFAULTS[variable.type]) else None
    if not is_number(value) or isinstance(value, float):
        return None
    if variable.type == REAL:
        return (value,)
    whole = reals.floor(value)
    return (whole,) if reals.compare(whole, value) == 0 else None


def described(ev: Evaluator, collection: Any) -> DescribedClass:
    """Raises `NoValue` if the class is not defined, and `Unsettled` if no formula describes it."""
    flat = flat_class(ev, collection)
    return ev.remembered(("described class", flat), partial(_describe, ev, flat))


def _describe(ev: Evaluator, flat: FlatClass) -> DescribedClass:
    whole = flat.whole
    point, formulas = tuple(_leaves(flat.point)), [flat.universe, whole.valid, whole.member]
    if any(each.type == STRING and each not in flat.universe.free for each in point):  # it needs an alphabet
        held = (f.exists(each.parameters, f.all_of([each.valid, each.member])) for each in flat.parts)
        formulas[0] = f.all_of([flat.universe, f.any_of(held)])
    methods: set[str] = set()
    universe, valid, holds = formulas
    solver = partial(Procedures, ev, methods)
    definition = Definition(point, whole.parameters, universe, valid, holds, ev.find, solver, methods)
    if definition.arithmetic:
        formulas[2] = by_cases(definition)
        universe, valid, holds = (_without_quantifiers(ev, each) for each in formulas)
        definition = Definition(point, whole.parameters, universe, valid, holds, ev.find)
        definition = replace(definition, holds=respelled(definition, "isolated", holds))
        credit(ev, definition)
    return DescribedClass(flat, definition)


def _without_quantifiers(ev: Evaluator, formula: Term) -> Term:
    if any(each.op in ("forall", "exists") for each in subterms(formula)):
        with suppress(Unsettled), time_limit(min(2, seconds_left() / 4)):
            formula = without_quantifiers(formula)
            ev.rely(solver_name())
    check_deadline()
    return formula


def credit(ev: Evaluator, definition: Definition) -> None:
    for method in sorted(definition.methods):
        ev.rely(method)
