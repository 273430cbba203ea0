"""Word powers whose exponents are not linear, such as `a^(2^n)`: membership by trial, and how fast they grow."""

import math
from collections.abc import Sequence
from typing import Any

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.values import Described
from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import NAT, Term, apply, make, number, subterms, variable
from lfl.kernel.typed.types import NUMBER
from lfl.languages.words import Word
from lfl.logic.terms import for_all, for_some


def _exponents(ev: Evaluator, powers: Term) -> list[Term] | None:
    """The exponents that have variables, if all of them grow and one is not linear."""
    pattern = powers.args[0].args[-1].args[1]
    pieces = [each for each in (pattern.args if pattern.op == "concat" else [pattern]) if each.free]
    if not all(each.op == "repeat" and not each.args[0].free and ev.value(each.args[0]) for each in pieces):
        return None
    exponents = [each.args[1] for each in pieces]
    return exponents if all(map(_grows, exponents)) and any(map(_is_curved, exponents)) else None


def growth(ev: Evaluator, language: Any) -> float:
    """A d such that the language is infinite and has only O(N^(1/d)) lengths up to N; or 0 if none is known.

    An infinite context-free language has d <= 1, as pumping gives it an arithmetic progression of lengths.
    """
    if not isinstance(language, Described) or language.op != "powers" or len(language.term.args[0].args) != 2:
        return 0
    degree = max(map(_degree, _exponents(ev, language.term) or [number(0)]))
    if degree < 1:
        return 0
    require_defined_sets(ev, language)
    bound, n = variable("b", NUMBER), variable("n", NUMBER)
    beyond = make("and", make(">=", n, bound), apply(language.term.args[0], n).args[0])
    return degree if ev.holds(for_all([(bound, NAT)], for_some([(n, NAT)], beyond))) else 0


def _degree(term: Term) -> float:
    """For a term that grows with one variable n: it is at least n^d for large n. -1 is for a term that may be 0."""
    if term.op in ("number", "var"):
        return 1 if term.op == "var" else min(term.data - 1, 0)
    degrees = [_degree(each) for each in term.args]
    if term.op == "add":
        return max(degrees)
    if min(degrees) < 0:
        return -1
    if term.op == "mul":
        return sum(degrees)
    base, exponent = map(_constant, term.args)
    return math.inf if base >= 2 and degrees[1] else degrees[0] * max(exponent, 1)


def by_trial(ev: Evaluator, word: Word, powers: Term) -> bool | None:
    """None unless some exponent is not linear, and the word's length bounds every variable."""
    *variables, body = powers.args[0].args
    condition, pattern = body.args
    exponents = _exponents(ev, powers) or []
    if not all(any(_is_at_least(each, bound) for each in exponents) for bound in variables) or not exponents:
        return None

    def search(chosen: Sequence[int]) -> bool:
        if len(chosen) == len(variables):
            case = dict(zip(variables, chosen, strict=True))
            return ev.holds(condition, case) and ev.value(pattern, case) == word
        for value in range(len(word) + 1):
            check_deadline()
            least = dict.fromkeys(variables, 0) | dict(zip(variables, (*chosen, value), strict=False))
            if any(ev.value(each, least) > len(word) for each in exponents):
                return False
            if search((*chosen, value)):
                return True
        return False

    return search(())


def _constant(term: Term) -> int:
    """A whole number that is written out, or else -1."""
    return term.data if term.op == "number" and isinstance(term.data, int) else -1


def _grows(term: Term) -> bool:
    """Whether it is a natural number that never falls when a variable rises."""
    if term.op == "pow":
        return (
            max(map(_constant, term.args)) >= 1 and min(map(_constant, term.args)) != 0 and all(map(_grows, term.args))
        )
    return term.op == "var" or _constant(term) >= 0 or (term.op in ("add", "mul") and all(map(_grows, term.args)))


def _is_curved(term: Term) -> bool:
    return any(
        (each.op == "pow" and bool(each.free)) or (each.op == "mul" and sum(bool(arg.free) for arg in each.args) > 1)
        for each in subterms(term)
    )


def _is_at_least(term: Term, bound: Term) -> bool:
    """For a term that grows."""
    if term.op == "add":
        return any(_is_at_least(each, bound) for each in term.args)
    if term.op == "mul":
        return bound in term.free and all(_constant(each) >= 1 or _is_at_least(each, bound) for each in term.args)
    if term.op == "pow":
        base, exponent = term.args
        return _is_at_least(base, bound) or (_constant(base) >= 2 and _is_at_least(exponent, bound))
    return term is bound
