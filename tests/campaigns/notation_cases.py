"""Formulas with few brackets, under names that hide one another, with Python as the oracle."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import lfl
from tests.campaigns.draws import Case

OPEN, IFF, IMPLIES, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)

NAMES = ["ε", "λ", "eps", "true", "inf", "size", "x", "x'", "points", "ℕ", "word"]
SPELLINGS = {
    **{"and": "∧", "or": "∨", "not": "¬", "implies": "⇒", "iff": "⇔", "forall": "∀", "exists": "∃", "in": "∈"},
    **{"<=": "≤", ">=": "≥", "!=": "≠", "-": "−", "*": "×"},
}
# The operator's level, the levels that its operands need, and what it does to values and to expressions.
ARITHMETIC = {
    "+": (SUM, SUM, PRODUCT, operator.add),
    "-": (SUM, SUM, PRODUCT, operator.sub),
    "*": (PRODUCT, PRODUCT, SIGN, operator.mul),
}
WITH_A_CONSTANT = {
    "/": (PRODUCT, PRODUCT, SIGN, operator.truediv),
    "%": (PRODUCT, PRODUCT, SIGN, operator.mod),
    "^": (POWER, ATOM, SIGN, operator.pow),
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge}
CONNECTIVES = {
    "and": (AND, AND, NOT, operator.and_),
    "or": (OR, OR, AND, operator.or_),
    "implies": (IMPLIES, OR, IMPLIES, lambda p, q: negated(p) | q),
    "iff": (IFF, IMPLIES, IMPLIES, operator.eq),
}


class Built(NamedTuple):
    """`value(number, variables)` is a Python value if `number` is Fraction, and an expression if it is `lfl.wrap`."""

    text: str
    level: int
    value: Callable


def negated(formula):
    return not formula if isinstance(formula, bool) else ~formula


def spelt(draws, sign):
    return draws.style.choice([sign, SPELLINGS.get(sign, sign)])


def operand(draws, built, level):
    return built.text if built.level >= level and draws.style.random() < 0.9 else f"({built.text})"


def joined(draws, sign, entry, left, right):
    level, first, second, compute = entry
    text = f"{operand(draws, left, first)} {spelt(draws, sign)} {operand(draws, right, second)}"
    return Built(text, level, lambda *given: compute(left.value(*given), right.value(*given)))


def constant(value):
    return Built(str(value), ATOM, lambda number, variables: number(value))


def term(draws, names, depth):
    kind = draws.pick(["leaf", "sum", "-", *ARITHMETIC, *WITH_A_CONSTANT]) if depth else "leaf"
    if kind == "leaf":
        name = draws.pick([*names, *names, None])
        return Built(name, ATOM, lambda _, variables: variables[name]) if name else constant(draws.pick(range(4)))
    if kind == "sum":
        name = draws.pick(NAMES)
        body = term(draws, [*names, name], depth - 1)

        def total(number, variables):
            def at(each):
                return body.value(number, {**variables, name: each})

            return sum(map(at, map(Fraction, (1, 2)))) if number is Fraction else lfl.sum(lfl.family({1, 2}, at))

        return Built(f"sum({body.text} for {name} in 1..2)", ATOM, total)
    left = term(draws, names, depth - 1)
    if kind == "-" and draws.pick([True, False]):
        return Built(spelt(draws, "-") + operand(draws, left, SIGN), SIGN, lambda *given: -left.value(*given))
    if kind in ARITHMETIC:
        return joined(draws, kind, ARITHMETIC[kind], left, term(draws, names, depth - 1))
    return joined(draws, kind, WITH_A_CONSTANT[kind], left, constant(draws.pick([2, 3])))


def formula(draws, names, depth):
    kind = draws.pick(["forall", "exists", "forall", "exists", "not", *CONNECTIVES]) if depth else "comparison"
    if kind == "comparison":
        sign = draws.pick(list(COMPARISONS))
        entry = COMPARISON, SUM, SUM, COMPARISONS[sign]
        return joined(draws, sign, entry, term(draws, names, 3), term(draws, names, 1))
    if kind in CONNECTIVES:
        return joined(
            draws, kind, CONNECTIVES[kind], formula(draws, names, depth - 1), formula(draws, names, depth - 1)
        )
    if kind == "not":
        inner = formula(draws, names, depth - 1)
        text = f"{spelt(draws, kind)} {operand(draws, inner, NOT)}"
        return Built(text, NOT, lambda *given: negated(inner.value(*given)))
    name, top = draws.pick(NAMES), draws.pick(range(3))
    body = formula(draws, [*names, name], depth - 1)

    def quantified(number, variables):
        def at(each):
            return body.value(number, {**variables, name: each})

        if number is Fraction:
            return {"forall": all, "exists": any}[kind](at(Fraction(each)) for each in range(-1, top + 1))
        return getattr(lfl, kind)(range(-1, top + 1), at)

    return Built(f"{spelt(draws, kind)} {name} {spelt(draws, 'in')} -1..{top}: {body.text}", OPEN, quantified)


def notation(draws):
    built = formula(draws, [], 3)
    return Case("", built.text, built.value(Fraction, {}))
