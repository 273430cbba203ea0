"""Which uses of definitions to unfold, and which terms to compute instead."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from lfl.claims.meaning.formulas import statement
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.terms import Term, make, number
from lfl.kernel.hol.types import BOOL, REAL
from lfl.kernel.limits import OutOfTime, Unsettled

_SMALL = 8  # a recursion from such a number is unfolded to its end
_DIGITS = 10**12  # of the bounds on an irrational number


def cost(use: Term) -> int | None:
    """None unless it uses a definition. The library's plumbing is free, so that notions are what is counted."""
    if use.op != "apply":
        return None
    is_set = use.type.name == "function"
    while use.args[0].op == "apply":
        use = use.args[0]
    head, *arguments = use.args
    if head.op != "defined":
        return None
    name, falling = head.data
    if falling is None and is_set:  # a set is unfolded where an element is asked for
        return None
    if falling is None:
        return 0 if name.startswith("_") or name == "Classes" else 2
    is_small = arguments[falling].op == "number" and 0 <= arguments[falling].data <= _SMALL
    return 0 if is_small and name.startswith("_") else 2


@lru_cache(maxsize=10_000)
def simplified(use: Term) -> Term:
    """The use with each sum among its arguments collected, so that f(n + 1 - 1) and f(n) are unfolded only once."""
    if use.op == "apply":
        return Term("apply", (simplified(use.args[0]), *(_collected(e) if e.op == "add" else e for e in use.args[1:])))
    return use


def _collected(total: Term) -> Term:
    one, multiples = number(1), defaultdict[Term, Fraction](Fraction)

    def count(term: Term, times: Fraction) -> None:
        if term.op == "add":
            for each in term.args:
                count(each, times)
        elif term.op == "number":
            multiples[one] += times * term.data
        elif term.op == "mul" and len(term.args) == 2 and term.args[0].op == "number":
            count(term.args[1], times * term.args[0].data)
        else:
            multiples[term] += times

    count(total, Fraction(1))
    constant = multiples.pop(one, Fraction(0))
    parts = [term if times == 1 else make("mul", number(times), term) for term, times in multiples.items() if times]
    parts += [number(constant)] if constant or not parts else []
    return parts[0] if len(parts) == 1 else make("add", *parts)


@lru_cache(maxsize=10_000)
def computable_facts(term: Term) -> tuple[Term, ...]:
    """Closed terms that the kernel can compute, and that give this term's value or close bounds on it."""
    if term.free or term.type not in (BOOL, REAL):
        return ()
    if computed(term) is not None:
        return (term,)
    if term.type == REAL and (scaled := computed(make("floor", make("mul", term, number(_DIGITS))))) is not None:
        low = scaled.data / _DIGITS
        return make("<=", number(low), term), make("<", term, number(low + Fraction(1, _DIGITS)))
    return ()


def computed(term: Term) -> Term | None:
    """The truth value or the rational number that the kernel computes for the term, if it can."""
    try:
        return Evaluation(statement).result(term)
    except OutOfTime:
        raise
    except (Unsettled, RecursionError):
        return None
