"""Linear laws for the solver about sequences such as `2^(n + 1)` and `n/(n + 1)`.

Each is a multiple of `b^n`, or is linear in `1/(n + q)`. Those basic sequences are known only by how they grow or fall.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, permutations

from lfl.kernel.hol.decision import Advice, facts
from lfl.kernel.hol.first_order import FirstOrder
from lfl.kernel.hol.terms import Term, make, number, subterms
from lfl.kernel.hol.types import REAL
from lfl.kernel.hol.whole_numbers import denominator
from lfl.properties.core.number_facts import Instance, kind_of

_ONE = number(1)


def _line(term: Term, n: Term) -> tuple[Fraction, Fraction] | None:
    """The p and q, if the term is p*n + q."""
    if term is n or term.op == "number":
        return (Fraction(1), Fraction(0)) if term is n else (Fraction(0), Fraction(term.data))
    if term.op not in ("add", "mul"):
        return None
    slope, offset = Fraction(0), Fraction(term.op == "mul")
    for each in term.args:
        if (line := _line(each, n)) is None or (term.op == "mul" and slope and line[0]):
            return None
        p, q = line
        slope, offset = (slope + p, offset + q) if term.op == "add" else (slope * q + offset * p, offset * q)
    return slope, offset


def _is_power(term: Term) -> bool:
    return term.op == "apply" and kind_of(term) == "_pow" and term.args[1].op == "number" and term.args[1].data > 0


def _reduction(term: Term) -> Instance | None:
    """The theorem that writes the term with a simpler sequence."""
    if len(term.free) != 1 or term.loose or (n := next(iter(term.free))).type != REAL:
        return None
    if _is_power(term):
        line = _line(term.args[2], n)
        is_whole = line is not None and all(each.denominator == 1 for each in line)
        return ("_power_of_line", (*term.args[1:], number(line[0]), n, number(line[1]))) if line and is_whole else None
    if term.op != "div":
        return None
    top, bottom = term.args
    factor, power = bottom.args if bottom.op == "mul" and len(bottom.args) == 2 else (_ONE, bottom)
    if top.op == factor.op == "number" and _is_power(power):
        return "_over_power", (top, bottom, factor, *power.args[1:])
    above, below = _line(top, n), _line(bottom, n)
    if above is None or below is None or not below[0] or below[1] / below[0] <= 0:
        return None
    return "_over_line", (top, bottom, *map(number, above), number(below[0]), n, number(below[1]))


def may_be_sequence(term: Term) -> bool:
    """Whether a part of a sentence is a quotient or a power of a number, and has one variable."""
    return len(term.loose) == 1 and (term.op == "div" or _is_power(term))


def is_basic(term: Term) -> bool:
    """Whether it is `b^n` or `1/(n + q)`."""
    if _is_power(term):
        return term.args[2].op == "variable"
    (n,), (top, bottom) = term.free, term.args
    line = _line(bottom, n)
    return top is _ONE and line is not None and bottom is make("add", n, number(line[1]))


def sequences_in(reduction: FirstOrder, formula: Term, goal: Term) -> list[Term]:
    """The sequences of a formula, and the simpler ones that they are written with."""
    found: dict[Term, None] = {}
    formulas = [formula]
    while new := [each for each in subterms(*formulas) if each not in found and _reduction(each)]:
        found.update(dict.fromkeys(new))
        formulas = facts(reduction, Advice(theorems=tuple(_reductions(new))), goal)
    return list(found)


def _reductions(terms: Iterable[Term]) -> Iterator[Instance]:
    return (found for each in terms if not is_basic(each) and (found := _reduction(each)))


def sequence_advice(reduction: FirstOrder, formula: Term, goal: Term, is_wanted: Callable[[Term], bool]) -> Advice:
    terms = sequences_in(reduction, formula, goal)
    wanted, basic = list(filter(is_wanted, terms)), list(filter(is_basic, terms))
    powers, reciprocals = list(filter(_is_power, basic)), [each for each in basic if not _is_power(each)]
    theorems = list(_reductions(wanted))
    for each in filter(is_wanted, powers):
        is_whole = each.args[1].data.denominator == 1 and each.args[1].data > 1
        theorems.append(("_one_power", each.args[1:]))
        if is_whole and denominator(each.args[2]):  # among real variables, remainders only slow the solver down
            theorems.append(("_power_of_whole", each.args[1:]))
    for each in subterms(formula):
        is_multiple = each.op == "mul" and len(each.args) == 2 and each.args[0].op == "number"
        if is_multiple and each.args[1] in wanted and _is_power(each.args[1]):
            theorems += [("_power_of_whole", each.args[1].args[1:]), ("_whole_multiple", each.args)]
    theorems += [("_reciprocal", each.args[1].args) for each in filter(is_wanted, reciprocals)]
    for one, other in permutations(powers, 2):
        if one.args[1] is other.args[1] and (is_wanted(one) or is_wanted(other)):
            theorems.append(("_two_powers", (*one.args[1:], other.args[2])))
    for pair in combinations(reciprocals, 2):
        if any(map(is_wanted, pair)):
            theorems.append(("_two_reciprocals", tuple(each.args[1] for each in pair)))
    return Advice((), tuple(theorems), (), tuple(wanted))
