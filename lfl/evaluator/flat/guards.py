"""Keeping track of the condition under which a flattened term has a value."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.typed.terms import FALSE, TRUE, Term, tuple_term
from lfl.logic import formulas as f

Result = TypeVar("Result")
Guarded = tuple[Term, Term]  # a formula, and the condition under which it has a value


class Guards:
    """`need` adds to the condition, and `guarded` collects what was added while something was built."""

    def __init__(self) -> None:
        self.hazards: dict[str, None] = {}  # why something met so far might have no value
        self._needs: list[Term] = []

    def need(self, condition: Term, otherwise: str = "") -> None:
        if condition is FALSE and otherwise:
            raise NoValue(otherwise)
        if condition is not TRUE:
            self._needs.append(condition)
            if otherwise:
                self.hazards[otherwise] = None

    def guarded(self, build: Callable[[], Result]) -> tuple[Result | None, Term]:
        """What `build` returns, or None if it never has a value, with the condition under which it has one."""
        outer, self._needs = self._needs, []
        try:
            return build(), f.all_of(self._needs)
        except NoValue as error:
            self.hazards[str(error)] = None
            return None, FALSE
        finally:
            self._needs = outer

    def formula(self, build: Callable[[], Term]) -> Guarded:
        result, defined = self.guarded(build)
        return FALSE if result is None else result, defined

    def connect(self, decisive: bool, parts: Iterable[Guarded]) -> Term:
        """Kleene's `or` or `and`. Parts after one that surely decides are not built."""
        built = []
        for value, defined in parts:
            if value is (TRUE if decisive else FALSE) and defined is TRUE:
                return value
            built.append((value, defined))
        value, defined = kleene(decisive, built)
        self.need(defined)
        return value

    def choose(self, condition: Term, then: Callable[[], Term], otherwise: Callable[[], Term]) -> Term:
        if condition.op == "bool":
            return then() if condition.data else otherwise()
        (left, left_defined), (right, right_defined) = self.guarded(then), self.guarded(otherwise)
        self.need(f.ite(condition, left_defined, right_defined))
        if left is None or right is None:
            if (only := right if left is None else left) is None:
                raise NoValue(next(reversed(self.hazards)))
            return only
        return either(condition, left, right)


def kleene(decisive: bool, parts: Sequence[Guarded]) -> Guarded:
    """An `or` or an `and` has a value if all its parts do, or if one that does is decisive."""
    defined = f.all_of(each for _, each in parts)
    if defined is not TRUE:
        deciding = (f.all_of([has, value if decisive else f.not_(value)]) for value, has in parts)
        defined = f.any_of([defined, *deciding])
    return (f.any_of if decisive else f.all_of)(value for value, _ in parts), defined


def either(condition: Term, left: Term, right: Term) -> Term:
    if left.op == "tuple":
        if len(left.args) != len(right.args):
            raise Unsettled("the two branches of an `if` are tuples of different lengths")
        return tuple_term(either(condition, *pair) for pair in zip(left.args, right.args, strict=True))
    return f.ite(condition, *finite([left, right]))


def finite(terms: Sequence[Term]) -> Sequence[Term]:
    if any(each.op == "inf" for each in terms):
        raise Unsettled("`inf` can be compared with a variable, but not combined with one")
    return terms


def is_whole(term: Term) -> Term:
    return f.equal(f.floor(term), term)
