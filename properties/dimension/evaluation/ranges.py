"""The values of variables that a formula keeps within finite ranges."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import Rational, Term
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.arrays import evaluable, satisfied
from lfl.properties.dimension.evaluation.definition import Values
from lfl.properties.dimension.evaluation.polynomials import expand

MAX_ROWS = 1 << 20

Span = tuple[Rational | float, Rational | float]
_EVERYTHING: Span = (-math.inf, math.inf)


def crossing(atom: Term, variable: Term) -> tuple[Rational, bool] | None:
    """For a comparison that is linear in its only variable: where the sides meet, and whether the left is rising."""
    if atom.op not in ("<", "<=", "==") or atom.free != {variable} or variable.type not in (INT, REAL):
        return None
    line = expand(f.sub(*atom.args), lambda _: False)
    if set(line) - {()} != {(variable,)}:
        return None
    root = -Fraction(line.get((), 0)) / line[(variable,)]
    return plain(root), line[(variable,)] > 0


def plain(value: Rational) -> Rational:
    return int(value) if value.denominator == 1 else value


def around(crossings: Iterable[Rational], variable: Term) -> list[Rational]:
    """Values of the variable at the crossings, and on both sides of each, in order."""
    cuts = sorted(crossings)
    if not cuts:
        return [0]
    if variable.type == INT:
        return sorted({value for cut in cuts for value in (math.ceil(cut) - 1, math.floor(cut), math.floor(cut) + 1)})
    middles = (plain(Fraction(low + high, 2)) for low, high in pairwise(cuts))
    return sorted({cuts[0] - 1, *cuts, *middles, cuts[-1] + 1})


def spans(formula: Term, known: dict[Term, Span] | None = None) -> dict[Term, Span]:
    """For some variables, closed bounds that every solution keeps to."""
    found = dict(known or {})
    if formula.op == "or":
        options = [spans(part, found) for part in formula.args]
        return {
            each: (min(option[each][0] for option in options), max(option[each][1] for option in options))
            for each in options[0]
            if all(each in option for option in options)
        }
    if formula.op == "and":
        # A second pass, backwards, lets `1 <= i <= j <= 5` bound both.
        for part in (*formula.args, *(part for part in reversed(formula.args) if part.op != "or")):
            found = spans(part, found)
        return found
    atom = formula.args[0] if formula.op == "not" else formula
    if atom.op in ("<", "<=", "==") and atom.args[0].type in (INT, REAL):
        line = expand(f.sub(*atom.args), lambda _: False)
        if all(len(monomial) <= 1 and all(each.op == "var" for each in monomial) for monomial in line):
            signs = ((1, -1) if atom is formula else ()) if atom.op == "==" else (1,) if atom is formula else (-1,)
            for sign in signs:
                _narrow(found, {monomial: sign * value for monomial, value in line.items()})
    return found


def _narrow(found: dict[Term, Span], line: dict[tuple[Term, ...], Rational]) -> None:
    """Use that the linear form is at most 0."""
    ends = {
        monomial: found.get(monomial[0], _EVERYTHING)[slope < 0] if monomial else 1 for monomial, slope in line.items()
    }
    for monomial, slope in line.items():
        others = [(line[other], end) for other, end in ends.items() if other != monomial]
        if monomial and not any(isinstance(end, float) for _, end in others):
            limit = -sum((factor * Fraction(end) for factor, end in others), Fraction(0)) / slope
            low, high = found.get(monomial[0], _EVERYTHING)
            found[monomial[0]] = (low, min(high, limit)) if slope > 0 else (max(low, limit), high)


def finite_ranges(variables: Sequence[Term], formula: Term) -> dict[Term, Sequence[Any]]:
    """For the variables that are seen to have finitely many values in solutions, a list that has them all."""
    bounds = spans(formula)
    ranges: dict[Term, Sequence[Any]] = {}
    for each in variables:
        low, high = bounds.get(each, _EVERYTHING)
        if each.type == BOOL:
            ranges[each] = (False, True)
        elif (listed := _listed(each, formula)) is not None:
            ranges[each] = sorted(value for value in listed if each.type == REAL or value.denominator == 1)
        elif each.type == INT and not (isinstance(low, float) or isinstance(high, float)) and high - low < MAX_ROWS:
            ranges[each] = range(math.ceil(low), math.floor(high) + 1)
    return ranges


def _listed(variable: Term, formula: Term) -> set[Rational] | None:
    if formula.op in ("and", "or"):
        parts = [_listed(variable, part) if variable in part.free else None for part in formula.args]
        lists = [part for part in parts if part is not None]
        if formula.op == "and":
            return min(lists, key=len, default=None)
        return set().union(*lists) if len(lists) == len(parts) else None
    meeting = crossing(formula, variable) if formula.op == "==" else None
    return meeting and {meeting[0]}


def solutions(ranges: dict[Term, Sequence[Any]], formula: Term, limit: int = MAX_ROWS) -> list[Values]:
    """The rows of values, in order, that satisfy the parts of the formula that are about these variables alone."""
    waiting = [part for part in f.conjuncts(formula) if part.free <= set(ranges) and evaluable(part)]
    rows: list[Values] = [()]
    variables: list[Term] = []
    for each in (None, *ranges):
        check_deadline()
        if each is not None:
            if len(rows) * len(ranges[each]) > limit:
                raise TooLarge(f"there are more than {limit:,} combinations of values to list")
            variables.append(each)
            rows = [(*row, value) for row in rows for value in ranges[each]]
        if ready := [part for part in waiting if part.free <= set(variables)]:
            waiting = [part for part in waiting if not part.free <= set(variables)]
            kept = satisfied(f.all_of(ready), variables, rows).tolist()
            rows = [row for row, keep in zip(rows, kept, strict=True) if keep]
    return rows
