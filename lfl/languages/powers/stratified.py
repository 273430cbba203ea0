"""A guess at a grammar for a language of word powers.

The exponents of a context-free one are a union of linear sets in which each period touches at most two blocks, and no
two periods cross (Ginsburg and Spanier, 1964).
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any

from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import TRUE, Term, number, subterms
from lfl.languages.powers.integers import at_most, has_quantifier, minus, naturals, plus, times
from lfl.languages.powers.language import Part, Powers
from lfl.languages.powers.least import least_vector
from lfl.languages.semilinear import Linear, Vector
from lfl.languages.words import Alphabet
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, solve

_MOST_CASES = 60
_MOST_PERIODS = 40
_MOST_BASES = 200
_FAR = 10**9


def proposed_grammar(language: Powers, alphabet: Alphabet) -> Grammar | None:
    """The exponents are covered by convex cases. Each choice is the least one, so no model of the solver shows."""
    part = language.pattern
    uncovered = Solver(part.condition)
    covering: list[Linear] = []
    for _ in range(_MOST_CASES):
        point = least_vector(uncovered, part.exponents)
        if point is None:
            return _grammar(part, list(dict.fromkeys(covering)), alphabet)
        case = _widest_case(part, point)
        periods = _periods(case, point)
        bases = _bases(case, periods)
        if bases is None:
            return None
        covering += [Linear(base, nested) for nested in _nestings(periods) for base in bases]
        uncovered.add(f.not_(case.condition))
    return None


def _widest_case(part: Part, point: Vector) -> Part:
    """A region around the point, bounded by as few of the condition's own comparisons as keep it in the language."""
    size = len(point)
    probes = [[0] * size, *([int(place == axis) for place in range(size)] for axis in range(size))]
    sides: dict[Term, tuple[Any, ...]] = {}
    for term in subterms(part.condition):
        if not term.free <= set(part.exponents) or has_quantifier(term):
            continue
        if term.op == "mod":
            gap = f.sub(term, number(f.compiled(term, part.exponents)(point)))
        elif term.op in ("<", "<=", "=="):
            gap = f.sub(*term.args)
        else:
            continue
        gap = _branch(gap, dict(zip(part.exponents, map(number, point), strict=True)))
        for side in (gap, f.neg(gap)):
            value = f.compiled(side, part.exponents)
            for compare in (f.less, f.at_most)[(value(point) == 0) :] if value(point) >= 0 else ():
                sides[compare(f.ZERO, side)] = len(side.free), compare is f.at_most, [*map(value, probes)]
    natural = f.all_of(f.at_most(f.ZERO, each) for each in part.exponents)
    outside, kept = Solver(natural, f.not_(part.condition)), sorted(sides, key=sides.__getitem__)
    for side in list(kept):
        rest = [each for each in kept if each is not side]
        kept = kept if outside.solve(*rest) else rest
    return part._replace(condition=f.all_of([natural, *kept, *([part.condition] if outside.solve(*kept) else [])]))


def _branch(term: Term, point: dict[Term, Term]) -> Term:
    """A number with each `if`, as in `abs` and `max`, replaced by the branch that the point takes."""
    if term.op == "if":
        return _branch(term.args[1 if f.instantiate(term.args[0], point) is TRUE else 2], point)
    return f.rebuild(term, [_branch(each, point) for each in term.args]) if term.args else term


