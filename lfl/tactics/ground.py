"""A growing set of formulas, as the kernel's solver step sees them, with a model or a reason why there is none."""

from collections.abc import Hashable
from typing import Any

from lfl.kernel.hol.solver import Translation, new_solver
from lfl.kernel.hol.terms import Term
from lfl.logic.limits import OutOfTime, Unsettled, seconds_left
from lfl.logic.solver import backend

_EFFORT_ON_PRODUCTS = 100_000  # in z3's own steps, which do not depend on the machine
_SECONDS_ON_PRODUCTS = 2


class Ground:
    def __init__(self) -> None:
        z3 = self._z3 = backend()
        self._context = z3.Context()
        self._solver = new_solver(self._context, linearised=True)
        self._parser = z3.ParserContext(self._context)
        self._translation = Translation()
        self._expressions: dict[Term, Any] = {}
        self._switches: dict[int, tuple[Any, Hashable]] = {}
        self._values: dict[Term, Any] = {}
        self._true = z3.BoolVal(True, self._context)
        self._model: Any = None

    def _expression(self, term: Term) -> Any:
        if term not in self._expressions:
            name, commands = self._translation.name(term), self._translation.commands
            *asserted, itself = self._parser.from_string(f"{''.join(commands)}(assert (= {name} {name}))")
            commands[:] = [""] * len(commands)  # its length numbers the literals
            self._solver.add(*asserted)
            self._expressions[term] = itself.arg(0)
        return self._expressions[term]

    def add(self, formula: Term, label: Hashable) -> None:
        switch = self._z3.Bool(f"switch{len(self._switches)}", self._context)
        self._switches[switch.get_id()] = switch, label
        self._solver.add(self._z3.Implies(switch, self._expression(formula)))

    def contradiction(self) -> list[Any] | None:
        """The labels of some formulas that contradict each other. If none are found, `value` gives a model.

        A model of products is often too hard to find. One that takes each product for an unknown guides as well.
        """
        z3, solver = self._z3, self._solver
        answer = self._answer(solver)
        if answer != z3.Z3_L_FALSE:
            try:
                self._model, self._values = solver.model(), {}
            except z3.Z3Exception:
                raise Unsettled("the solver gave no answer") from None
        if answer == z3.Z3_L_UNDEF:
            solver = new_solver(self._context, linearised=False)
            solver.set("rlimit", _EFFORT_ON_PRODUCTS)
            solver.add(self._solver.assertions())
            answer = self._answer(solver, _SECONDS_ON_PRODUCTS)
        return [self._switches[each.get_id()][1] for each in solver.unsat_core()] if answer == z3.Z3_L_FALSE else None

    def _answer(self, solver: Any, seconds: float = 4e6) -> int:
        z3, switches = self._z3, [each.ast for each, _ in self._switches.values()]
        solver.set("timeout", max(1, int(min(seconds_left(), seconds) * 1000)))
        array = (z3.Ast * len(switches))(*switches)
        answer: int = z3.Z3_solver_check_assumptions(self._context.ref(), solver.solver, len(switches), array)
        if answer == z3.Z3_L_UNDEF and seconds_left() < 0.01:
            raise OutOfTime
        return answer

    def value(self, term: Term) -> int:
        """A number that two terms share exactly when they are equal in the model."""
        if term not in self._values:
            value = self._model.eval(self._expression(term), model_completion=True)
            self._values[term] = value.get_id(), value  # the id is the value's only while that is alive
        return int(self._values[term][0])

    def holds(self, formula: Term) -> bool:
        return bool(self.value(formula) == self._true.get_id())
