"""A grammar for a language of word powers, or a member that cannot be pumped.

The exponents of a context-free one are a union of linear sets in which each period touches at most two blocks, and no
two periods cross (Ginsburg and Spanier, 1964).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice
from typing import Any

from lfl.kernel.findings import note
from lfl.kernel.powers.conversion import powers_of
from lfl.kernel.powers.integers import in_semilinear, is_linear, linear_point, naturals, plus, times
from lfl.kernel.powers.language import Part
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.semilinear import Linear, Vector
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, solve
from lfl.logic.terms import Term, function, variable
from lfl.logic.types import NUMBER
from lfl.properties.goals import Goal
from lfl.properties.powers.regularity import slices
from lfl.properties.powers.writing import with_exponents, word_term
from lfl.search.lines import fit_lines, smallest

_MOST_LINEAR_SETS = 10
_MOST_PERIODS = 4
_MOST_SLICES = 2
_FAR = 5040


def settle(goal: Goal) -> None:
    powers = powers_of(goal.kernel, goal.args[0])
    if powers is None:
        for stars in (3, 4):
            for part in islice(slices(goal, goal.args[0], stars), _MOST_SLICES):
                _pump(goal, part)
    elif is_linear(powers.pattern.condition):
        covering = _covering(powers.pattern)
        if covering is not None:
            goal.offer(True, "generated", _grammar(powers.pattern, covering, goal.args[1].alphabet))
        for part in powers.parts:
            _pump(goal, part)
    goal.remark(note("searched", "no grammar was found, and no member that cannot be pumped"))


def _pump(goal: Goal, part: Part) -> None:
    """The slowest line along which every exponent grows keeps closest to the edges of the language."""
    lines = fit_lines(len(part.exponents), lambda early, late: f.all_of([part.at(early), *map(f.less, early, late)]))
    if lines is not None:
        n = variable("n", NUMBER)
        pieces = with_exponents(part.skeleton, [line.written(n) for line in lines])
        goal.offer(False, "pumping", function([n], word_term(pieces)))


def _least(vector: Sequence[Term], *conditions: Term) -> Vector | None:
    model = smallest(Solver(*conditions), plus(*vector))
    return tuple(model[each] for each in vector) if model else None


def _covering(part: Part) -> list[Linear] | None:
    found: list[Linear] = []
    for _ in range(_MOST_LINEAR_SETS):
        base = _least(part.exponents, part.condition, f.not_(in_semilinear(part.exponents, frozenset(found))))
        if base is None:
            return found
        found.append(_widened(part, Linear(base)))
    return None


def _span(period: Vector) -> tuple[int, int]:
    places = [place for place, count in enumerate(period) if count]
    return places[0], places[-1]


def _widened(part: Part, linear: Linear) -> Linear:
    """Add small periods, on near blocks first, for as long as the set stays within the language."""
    size = len(linear.base)
    for low, high in sorted(combinations_with_replacement(range(size), 2), key=lambda pair: pair[1] - pair[0]):
        if any(a < low < b < high or low < a < high < b for a, b in map(_span, linear.periods)):
            continue
        for _ in range(_MOST_PERIODS):
            steps, natural = naturals("p", size)
            shape = [f.less(f.ZERO, s) if k in (low, high) else f.equal(s, f.ZERO) for k, s in enumerate(steps)]
            near, far = ([plus(b, times(n, s)) for b, s in zip(linear.base, steps, strict=True)] for n in (1, _FAR))
            new = f.not_(in_semilinear(near, frozenset({linear})))
            period = _least(steps, natural, *shape, part.at(near), part.at(far), new)
            if period is None:
                break
            wider = Linear(linear.base, linear.periods | {period})
            _, used, point = linear_point(wider)
            if solve(used, f.not_(part.at(point))) is not None:
                break
            linear = wider
    return linear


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
        for period in sorted((p for p in linear.periods if _span(p)[0] == place), key=lambda p: -_span(p)[1]):
            category, end = (index, period), _span(period)[1]
            open_rules[-1][1].append(category)
            yield category, [*word * period[place], category, *(words[end] * period[end] if end > place else ())]
            if end > place:
                open_rules.append((category, []))
            else:
                yield category, []
        place += 1
    yield open_rules.pop()
