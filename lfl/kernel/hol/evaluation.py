"""Computing a closed term with exact numbers. What is not known, such as `1/0` or a quantifier, raises `Unsettled`."""

from collections.abc import Callable, Mapping
from functools import cache

from lfl.kernel.hol.terms import FALSE, TRUE, Term, number
from lfl.logic import reals
from lfl.logic.limits import Unsettled, check_deadline

Value = bool | reals.Real | tuple["Value", ...] | Callable[..., "Value"]

_ON_NUMBERS: Mapping[str, Callable[..., Value]] = {
    "add": reals.add,
    "mul": reals.multiply,
    "div": reals.divide,
    "floor": reals.floor,
    "sqrt": reals.sqrt,
    "exp": reals.exp,
    "ln": reals.ln,
    "<": lambda left, right: reals.compare(left, right) < 0,
    "<=": lambda left, right: reals.compare(left, right) <= 0,
}


def value_of(term: Term) -> Term:
    """The truth value or the rational number that the term computes to."""
    value = _Evaluation().value(term, ())
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, reals.Rational):
        return number(value)
    raise Unsettled("the value is neither a truth value nor a rational number")


class _Evaluation:
    def __init__(self) -> None:
        self._defined: dict[Term, Callable[..., Value]] = {}

    def value(self, term: Term, bound: tuple[Value, ...]) -> Value:
        """`bound[i]` is the value of the bound variable of index i."""
        op, args = term.op, term.args
        if op == "number":
            return reals.checked(term.data)
        if op == "bound":
            return bound[int(term.data[0])]
        if op == "lambda":
            return lambda *arguments: self.value(args[0], (*reversed(arguments), *bound))
        if op == "defined":
            return self._defined.setdefault(term, self._function(term))
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.value(each, bound) for each in args)
        if op == "implies":
            return not self.value(args[0], bound) or self.value(args[1], bound)
        if op == "if":
            return self.value(args[1 if self.value(args[0], bound) else 2], bound)
        values = tuple(self.value(each, bound) for each in args)
        if op in _ON_NUMBERS:
            return _ON_NUMBERS[op](*values)
        match op, values:
            case "not", (value,):
                return not value
            case "==", (left, right):
                return _equal(left, right)
            case "tuple", _:
                return values
            case "project", (tuple(components),):
                return components[int(term.data)]
            case "apply", (function, *arguments) if callable(function):
                return function(*arguments)
        raise Unsettled("a quantifier, a choice, a variable or a constant cannot be computed")

    def _function(self, definition: Term) -> Callable[..., Value]:
        """As `rules.unfolded` says, but a recursive call that does not fall has no known value."""
        (lambda_,), falling = definition.args, definition.data[1]

        @cache
        def defined(*arguments: Value) -> Value:
            check_deadline()

            def itself(*inner: Value) -> Value:
                below, above = inner[falling], arguments[falling]
                if not isinstance(below, int) or not isinstance(above, reals.Rational) or not 0 <= below < above:
                    raise Unsettled("a recursive call does not fall")
                return defined(*inner)

            return self.value(lambda_.args[0], (*reversed(arguments), itself))

        return defined


def _equal(left: Value, right: Value) -> bool:
    if isinstance(left, tuple) and isinstance(right, tuple):
        return all(map(_equal, left, right))
    if isinstance(left, reals.Real) and isinstance(right, reals.Real):
        return reals.compare(left, right) == 0
    raise Unsettled("two sets or functions cannot be compared by computing")
