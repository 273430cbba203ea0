"""Formulas and values built with Python's operators."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from lfl.api.drafts import Draft, InForce, Variable
from lfl.api.errors import ClaimError
from lfl.api.python_values import OnlyDescribed, as_python, as_term
from lfl.api.typing_rules import builtin, chained, node
from lfl.claims.syntax import Node
from lfl.evaluator.values import Text, literal
from lfl.explanations.readable import readable
from lfl.languages.words import normalise
from lfl.logic import builtins
from lfl.printing.explaining import describe_value
from lfl.runner.memory import DEFAULT_MEMORY

Value: TypeAlias = Any  # an expression, or a Python value that `wrap` takes
NumberLike: TypeAlias = "Expression | int | float | Fraction | Decimal"
FormulaLike: TypeAlias = "Expression | bool"
StringLike: TypeAlias = "Expression | str | tuple[str, ...] | os.PathLike[str]"


_Operator: TypeAlias = "Callable[[Expression, Value], Expression]"


def _comparing(operator: str) -> _Operator:
    def compare(left: "Expression", right: Value) -> "Expression":
        if right is None:
            return NotImplemented  # type: ignore[no-any-return]
        return combine("comparison", left, right, value=(operator,))

    return compare


def _chaining(kind: str, operator: str | None = None) -> tuple[_Operator, _Operator]:
    """A binary operator, and its reflection."""

    def join(left: Value, right: Value) -> "Expression":
        parts = wrap(left), wrap(right)
        return Expression(chained(kind, parts[0].syntax, operator, parts[1].syntax), parts).typed()

    return join, lambda right, left: join(left, right)


def _refusing(advice: str) -> Callable[..., NoReturn]:
    def refuse(*arguments: object) -> NoReturn:
        raise TypeError(advice)

    return refuse


class Expression(Draft):
    """A formula or a value. Building one computes nothing: `bool`, `in`, `value` and `lfl.check` do.

    One with no variables is typed at once, under the alphabet in force or else that of its parts, and keeps that
    alphabet. If it needs one and has none, it takes that of the expression that it becomes part of.
    """

    __slots__ = ()
    __array_ufunc__ = None  # makes a numpy number on the left defer to the operators below

    def named(self, name: str) -> "Expression":
        """The same expression, which explanations will call by this name."""
        copy = Expression(self.syntax, [self])
        copy.names = {**self.names, name: self.term()}
        return copy

    def value(self, timeout: float = 10, memory: str | float = DEFAULT_MEMORY) -> Any:
        """What `show` would print, as a Python value. Raises `Undecided`.

        A string is a tuple of symbols, and an irrational number is the nearest float. What Python has no value for,
        such as an infinite set of numbers, stays an expression.
        """
        found = _checking().value_of(self, timeout, memory)
        try:
            return as_python(found)
        except OnlyDescribed:
            return Expression(node("term", value=readable(literal(found))), [self])

    def __bool__(self) -> bool:
        truth: bool = _checking().truth_of(self)
        return truth

    def _number(self) -> int | Fraction | float:
        if not isinstance(value := self.value(), int | Fraction | float):
            raise TypeError(f"{self} is not a number")
        return value

    def __int__(self) -> int:
        if isinstance(value := self._number(), float):  # the nearest float may be past a whole number
            value = combine("if", self < 0, self.__ceil__(), self.__floor__())._number()
        return int(value)

    def __index__(self) -> int:
        if not isinstance(value := self._number(), int):
            raise TypeError(f"{self} is not a whole number")
        return value

    def __float__(self) -> float:
        return float(self._number())

    def __round__(self, digits: int | None = None) -> int | float:
        number: Any = self._number()
        return (int if digits is None else float)(round(number, digits))

    def __format__(self, specification: str) -> str:
        return format(float(self), specification) if specification else repr(self)

    def __iter__(self) -> Iterator[Any]:
        from lfl.languages.regular import RegularLanguage

        value = self.value()
        if isinstance(value, RegularLanguage):
            return value.words(self.alphabet or ())
        if not isinstance(value, frozenset | range | tuple | list):
            raise TypeError("only a finite set, a regular language, a tuple or a list can be iterated")
        return iter(value)

    def __repr__(self) -> str:
        if self.variables:
            return "<an expression with variables>"
        try:
            return describe_value(self.term(), self.scope())
        except ClaimError:
            return "<an expression that needs an alphabet>"

    def _repr_html_(self) -> str | None:
        from lfl.api.notebook import expression_html

        return expression_html(self)

    if not TYPE_CHECKING:  # hidden from type checkers, which would otherwise accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            advice = f"; write lfl.{name}(...)" if name in builtins.names() else ""
            raise AttributeError(f"an lfl expression has no attribute {name}{advice}")

    def contains(self, element: Value) -> "Expression":
        """The formula `element in self`. Python's own `in` settles it at once."""
        return combine("comparison", element, self, value=("in",))

    def __contains__(self, element: Value) -> bool:
        return bool(self.contains(element))

    def union(self, other: Value) -> "Expression":
        return combine("union", self, other)

    def inter(self, other: Value) -> "Expression":
        return combine("inter", self, other)

    def implies(self, conclusion: FormulaLike) -> "Expression":
        return combine("implies", self, conclusion)

    def iff(self, other: FormulaLike) -> "Expression":
        return combine("iff", self, other)

    def __call__(self, *arguments: Value) -> "Expression":
        return combine("call", self, *arguments)

    def __getitem__(self, indices: Value) -> "Expression":
        """Indices start at 1, as in claims. `SL[...]` is `SL[*]`."""
        listed = indices if isinstance(indices, tuple) else (indices,)
        return combine("index", self, *(Expression(node("star")) if each is ... else each for each in listed))

    # Refused, or `n not in {1, 2}` would be true of every n, with no comparison made.
    __hash__ = _refusing(
        "a Python set or dict cannot hold or look up an expression: write lfl.set_of(a, b) for {a, b}, "
        "and lfl.set_of(a, b).contains(x) for x in {a, b}"
    )
    __len__ = _refusing("write lfl.size(S) for the size of a set, and lfl.len(w) for the length of a string or tuple")
    __xor__ = __rxor__ = _refusing("in Python a power is written x**2, not x^2")

    __eq__, __ne__ = _comparing("=="), _comparing("!=")  # type: ignore[assignment]
    __lt__, __le__, __gt__, __ge__ = _comparing("<"), _comparing("<="), _comparing(">"), _comparing(">=")
    __and__, __rand__ = _chaining("&")
    __or__, __ror__ = _chaining("|")
    __add__, __radd__ = _chaining("sum", "+")
    __sub__, __rsub__ = _chaining("sum", "-")
    __mul__, __rmul__ = _chaining("product", "*")
    __truediv__, __rtruediv__ = _chaining("product", "/")
    __mod__, __rmod__ = _chaining("product", "%")

    def __floordiv__(self, other: NumberLike) -> "Expression":
        return (self / other).__floor__()

    def __rfloordiv__(self, other: NumberLike) -> "Expression":
        return (wrap(other) / self).__floor__()

    def __pow__(self, other: NumberLike) -> "Expression":
        return combine("power", self, other)

    def __rpow__(self, other: NumberLike) -> "Expression":
        return combine("power", other, self)

    def __invert__(self) -> "Expression":
        return combine("~", self)

    def __neg__(self) -> "Expression":
        return combine("negative", self)

    def __abs__(self) -> "Expression":
        return Expression(builtin("abs"))(self)

    def __floor__(self) -> "Expression":
        return Expression(builtin("floor"))(self)

    def __ceil__(self) -> "Expression":
        return Expression(builtin("ceil"))(self)