def _periods(case: Part, point: Vector) -> frozenset[Vector]:
    """The least steps, on one block or on two, that never leave the case."""
    size = len(point)
    steps, natural = naturals("p", size)
    near, far = ([plus(start, times(n, step)) for start, step in zip(point, steps, strict=True)] for n in (1, _FAR))
    solver = Solver(natural, case.at(near), case.at(far), f.less(f.ZERO, plus(*steps)))
    solver.add(*(f.any_of(f.equal(each, f.ZERO) for each in three) for three in combinations(steps, 3)))
    periods: frozenset[Vector] = frozenset()
    for _ in range(_MOST_PERIODS):
        period = least_vector(solver, steps)
        if period is None:
            break
        if solve(case.condition, f.not_(_moved(case, period, 1))) is None:
            periods |= {period}
            # A larger step is needed only if what is left of it after this one is no step itself.
            rest = [minus(each, count) for each, count in zip(steps, period, strict=True)]
            reached = [[plus(a, times(n, b)) for a, b in zip(point, rest, strict=True)] for n in (1, _FAR)]
            solver.add(f.not_(f.all_of([*(at_most(f.ZERO, each) for each in rest), *map(case.at, reached)])))
        else:
            solver.add(f.not_(f.all_of(map(f.equal, steps, map(number, period)))))
    return frozenset(period for period in periods if not _is_dispensable(period, periods))


def _is_dispensable(period: Vector, periods: frozenset[Vector]) -> bool:
    """Of many periods on two blocks, the steepest and the flattest do, with more bases, and are far easier to check."""
    low, high = _span(period)
    slopes = sorted(Fraction(each[high], each[low]) for each in periods if _span(each) == (low, high))
    return len(slopes) > 3 and slopes[0] < Fraction(period[high], period[low]) < slopes[-1]


def _moved(case: Part, period: Vector, sign: int) -> Term:
    return case.at([plus(each, sign * count) for each, count in zip(case.exponents, period, strict=True)])


def _bases(case: Part, periods: frozenset[Vector]) -> list[Vector] | None:
    """The points of the case that no period leads to, unless they are many."""
    solver = Solver(case.condition, *(f.not_(_moved(case, period, -1)) for period in periods))
    if solver.solve(f.at_most(number(_FAR), plus(*case.exponents))):
        return None
    bases: list[Vector] = []
    while len(bases) <= _MOST_BASES:
        if (model := solver.solve()) is None:
            return sorted(bases)
        bases.append(tuple(model[each] for each in case.exponents))
        solver.add(f.not_(f.all_of(map(f.equal, case.exponents, map(number, bases[-1])))))
    return None


def _span(period: Vector) -> tuple[int, int]:
    places = [place for place, count in enumerate(period) if count]
    return places[0], places[-1]


def _nestings(periods: frozenset[Vector]) -> list[frozenset[Vector]]:
    """The largest sets of periods of which no two cross. They suffice if two that cross can be traded for others."""
    found = {periods}
    for one, other in permutations(sorted(periods), 2):
        (a, b), (c, d) = _span(one), _span(other)
        if a < c < b < d:
            check_deadline()
            found = {each - {out} if {one, other} <= each else each for each in found for out in (one, other)}
            found = {each for each in found if not any(each < wider for wider in found)}
    return sorted(found, key=sorted)


def _grammar(part: Part, covering: list[Linear], alphabet: tuple[str, ...]) -> Grammar:
    rules = [rule for index, linear in enumerate(covering) for rule in _rules(part, linear, index)]
    return Grammar.build(None, rules or [(None, [None])], alphabet, lambda key: "S" if key is None else "X")


def _rules(part: Part, linear: Linear, index: int) -> Iterator[tuple[Any, list[Any]]]:
    """Each period is a category that wraps the blocks between its two ends, and periods nest like brackets."""
    words = [word for word, starred in part.skeleton if starred]
    open_rules: list[tuple[Any, list[Any]]] = [(None, [])]
    place = 0
    for word, starred in part.skeleton:
        if not starred:
            open_rules[-1][1].extend(word)
            continue
        while open_rules[-1][0] and _span(open_rules[-1][0][1])[1] == place:
            yield open_rules.pop()
        open_rules[-1][1].extend(word * linear.base[place])
        for period in sorted((p for p in sorted(linear.periods) if _span(p)[0] == place), key=lambda p: -_span(p)[1]):
            category, end = (index, period), _span(period)[1]
            open_rules[-1][1].append(category)
            yield category, [*word * period[place], category, *(words[end] * period[end] if end > place else ())]
            if end > place:
                open_rules.append((category, []))
            else:
                yield category, []
        place += 1
    yield open_rules.pop()
