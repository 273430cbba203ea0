"""Finding cycles for the exponents of word powers, which `lfl.properties.powers.evaluation.cycles` checks."""

from math import lcm

from lfl.kernel.typed.terms import Term
from lfl.languages.powers.counting import Cycle, least_bound
from lfl.languages.powers.integers import plus
from lfl.languages.powers.language import Part
from lfl.logic import formulas as f
from lfl.logic.solver import Solver


def _period(term: Term, known: dict[Term, int]) -> int:
    """A step that takes each remainder and each rounding in the term round a whole number of cycles."""
    if term not in known:
        own = term.args[1].data.numerator if term.op == "mod" and term.args[1].op == "number" else 1
        scale = term.data.denominator if term.op == "number" else 1
        inner = [_period(each, known) for each in term.args]
        known[term] = own * scale * (inner[0] * lcm(*inner[1:]) if term.op == "mul" else lcm(*inner))
    return known[term]


def cycles(part: Part) -> list[Cycle] | None:
    """A cycle for each exponent, which shows that the part is regular; or None if there are none within reach."""
    step = _period(part.condition, {})
    natural = f.all_of(f.at_most(f.ZERO, each) for each in part.exponents)
    found = []
    for exponent in part.exponents:
        moved = part.at([plus(each, step) if each is exponent else each for each in part.exponents])
        start = least_bound(Solver(natural, f.not_(f.iff(part.condition, moved))), exponent)
        if start is None:
            return None
        found.append((start, step))
    return found
