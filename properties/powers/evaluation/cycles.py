"""Certificates about a set of exponents: the values of some natural variables that meet a formula of arithmetic."""

from collections.abc import Sequence

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, number
from lfl.logic import formulas as f
from lfl.logic.solver import solve


def check_cycles(exponents: Sequence[Term], condition: Term, cycles: Sequence[tuple[int, int]]) -> None:
    """Each exponent has a start and a step, such that from the start on, adding the step never changes whether the
    condition holds. Finitely many states can then count the exponents, so the strings `u^m v^n ...` whose exponents
    meet the condition form a regular language.
    """
    if len(cycles) != len(exponents) or any(start < 0 or step < 1 for start, step in cycles):
        raise Unsettled("the exponents were not given one cycle each")
    natural = f.all_of(f.at_most(f.ZERO, each) for each in exponents)
    for exponent, (start, step) in zip(exponents, cycles, strict=True):
        moved = f.instantiate(condition, {exponent: f.add(exponent, number(step))})
        if solve(natural, f.at_most(number(start), exponent), f.not_(f.iff(condition, moved))) is not None:
            raise Unsettled("an exponent does not keep to the cycle that was found")
