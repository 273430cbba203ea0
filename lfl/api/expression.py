"""Formulas and values built with Python's operators."""

import inspect
import math
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias

from lfl.api.errors import ClaimError
from lfl.api.typing_rules import PythonChecker, builtin, node, reporting_mistakes
from lfl.claims.explaining import describe_value
from lfl.claims.scope import AlreadyReported, Scope
from lfl.claims.syntax import Node
from lfl.kernel.values import Text, literal
from lfl.languages.words import Alphabet, merge_alphabets
from lfl.logic import reals
from lfl.logic.limits import Unsettled
from lfl.logic.terms import Term
from lfl.logic.types import BOOL, describe
from lfl.runner.results import Undecided

Value: TypeAlias = Any  # an expression, or a Python value that `wrap` takes
NumberLike: TypeAlias = "Expression | int | float | Fraction | Decimal"
FormulaLike: TypeAlias = "Expression | bool"
StringLike: TypeAlias = "Expression | str | tuple[str, ...] | os.PathLike[str]"


class InForce:
    """What `lfl.alphabet` set. Not a context variable, as those do not last from one notebook cell to the next."""

    alphabet: Alphabet | None = None


class Expression:
    """A formula or a value. Building one computes nothing: `bool`, `in`, `value` and `lfl.check` do.

    One with no variables is typed at once, under the alphabet in force or else that of its parts, and keeps that
    alphabet. If it needs one and has none, it takes that of the expression that it becomes part of.
    """

    __slots__ = ("alphabet", "chooses", "names", "syntax", "variables")
    __array_ufunc__ = None  # makes a numpy number on the left defer to the operators below

    def __init__(self, syntax: Node, parts: Sequence["Expression"] = (), alphabet: Alphabet | None = None) -> None:
        known = {each.alphabet: None for each in parts if each.alphabet is not None}
        self.syntax = syntax
        self.alphabet: Alphabet | None = merge_alphabets(*known) if alphabet is None and known else alphabet
        self.variables: frozenset[object] = frozenset().union(*(each.variables for each in parts))
        self.names: Mapping[str, Term] = {name: term for each in parts for name, term in each.names.items()}
        self.chooses: bool = any(each.chooses for each in parts)  # as `sample` does, which no claim may use

    def typed(self, alphabet: Alphabet | None = None) -> "Expression":
        """Replace the syntax by its term, if that can be known yet."""
        if not self.variables:
            self.alphabet = alphabet or InForce.alphabet or self.alphabet
            scope = Scope(self.alphabet, alphabet_broken=self.alphabet is None)
            with suppress(AlreadyReported), reporting_mistakes():
                term = PythonChecker(scope, showing=True).term(self.syntax)
                self.syntax = self.syntax if self.chooses else node("term", value=term)
                if self.alphabet is None and term.op == "loaded":
                    inner = term.args[0]
                    self.alphabet = inner.alphabet or tuple(getattr(inner.data, "symbols", ())) or None
        return self

    def term(self, showing: bool = True) -> Term:
        if self.variables:
            raise TypeError(
                "a formula with a variable in it has no truth value: write (a <= x) & (x <= b), |, ~, S.contains(x) "
                "and lfl.if_else in place of a chained comparison, and, or, not, in and if"
            )
        if self.syntax.kind == "term":
            found: Term = self.syntax.value
            return found
        with reporting_mistakes():
            return PythonChecker(Scope(self.alphabet or InForce.alphabet), showing).term(self.syntax)

    def scope(self) -> Scope:
        """For printing: the alphabet, and the names of its parts."""
        scope = Scope(self.alphabet or InForce.alphabet)
        for name, term in self.names.items():
            scope = scope.define(name, term)
        return scope

    def named(self, name: str) -> "Expression":
        """The same expression, which explanations will call by this name."""
        copy = Expression(self.syntax, [self])
        copy.names = {**self.names, name: self.term()}
        return copy

    def value(self, timeout: float = 10) -> Any:
        """What `show` would print, as a Python value. A string is a tuple of symbols. Raises `Undecided`."""
        from lfl.api.checking import show

        result = show(self, timeout)
        if result.outcome.value is None:
            raise Undecided(f"{self}: {result.summary}")
        return result.outcome.value.values["value"]

    def __bool__(self) -> bool:
        from lfl.api.checking import check

        if (found := self.term().type) != BOOL:
            raise TypeError(f"{describe(found)} is not true or false; compare it with something")
        return bool(check(self))

    def __int__(self) -> int:
        value = self.value()
        return int(reals.floor(value) + (reals.sign(value) < 0) if isinstance(value, reals.Irrational) else value)

    def __float__(self) -> float:
        value = self.value()
        return float(reals.approximation(value, 20) if isinstance(value, reals.Irrational) else value)

    def __round__(self, digits: int | None = None) -> int | float:
        return round(float(self), digits)

    def __format__(self, specification: str) -> str:
        return format(float(self), specification) if specification else repr(self)

    def __iter__(self) -> Iterator[Any]:
        from lfl.languages.regular import RegularLanguage

        value = self.value()
        if isinstance(value, RegularLanguage):
            return value.words(self.alphabet or ())
        if not isinstance(value, frozenset | range | tuple):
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

    def __hash__(self) -> int:
        """Refused, or `n not in {1, 2}` would be true of every n, with no comparison made."""
        raise TypeError(
            "a Python set or dict cannot hold or look up an expression: write lfl.set_of(a, b) for {a, b}, "
            "and lfl.set_of(a, b).contains(x) for x in {a, b}"
        )

    def __eq__(self, other: object) -> "Expression":  # type: ignore[override]
        return _compared(self, "==", other)

    def __ne__(self, other: object) -> "Expression":  # type: ignore[override]
        return _compared(self, "!=", other)

    def __lt__(self, other: Value) -> "Expression":
        return _compared(self, "<", other)

    def __le__(self, other: Value) -> "Expression":
        return _compared(self, "<=", other)

    def __gt__(self, other: Value) -> "Expression":
        return _compared(self, ">", other)

    def __ge__(self, other: Value) -> "Expression":
        return _compared(self, ">=", other)

    def __and__(self, other: Value) -> "Expression":
        return _chained("&", self, None, other)

    def __rand__(self, other: Value) -> "Expression":
        return _chained("&", other, None, self)

    def __or__(self, other: Value) -> "Expression":
        return _chained("|", self, None, other)

    def __ror__(self, other: Value) -> "Expression":
        return _chained("|", other, None, self)

    def __invert__(self) -> "Expression":
        return combine("~", self)

    def __neg__(self) -> "Expression":
        return combine("negative", self)

    def __abs__(self) -> "Expression":
        return Expression(builtin("abs"))(self)

    def __add__(self, other: NumberLike) -> "Expression":
        return _chained("sum", self, "+", other)

    def __radd__(self, other: NumberLike) -> "Expression":
        return _chained("sum", other, "+", self)

    def __sub__(self, other: Value) -> "Expression":
        return _chained("sum", self, "-", other)

    def __rsub__(self, other: Value) -> "Expression":
        return _chained("sum", other, "-", self)

    def __mul__(self, other: NumberLike) -> "Expression":
        return _chained("product", self, "*", other)

    def __rmul__(self, other: NumberLike) -> "Expression":
        return _chained("product", other, "*", self)

    def __truediv__(self, other: NumberLike) -> "Expression":
        return _chained("product", self, "/", other)

    def __rtruediv__(self, other: NumberLike) -> "Expression":
        return _chained("product", other, "/", self)

    def __floordiv__(self, other: NumberLike) -> "Expression":
        return Expression(builtin("floor"))(self / other)

    def __rfloordiv__(self, other: NumberLike) -> "Expression":
        return Expression(builtin("floor"))(other / self)

    def __mod__(self, other: NumberLike) -> "Expression":
        return _chained("product", self, "%", other)

    def __rmod__(self, other: NumberLike) -> "Expression":
        return _chained("product", other, "%", self)

    def __pow__(self, other: NumberLike) -> "Expression":
        return combine("power", self, other)

    def __rpow__(self, other: NumberLike) -> "Expression":
        return combine("power", other, self)


