"""z3 for the evaluator and the searches. Flat formulas go in; exact values come out."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from typing import Any

from lfl.kernel import reals, second_solver
from lfl.kernel.hol.solver import backend, forget_scripts
from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline, seconds_left
from lfl.kernel.typed.terms import FALSE, Term
from lfl.kernel.typed.types import BOOL, INT
from lfl.logic.formulas import not_
from lfl.logic.smtlib import Translation


class Approximate(Unsettled):
    """There is a model, but of a formula in which `exp`, `ln` or a power was only approximated."""

    def __init__(self, candidate: "Model") -> None:
        super().__init__("the solver knows too little about exp, ln and variable exponents to settle this")
        self.candidate = candidate


class WrongModel(Unsettled):
    def __init__(self, why: str = "the procedure offered values that did not check") -> None:
        super().__init__(why)


@cache
def context() -> Any:
    return backend().Context()


def forget_history() -> None:
    """z3's choice of model, and so the course of a search, depends on every formula that its context has seen."""
    context.cache_clear()
    forget_scripts()


def solver_name() -> str:
    """What a result that used the solver rests on, such as "z3 5.5"."""
    name = "z3 {}.{}".format(*backend().get_version())
    return f"{name} and {second_solver.name()}" if second_solver.is_wanted() else name


def _constant(name: str, sort: Any, ctx: Any) -> Any:
    z3 = backend()
    return (z3.Bool if sort == BOOL else z3.Int if sort == INT else z3.Real)(name, ctx)


def _rational(value: Any) -> Fraction:
    return Fraction(backend().Z3_get_numeral_string(value.ctx_ref(), value.as_ast()))


class Model:
    """Values for every variable, also those that the solver left free. A real one may be `reals.Irrational`."""

    def __init__(self, model: Any, names: Mapping[Term, str]) -> None:
        self._model = model
        self._names = names
        self._values: dict[Term, Any] = {}

    def __getitem__(self, pattern: Term) -> Any:
        """The value of a variable, a constant, or a tuple of these."""
        if pattern.op == "tuple":
            return tuple(self[each] for each in pattern.args)
        if pattern.op != "var":
            return pattern.data
        if pattern not in self._values:
            self._values[pattern] = self._read(pattern)
        return self._values[pattern]

    def _read(self, variable: Term) -> Any:
        z3 = backend()
        if variable not in self._names:
            return False if variable.type == BOOL else 0
        constant = _constant(self._names[variable], variable.type, self._model.ctx)
        value = self._model.eval(constant, model_completion=True)
        if variable.type == BOOL:
            # z3 leaves a quantified formula unevaluated where it has put one in a variable's place.
            if not (z3.is_true(value) or z3.is_false(value)):
                raise Unsettled("the solver's model gives no truth value for a variable")
            return z3.is_true(value)
        if isinstance(value, z3.AlgebraicNumRef):
            ends = (z3.Z3_get_algebraic_number_lower, z3.Z3_get_algebraic_number_upper)
            low, high = (_rational(z3.RatNumRef(end(value.ctx_ref(), value.as_ast(), 1), value.ctx)) for end in ends)
            return reals.root([_rational(each) for each in value.poly()], low, high)
        if not isinstance(value, z3.IntNumRef | z3.RatNumRef):
            raise Unsettled("the solver's model gives no number for a variable")
        try:
            return reals.checked(_rational(value))
        except ValueError as error:
            raise Unsettled("the solver's model has a number that is too long to read") from error


