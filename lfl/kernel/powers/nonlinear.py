"""Membership in word powers whose exponents are not linear, such as `a^(2^n)`, by trying each value."""

from collections.abc import Sequence

from lfl.kernel.evaluator import Evaluator
from lfl.languages.words import Word
from lfl.logic.limits import check_deadline
from lfl.logic.terms import Term, subterms


def by_trial(ev: Evaluator, word: Word, powers: Term) -> bool | None:
    """None unless some exponent is not linear, and the word's length bounds every variable."""
    *variables, body = powers.args[0].args
    condition, pattern = body.args
    pieces = [each for each in (pattern.args if pattern.op == "concat" else [pattern]) if each.free]
    if not all(each.op == "repeat" and not each.args[0].free and ev.value(each.args[0]) for each in pieces):
        return None
    exponents = [each.args[1] for each in pieces]
    if not all(map(_grows, exponents)) or not any(map(_is_curved, exponents)):
        return None
    if not all(any(_is_at_least(each, bound) for each in exponents) for bound in variables):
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
