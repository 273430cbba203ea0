"""Infinite cliques as points and parameters that move along a line, where the evaluator finds one."""

from collections.abc import Iterator, Mapping
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.classes import Part
from lfl.kernel.typed.terms import NAT, Term, function, make, number, string, variable
from lfl.kernel.typed.types import BOOL, INT, NUMBER, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.solver import solve
from lfl.properties.elasticity.evaluation.ramsey import is_arithmetic, pumped_clique, quantifier_free
from lfl.properties.elasticity.evaluation.scales import CliqueProblem, has_clique

TIME = variable("t", NUMBER)

_SPEEDS = (60, 60**3)  # multiples of the usual moduli
_INSIDE = make("and", make("<", f.ZERO, TIME), make("<", TIME, f.ONE))
_SEGMENT = make("comprehension", f.DOMAINS[REAL], function([TIME], _INSIDE), type=NAT.type, data=False)

Line = tuple[Term, Mapping[Term, Term]]  # the times, and the coordinates of the node at `TIME`


def lines(ev: Evaluator, problem: CliqueProblem, part: Part) -> Iterator[Line]:
    """Candidates, of which the first that fits is soon found."""
    if not part.parameters:
        return
    if is_arithmetic(problem):
        yield from _rays(ev, quantifier_free(problem))
    elif pumped := pumped_clique(ev, problem):
        terms = {x: _pumped(x, [each.at(n) for n in range(3)]) for x, each in zip(problem.later, pumped, strict=True)}
        yield NAT, {x: each for x, each in terms.items() if each is not None}


def _rays(ev: Evaluator, problem: CliqueProblem) -> Iterator[Line]:
    """The nodes run off at a steady speed, or along a short segment towards a limit."""
    formula, rays = has_clique(problem)
    if (model := solve(formula)) is None:
        return
    found = [[f.instantiate(each, {x: ev.term_of(model[x]) for x in each.free}) for each in ray] for ray in rays]
    for speed in map(number, _SPEEDS):
        for times, far, near in ((NAT, f.add(TIME, f.ONE), f.ONE), (_SEGMENT, f.ONE, f.sub(f.ONE, TIME))):
            node = {
                x: a if x.type == BOOL else f.add(a, f.mul(f.mul(b, speed), far), f.mul(f.div(d, speed), near))
                for x, (a, b, d) in zip(problem.later, found, strict=True)
            }
            yield times, node


def _pumped(x: Term, values: list[Any]) -> Term | None:
    """A number that grows by equal steps, or a string u v^t w, from its first three values."""
    first, second, third = values
    if x.type == INT:
        return f.add(number(first), f.mul(number(second - first), TIME))
    for cut in range(len(first) + 1) if x.type == STRING else ():
        u, v, w = first[:cut], second[cut : cut + len(second) - len(first)], first[cut:]
        if (u + v + w, u + v + v + w) == (second, third):
            return make("concat", string(u), make("repeat", string(v), TIME, type=STRING), string(w), type=STRING)
    return None
