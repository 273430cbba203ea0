"""Showing that a relation on nodes has no infinite clique.

Along some subsequence, each coordinate and each linear form stays the same or grows fast. If no two, three or four
nodes are related and behave so, there is no clique. That is enough for linear arithmetic over whole numbers.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from lfl.claims.meaning.formulas import statement
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.first_order import FirstOrder
from lfl.kernel.hol.terms import Term, apply, function, make, number, replaced, subterms
from lfl.kernel.hol.types import BOOL, REAL
from lfl.properties.learnability.scales import Scaling
from lfl.tactics.reasoning import first

_SIZES = ("_clique_of_two", "_clique_of_three", "_clique_of_four")
_MOST_FORMS = 12
_LARGEST_MODULUS = 1000
_MARGIN = 4


def no_clique(scaling: Scaling, clique: Term) -> int:
    """The denial of `_has_clique(nodes, relation)`."""
    nodes, relation = clique.args[1:]
    z = fresh(nodes.type.args[0])
    coordinates = list(scaling.coordinates(z))
    if any(each.type not in (REAL, BOOL) for each in coordinates):
        stages = [_apart(scaling, clique, z, coordinates)]
    else:
        plain = [each if each.type == REAL else make("if", each, number(1), number(0)) for each in coordinates]
        y = fresh(z.type)
        related = FirstOrder(Evaluation(statement)).of(make("and", apply(nodes, z), apply(apply(relation, z), y)))
        forms = [each for each in _forms(related, z, y, coordinates) if each not in plain]
        negatives = [make("mul", number(-1), each) for each in plain]
        growth = far_above(related, plain)
        stages = [_growing(scaling, clique, z, each, growth) for each in (plain, [*plain, *forms, *negatives])]

    def refuted(facts: Sequence[int], theorem: str) -> int:
        few = scaling.instance(theorem, *scaling.formula(facts[-1]).args[1].args[1:])
        denial = scaling.fact(make("not", scaling.formula(few).args[1]))
        return scaling.follows(make("not", clique), denial, few, *facts)

    order = [(stages[0], _SIZES[0]), *((each, size) for size in _SIZES[1:] for each in stages)]
    return first(*(partial(refuted, *each) for each in order))


def _numerals(term: Term) -> list[Fraction]:
    return [abs(each.data) for each in subterms(term) if each.op == "number" and each.data]


def far_above(related: Term, coordinates: Sequence[Term]) -> Term:
    """A number that is far above each linear form of a node."""
    numerals = _numerals(related)
    most = math.ceil(max(numerals, default=1)) * max((each.denominator for each in numerals), default=1)
    sizes = [make("if", make("<", each, number(0)), make("mul", number(-1), each), each) for each in coordinates]
    return make("mul", number(2 * most + 2), make("add", *sizes, number(most + 1)))


def _growing(scaling: Scaling, clique: Term, z: Term, forms: Sequence[Term], growth: Term) -> list[int]:
    """A chain of implications from the clique to one in which each form behaves."""
    facts: list[int] = []
    for each in forms:
        values = *clique.args[1:], function([z], each), function([z], growth)
        facts.append(scaling.instance("_clique_with_form", *values))
        clique = scaling.formula(facts[-1]).args[1]
    return facts


def _apart(scaling: Scaling, clique: Term, z: Term, coordinates: Sequence[Term]) -> list[int]:
    """The same with scales, for nodes with strings or sets."""
    levels, facts = scaling.scale_on(clique.args[1]).levels, list[int]()
    for each in coordinates:
        values = *clique.args[1:], levels, *scaling.usual_scale(each.type), function([z], each), number(_MARGIN)
        step = scaling.instance("_clique_with_coordinate", *values)
        premise, conclusion = scaling.formula(step).args
        known = [scaling.fact(each) for each in premise.args if each is not clique]
        facts.append(scaling.steps.step("solve", make("implies", clique, conclusion), step, *known))
        clique = conclusion
    return facts


def _forms(related: Term, z: Term, y: Term, coordinates: Sequence[Term]) -> Iterator[Term]:
    """The parts of each comparison that belong to one node, and the remainders by the numbers that occur."""
    numeric = [each for each in coordinates if each.type == REAL]
    found: dict[Term, None] = {}
    for part in subterms(related):
        is_comparison = part.op in ("<", "<=", "==") and part.args[0].type == REAL
        for node in (z, y) if is_comparison or part.op == "floor" else ():
            slopes = [_slope(part, replaced(each, {z: node})) for each in numeric]
            if sum(map(bool, slopes)) > 1:
                factor = math.lcm(*(each.denominator for each in slopes))
                found[
                    make("add", *(make("mul", number(s * factor), e) for s, e in zip(slopes, numeric, strict=True)))
                ] = None
    yield from list(found)[:_MOST_FORMS]
    modulus = math.lcm(*(each.numerator for each in _numerals(related) if each.numerator <= _LARGEST_MODULUS))
    for each in numeric if 1 < modulus <= _LARGEST_MODULUS else ():
        yield make("add", each, make("mul", number(-modulus), make("floor", make("div", each, number(modulus)))))


def _slope(term: Term, x: Term) -> Fraction:
    """The coefficient of x in a linear term, or in the difference of the sides of a comparison."""
    if term is x:
        return Fraction(1)
    if term.op in ("<", "<=", "=="):
        return _slope(term.args[0], x) - _slope(term.args[1], x)
    if term.op == "mul":
        factors = [each.data if each.op == "number" else _slope(each, x) for each in term.args]
        return Fraction(math.prod(factors)) if any(each.op != "number" for each in term.args) else Fraction(0)
    return sum((_slope(each, x) for each in term.args), Fraction(0)) if term.op in ("add", "floor") else Fraction(0)
