"""A grammar for a language of word powers. It is proposed by a heuristic, and compared exactly before any use.

The exponents of a context-free one are a union of linear sets in which each period touches at most two blocks, and no
two periods cross (Ginsburg and Spanier, 1964).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any

from lfl.kernel.contextfree.conversions import grammar_of
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.powers.conversion import powers_of
from lfl.kernel.powers.integers import in_semilinear, is_linear, linear_point, naturals, plus, times
from lfl.kernel.powers.language import Part, Powers, from_grammar
from lfl.kernel.values import Combination
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.contextfree.operations import union
from lfl.languages.semilinear import Linear, Vector
from lfl.languages.words import Alphabet
from lfl.logic import formulas as f
from lfl.logic.simplest import smallest
from lfl.logic.solver import Solver, solve, solver_name
from lfl.logic.terms import TRUE, Term, boolean, number
from lfl.logic.types import INT

_MOST_LINEAR_SETS = 10
_MOST_PERIODS = 4
_FAR = 5040


def grammar_for(ev: Evaluator, value: Any) -> Grammar | None:
    """As `grammar_of`, and also for word powers and unions with them."""
    value = ev.as_set(value)
    if (grammar := grammar_of(ev, value)) is not None:
        return grammar
    if isinstance(value, Combination) and value.op == "union":
        grammars = [grammar for part in value.parts if (grammar := grammar_for(ev, part))]
        return union(*grammars) if len(grammars) == len(value.parts) else None
    powers = powers_of(ev, value)
    if powers is None or not is_linear(powers.pattern.condition):
        return None
    ev.rely(solver_name())
    grammar = proposed_grammar(powers, powers.symbols)
    derived = grammar and from_grammar(grammar)
    return grammar if derived and _within(powers, derived) and _within(derived, powers) else None


def _within(smaller: Powers, larger: Powers) -> bool:
    return all(solve(part.condition, f.not_(larger.holds(part.string))) is None for part in smaller.parts)


def proposed_grammar(language: Powers, alphabet: Alphabet) -> Grammar | None:
    for by_cases in (True, False):
        if (covering := _covering(language.pattern, by_cases)) is not None:
            return _grammar(language.pattern, covering, alphabet)
    return None


def _least(vector: Sequence[Term], *conditions: Term) -> Vector | None:
    model = smallest(Solver(*conditions), plus(*vector))
    return tuple(model[each] for each in vector) if model else None


def _case(formula: Term, point: dict[Term, Term], truth: bool = True) -> Term:
    """One way for a formula to have the truth value that it has at the point: one side of each `or` and `!=`."""
    if formula.op == "not":
        return _case(formula.args[0], point, not truth)
    if formula.op == ("and" if truth else "or"):
        return f.all_of(_case(each, point, truth) for each in formula.args)
    if formula.op in ("and", "or"):
        ways = [_case(each, point, truth) for each in formula.args if f.instantiate(each, point) is boolean(truth)]
    elif formula.op == "==" and formula.args[0].type == INT and not truth:
        ways = [way for way in map(f.less, formula.args, formula.args[::-1]) if f.instantiate(way, point) is TRUE]
    else:
        ways = []
    return ways[0] if ways else formula if truth else f.not_(formula)


def _covering(part: Part, by_cases: bool) -> list[Linear] | None:
    found: list[Linear] = []
    for _ in range(_MOST_LINEAR_SETS):
        base = _least(part.exponents, part.condition, f.not_(in_semilinear(part.exponents, frozenset(found))))
        if base is None:
            return found
        point = dict(zip(part.exponents, map(number, base), strict=True))
        case = part._replace(condition=_case(part.condition, point)) if by_cases else part
        # From its own least point, one linear set often covers the whole case.
        whole = _widened(case, Linear(_least(case.exponents, case.condition) or base))
        found.append(whole if whole.covers(Linear(base)) else _widened(case, Linear(base)))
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
