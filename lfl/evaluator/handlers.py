"""A table of the functions with which the evaluator computes operations and checks rules. Each module has its own."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


class Handler(NamedTuple):
    name: str
    run: Callable[..., Any]
    accepts: tuple[Any, ...]
    basis: str
    is_last: bool


class Handlers:
    """A topic's table includes those of its modules, in order."""

    def __init__(self, *parts: "Handlers") -> None:
        self.operations: list[Handler] = []
        self.value_forms: dict[str, Callable[..., Any]] = {}
        self.formula_forms: dict[str, Callable[..., Any]] = {}
        for part in parts:
            self.operations += part.operations
            self.value_forms |= part.value_forms
            self.formula_forms |= part.formula_forms

    def operation(
        self, name: str, *accepts: Any, basis: str = "", last: bool = False
    ) -> Callable[[Function], Function]:
        """For `handler(evaluator, *values)`, on values that are instances of `accepts`, place by place.

        It returns `NotImplemented` where it does not apply. `basis` is what its result rests on, such as "automata".
        """

        def add(run: Function) -> Function:
            self.operations.append(Handler(name, run, accepts, basis, last))
            return run

        return add

    def proof_rule(self, name: str, *accepts: Any, basis: str = "") -> Callable[[Function], Function]:
        """For `check(evaluator, question, *hints)`, which gives a `Finding` or `Bounds`, or raises `Rejected`."""
        return self.operation(f"by {name}", object, *accepts, basis=basis)

    def value_form(self, *ops: str) -> Callable[[Function], Function]:
        """For `form(evaluator, term, env)`, which gets its arguments as they are written."""
        return _adding(self.value_forms, ops)

    def formula_form(self, *ops: str) -> Callable[[Function], Function]:
        """The same for a formula. It also gets whether to explain, and gives a `Finding`."""
        return _adding(self.formula_forms, ops)


def _adding(forms: dict[str, Callable[..., Any]], ops: tuple[str, ...]) -> Callable[[Function], Function]:
    def add(form: Function) -> Function:
        forms.update(dict.fromkeys(ops, form))
        return form

    return add