class Solver:
    """A set of flat formulas that can grow, and shrink again through `scope`."""

    def __init__(self, *formulas: Term, propositional: bool = False) -> None:
        """`propositional` picks the SAT engine, for formulas over Boolean variables alone."""
        z3 = backend()
        self._solver = z3.SolverFor("QF_FD", context()) if propositional else z3.SimpleSolver(context())
        self._translation = Translation()
        self._axioms_sent = 0
        self._switches: dict[Term, Any] = {}
        self._declared: list[str] = []  # the script so far, for a second solver
        self._asserted: list[str] = []
        self.add(*formulas)

    def add(self, *formulas: Term) -> None:
        self._send([self._translation.text(each) for each in formulas])

    def _send(self, assertions: list[str]) -> None:
        translation = self._translation
        assertions = [*translation.axioms[self._axioms_sent :], *assertions]
        self._declared.append("".join(translation.declarations))
        self._asserted.append("".join(f"(assert {each})" for each in assertions))
        translation.declarations.clear()
        self._axioms_sent = len(translation.axioms)
        if text := self._declared[-1] + self._asserted[-1]:
            self._solver.from_string(text)

    @contextmanager
    def scope(self) -> Iterator["Solver"]:
        """What is added inside the block is dropped at its end."""
        saved = self._axioms_sent, dict(self._switches), len(self._asserted)
        self._solver.push()
        try:
            yield self
        finally:
            self._solver.pop()
            self._axioms_sent, self._switches, kept = saved
            del self._asserted[kept:]

    def _switch(self, formula: Term) -> Any:
        if formula not in self._switches:
            text, name = self._translation.text(formula), self._translation.constant(BOOL)
            self._send([f"(=> {name} {text})"])
            self._switches[formula] = _constant(name, BOOL, self._solver.ctx)
        return self._switches[formula]

    def solve(self, *assumptions: Term, seconds: float = math.inf) -> Model | None:
        """A model of the formulas and the assumptions, or None if there is none. Otherwise raises `Unsettled`."""
        z3 = backend()
        check_deadline()
        switches = [self._switch(each) for each in assumptions]
        self._send([])
        allowed = min(seconds, seconds_left())
        end = seconds_left() - allowed if math.isfinite(seconds_left()) else -math.inf
        for engine, extra, share in self._attempts(switches):
            limit = min(share * allowed, seconds_left() - end)
            engine.set("timeout", max(1, int(min(limit, 4e6) * 1000)))
            try:
                answer = z3.Z3_solver_check_assumptions(
                    engine.ctx.ref(), engine.solver, len(extra), (z3.Ast * len(extra))(*(each.ast for each in extra))
                )
            except z3.Z3Exception:  # an engine refuses formulas outside its fragment
                continue
            if answer == z3.Z3_L_FALSE:
                if second_solver.is_wanted():
                    script = "".join([*self._declared, *self._asserted, *(f"(assert {each})" for each in switches)])
                    kind = self._translation.quantified, self._translation.nonlinear
                    second_solver.confirm(script, _arithmetic_logic(script, *kind))
                return None
            if answer == z3.Z3_L_TRUE:
                model = Model(engine.model(), self._translation.names)
                if not self._translation.exact:
                    raise Approximate(model)
                return model
            if seconds_left() - end < 0.005:
                break
        if seconds_left() < 0.005:
            raise OutOfTime("the solver ran out of time")
        raise Unsettled("the solver gave no answer")

    def _attempts(self, switches: list[Any]) -> Iterator[tuple[Any, list[Any], float]]:
        """Engines with their share of the time. The incremental one is complete only for linear arithmetic."""
        z3, translation, ctx = backend(), self._translation, self._solver.ctx
        if not (translation.nonlinear or translation.quantified):
            yield self._solver, switches, 1
            return
        tactics = [["default"], ["simplify", "smt"]]
        if translation.quantified:
            tactics = [["simplify", "qe-light", "nlqsat" if translation.nonlinear else "qsat"], *tactics, ["qe", "smt"]]
        for share in (0.02, 1 / len(tactics), 1):
            for names in tactics:
                engine = (z3.Then(*names, ctx=ctx) if len(names) > 1 else z3.Tactic(names[0], ctx)).solver()
                engine.add(self._solver.assertions(), *switches)
                yield engine, [], share

    def core(self, *assumptions: Term) -> list[Term]:
        """After `solve` found no model under these assumptions: some of them that already leave none."""
        if self._translation.nonlinear or self._translation.quantified:
            return list(assumptions)
        needed = {each.get_id() for each in self._solver.unsat_core()}
        return [each for each in assumptions if self._switches[each].get_id() in needed]


def solve(*formulas: Term, seconds: float = math.inf) -> Model | None:
    """A model of all the formulas, or None if there is none. Otherwise raises `Unsettled`."""
    return None if FALSE in formulas else Solver(*formulas).solve(seconds=seconds)


def decided(sentence: Term, solve: Callable[[Term], Any] = solve) -> bool:
    """The truth of a closed formula, by "no model" answers alone."""
    if sentence.op == "bool":
        return bool(sentence.data)
    for truth, opposite in ((True, not_(sentence)), (False, sentence)):
        if solve(opposite) is None:
            return truth
    raise WrongModel


def _arithmetic_logic(script: str, quantified: bool, nonlinear: bool) -> str:
    """SMT-LIB's name for the narrowest logic that has this script."""
    sorts = "I" * ("Int" in script or "to_int" in script) + "R" * ("Real" in script or ".0" in script)
    return "QF_" * (not quantified) + ("N" if nonlinear else "L") + (sorts or "I") + "A"