def _untyped(kind: str, operands: Iterable[Value], value: object = None) -> Expression:
    parts = [wrap(each) for each in operands]
    return Expression(node(kind, *(each.syntax for each in parts), value=value), parts)


def combine(kind: str, *operands: Value, value: object = None) -> Expression:
    return _untyped(kind, operands, value).typed()


def _compared(left: Expression, operator: str, right: Value) -> Expression:
    if right is None:
        return NotImplemented  # type: ignore[no-any-return]
    return combine("comparison", left, right, value=(operator,))


# For each kind of chain: the ops of the terms that it makes, each with the operator that joins their arguments.
_JOINED: dict[str, dict[str, str | None]] = {
    "&": {"and": None, "inter": None},
    "|": {"or": None, "union": None},
    "sum": {"add": "+", "minus": "-"},
    "product": {"mul": "*"},
}


def _chained(kind: str, left: Value, operator: str | None, right: Value) -> Expression:
    """`a + b + c` becomes one flat sum, as in a claim, so that a long chain is not a deep one."""
    whole = _untyped(kind, (left, right))
    first, last = whole.syntax.children
    operands, operators = [first], []
    if first.kind == kind:
        operands, operators = list(first.children), list(first.value)
    elif first.kind == "term" and first.value.op in _JOINED[kind] and first.value.depth > 20:
        operands = [node("term", value=each) for each in first.value.args]
        operators = [_JOINED[kind][first.value.op]] * (len(operands) - 1)
    whole.syntax = node(kind, *operands, last, value=(*operators, operator))
    return whole.typed()