@cache
def _checking() -> Any:
    """That module imports this one."""
    return import_module("lfl.api.checking")


def _untyped(kind: str, operands: Iterable[Value], value: object = None) -> Expression:
    parts = [wrap(each) for each in operands]
    return Expression(Node(kind, 0, 0, tuple([each.syntax for each in parts]), value), parts)


def combine(kind: str, *operands: Value, value: object = None) -> Expression:
    return _untyped(kind, operands, value).typed()


_bound_names: ContextVar[frozenset[str]] = ContextVar("bound_names", default=frozenset())


def bind(function: Callable[..., Value], second: Callable[..., Value] | None = None) -> tuple[list[Node], Expression]:
    """Call a Python function on new variables: their names, and its result with them bound.

    With a second function, the result is the pair of both results.
    """
    if isinstance(function, Expression) or not callable(function):
        raise TypeError("give a function of the variables, as in lfl.forall(lfl.Nat, lambda n: n >= 0)")
    parameters = inspect.signature(function).parameters.values()
    variables, taken = [], set(_bound_names.get())
    for name in (each.name for each in parameters if each.default is each.empty):
        while name in taken:  # an enclosing function's variable may be reachable under another Python name
            name += "_"
        taken.add(name)
        variables.append(Expression(node("name", value=name)))
        variables[-1].variables = frozenset({Variable()})
    outer = _bound_names.set(frozenset(taken))
    try:
        result = wrap(function(*variables))
        result = _untyped("tuple", (result, second(*variables))) if second else result
    finally:
        _bound_names.reset(outer)
    body = Expression(result.syntax, [result])
    body.variables = result.variables.difference(*(each.variables for each in variables))
    return [each.syntax for each in variables], body


def wrap(value: Value) -> Expression:
    """A Python value as an expression.

    Numbers are exact, so the float 0.1 is 1/10. A `str` is read as in a claim, and a tuple of `str` is the string of
    those symbols. A list is a text, with None for a pause; a dict is a map; a function is a `n -> ...`.
    """
    if isinstance(value, Expression):
        return value.pinned(InForce.alphabet)
    if isinstance(value, str):
        return Expression(node("string", value=normalise(value)))
    if isinstance(value, os.PathLike):
        return Expression(node("string", value=os.fspath(value)))
    if value is None:
        return Expression(builtin("pause"))
    if type(value) in (list, Text):
        return _untyped("list", value)
    if isinstance(value, set | frozenset | KeysView):
        return _untyped("set", value)
    if isinstance(value, Mapping):
        return _untyped("map", (each for pair in value.items() for each in pair))
    if isinstance(value, Iterator) or (type(value) is tuple and not all(isinstance(each, str) for each in value)):
        return _untyped("tuple", value)
    if inspect.isfunction(value):
        variables, body = bind(value)
        return Expression(node("lambda", *variables, body.syntax), [body])
    term, symbols = as_term(value)
    return Expression(node("term", value=term), alphabet=symbols or None)
