"""Exact polynomials in flat terms, and the rank of a set of them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import TypeVar

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import Rational, Term, number
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f

Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, Rational]
Key = TypeVar("Key", bound=Hashable)

MAX_PRODUCTS = 200_000
MAX_DEGREE = 200


class NotPolynomial(Exception):
    pass


def expand(term: Term, mixed: Callable[[Term], bool], opaque: Callable[[Term], bool] = lambda _: False) -> Polynomial:
    """The term multiplied out. A part that is no polynomial counts as one more variable, unless it is `mixed`."""
    done: dict[Term, Polynomial] = {}

    def visit(current: Term) -> Polynomial:
        if current not in done:
            done[current] = {(current,): 1} if opaque(current) else build(current, current.op, current.args)
        return done[current]

    def build(current: Term, op: str, args: tuple[Term, ...]) -> Polynomial:
        if op == "number":
            return {(): current.data} if current.data else {}
        if op == "add":
            return total(map(visit, args))
        if op == "neg":
            return product({(): -1}, visit(args[0]))
        if op == "mul":
            return reduce(product, map(visit, args))
        if op == "pow" and args[1].op == "number" and args[1].type == INT and 0 < args[1].data <= MAX_DEGREE:
            return reduce(product, [visit(args[0])] * args[1].data)
        if op == "div" and not mixed(args[1]):
            return product(visit(args[0]), {(f.div(f.ONE, args[1]),): 1})
        if not mixed(current):
            return {(current,): 1}
        if op == "if" and not mixed(args[0]):
            switch: Polynomial = {(f.ite(args[0], f.ONE, f.ZERO),): 1}
            return total([product(switch, visit(f.sub(args[1], args[2]))), visit(args[2])])
        raise NotPolynomial

    return visit(term)


def total(parts: Iterable[Polynomial]) -> Polynomial:
    result: Polynomial = {}
    for part in parts:
        for monomial, coefficient in part.items():
            result[monomial] = result.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in result.items() if coefficient}


def product(left: Polynomial, right: Polynomial) -> Polynomial:
    check_deadline()
    if len(left) * len(right) > MAX_PRODUCTS:
        raise TooLarge(f"multiplying the formula out takes more than {MAX_PRODUCTS:,} products")
    return total(
        {tuple(sorted(first + second, key=lambda each: each.serial)): a * b for second, b in right.items()}
        for first, a in left.items()
    )


def as_term(polynomial: Polynomial) -> Term:
    return f.add(*(f.mul(number(coefficient), *monomial) for monomial, coefficient in polynomial.items()))


def coefficients(polynomial: Polynomial, variables: Iterable[Term]) -> dict[Monomial, Polynomial]:
    """The polynomial as one in the factors that depend on `variables`, with coefficients in the other factors."""
    chosen = frozenset(variables)
    result: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in polynomial.items():
        inner = tuple(factor for factor in monomial if not factor.free.isdisjoint(chosen))
        outer = tuple(factor for factor in monomial if factor.free.isdisjoint(chosen))
        result.setdefault(inner, {})[outer] = coefficient
    return result


def independent(vectors: Iterable[Mapping[Key, Rational]]) -> list[int]:
    """The positions of the sparse vectors that are no combination of earlier ones. Their number is the rank."""
    basis: list[tuple[Key, dict[Key, Rational]]] = []
    positions = []
    for position, vector in enumerate(vectors):
        check_deadline()
        rest = {key: value for key, value in vector.items() if value}
        for pivot, row in basis:
            if pivot in rest:
                factor = Fraction(rest[pivot]) / row[pivot]
                rest |= {key: rest.get(key, 0) - factor * value for key, value in row.items()}
                rest = {key: value for key, value in rest.items() if value}
        if rest:
            basis.append((next(iter(rest)), rest))
            positions.append(position)
    return positions