_bound_names: ContextVar[frozenset[str]] = ContextVar("bound_names", default=frozenset())


def bind(function: Callable[..., Value], second: Callable[..., Value] | None = None) -> tuple[list[Node], Expression]:
    """Call a Python function on new variables: their names, and its result with them bound.

    With a second function, the result is the pair of both results.
    """
    parameters = inspect.signature(function).parameters.values()
    variables, taken = [], set(_bound_names.get())
    for name in (each.name for each in parameters if each.default is each.empty):
        while name in taken:  # an enclosing function's variable may be reachable under another Python name
            name += "_"
        taken.add(name)
        variables.append(Expression(node("name", value=name)))
        variables[-1].variables = frozenset({object()})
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
        return value
    if isinstance(value, str):
        return Expression(node("string", value=unicodedata.normalize("NFC", value)))
    if isinstance(value, os.PathLike):
        return Expression(node("string", value=os.fspath(value)))
    if value is None:
        return Expression(builtin("pause"))
    if type(value) in (list, Text):
        return _untyped("list", value)
    if isinstance(value, set | frozenset):
        return _untyped("set", value)
    if isinstance(value, Mapping):
        return _untyped("map", (each for pair in value.items() for each in pair))
    if isinstance(value, Iterator) or (type(value) is tuple and not all(isinstance(each, str) for each in value)):
        return _untyped("tuple", value)
    if inspect.isfunction(value):
        variables, body = bind(value)
        return Expression(node("lambda", *variables, body.syntax), [body])
    value = _plain(value)
    try:
        term = literal(value)
    except Unsettled:
        raise TypeError(f"lfl has no value of the type {type(value).__name__}") from None
    return Expression(node("term", value=term), alphabet=tuple(getattr(value, "symbols", ())) or None)


def _plain(value: Value) -> Any:
    if isinstance(value, bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal):
        if math.isnan(value):
            raise ClaimError("nan is not a number")
        return float(value) if value in (math.inf, -math.inf) else Fraction(str(value))
    if isinstance(value, range) and value.step != 1:
        return frozenset(value)
    if any(each.__module__.startswith("automata.") for each in type(value).__mro__):
        from lfl.formats.libraries import from_automata_lib

        return from_automata_lib(value)
    return value
