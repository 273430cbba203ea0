"""The order of a class's points and parameters. Everything has finitely many predecessors in it.

Numbers run 0, 1, -1, 2, ...; strings are in shortlex order; finite sets are ordered by their largest difference.
Several values are ordered by the largest of their sizes, and then lexicographically.
"""

from collections.abc import Sequence
from typing import Any

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import FALSE, Term, boolean, make, number, string, variable
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, STRING
from lfl.languages.words import Alphabet
from lfl.logic import formulas as f


def require_countable(variables: Sequence[Term], role: str) -> None:
    if any(each.type not in (BOOL, INT, STRING, NAT_SET) for each in variables):
        raise Unsettled(f"the {role} of this class are real numbers, which cannot be listed in order")


def size(values: Sequence[Any]) -> int:
    def one(value: Any) -> int:
        if isinstance(value, frozenset):
            return int(max(value, default=-1) + 1)
        return len(value) if isinstance(value, tuple) else abs(int(value))

    return max(map(one, values), default=0)


def _magnitude(term: Term) -> Term:
    if term.type == STRING:
        return make("len", term, type=INT)
    return f.ite(term, f.ONE, f.ZERO) if term.type == BOOL else f.ite(f.less(term, f.ZERO), f.neg(term), term)


def smaller(variables: Sequence[Term], bound: int) -> Term:
    """That their size is below the bound."""
    x = variable("x", INT)
    return f.all_of(
        [
            boolean(bound > 0),
            *(
                f.forall([x], f.implies(make("in", x, each), f.less(x, number(bound - 1))))
                if each.type == NAT_SET
                else f.less(_magnitude(each), number(bound))
                for each in variables
            ),
        ]
    )


def _agrees_above(term: Term, value: frozenset[int], floor: int) -> Term:
    x = variable("x", INT)
    listed = f.any_of(f.equal(x, number(each)) for each in sorted(value))
    return f.forall([x], f.implies(f.less(number(floor), x), f.iff(make("in", x, term), listed)))


def equals(term: Term, value: Any) -> Term:
    if term.type == NAT_SET:
        return _agrees_above(term, value, -1)
    return f.equal(
        term, string(value) if term.type == STRING else boolean(value) if term.type == BOOL else number(value)
    )


def _precedes(term: Term, value: Any, alphabet: Alphabet) -> Term:
    if term.type == BOOL:
        return f.not_(term) if value else FALSE
    if term.type == NAT_SET:
        gaps = (
            f.all_of([f.not_(make("in", number(each), term)), _agrees_above(term, value, each)])
            for each in sorted(value)
        )
        return f.any_of(gaps)
    if term.type == INT:
        return f.any_of([smaller([term], abs(value)), equals(term, -value) if value < 0 else FALSE])
    symbols = [*alphabet, *sorted(set(value) - set(alphabet))]
    starts = [
        (*value[:place], early) for place, symbol in enumerate(value) for early in symbols[: symbols.index(symbol)]
    ]
    branches = f.any_of(make("prefix", string(start), term) for start in starts)
    return f.any_of([smaller([term], len(value)), f.all_of([smaller([term], len(value) + 1), branches])])


def before(variables: Sequence[Term], values: Sequence[Any], alphabet: Alphabet) -> Term:
    """That the flat variables come before these values."""
    earlier = FALSE
    for term, value in reversed(list(zip(variables, values, strict=True))):
        earlier = f.any_of([_precedes(term, value, alphabet), f.all_of([equals(term, value), earlier])])
    if len(variables) == 1:
        return earlier if variables[0].type == BOOL else _precedes(variables[0], values[0], alphabet)
    return f.any_of([smaller(variables, size(values)), f.all_of([smaller(variables, size(values) + 1), earlier])])


def is_comparable(row: Sequence[Term]) -> bool:
    return all(each.type == INT for each in row) or [each.type for each in row] == [NAT_SET]


def row_before(first: Sequence[Term], second: Sequence[Term]) -> Term:
    """As `before`, between two rows of variables that are comparable."""
    if first and first[0].type == NAT_SET:
        x, y = variable("x", INT), variable("y", INT)
        above = f.forall([y], f.implies(f.less(x, y), f.iff(make("in", y, first[0]), make("in", y, second[0]))))
        return f.exists([x], f.all_of([f.not_(make("in", x, first[0])), make("in", x, second[0]), above]))
    earlier = FALSE
    for one, other in reversed(list(zip(first, second, strict=True))):
        mirrored = f.all_of([f.less(other, f.ZERO), f.equal(one, f.neg(other))])
        precedes = f.any_of([f.less(_magnitude(one), _magnitude(other)), mirrored])
        earlier = f.any_of([precedes, f.all_of([f.equal(one, other), earlier])])

    def below(compare: Any) -> Term:
        return f.all_of(f.any_of(compare(_magnitude(one), _magnitude(other)) for other in second) for one in first)

    return f.any_of([f.all_of([below(f.less), boolean(bool(first))]), f.all_of([below(f.at_most), earlier])])
