"""Nothing proves a cited theorem, or that a definition says what the built-in computes. So both are attacked here.

X and Y become a few numbers, each variable gets a drawn value, and evaluation, which does not use the library, judges.
Run `python -m tests.library.test_attacks DRAWS` for a longer attack with lfl's search, which also has Nat for X and
infinite classes for values. It lists the entries that it cannot reach.
"""

import random
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import pytest

from lfl.advice import catalogue
from lfl.claims import library
from lfl.evaluator import topics
from lfl.kernel.limits import seconds_left, time_limit
from lfl.kernel.typed.terms import (
    NAT,
    apply,
    boolean,
    function,
    make,
    number,
    substitute,
    tuple_term,
    variable,
    with_args,
)
from lfl.kernel.typed.types import BOOL, NUMBER, POINT_TYPES, fits, join, set_of
from lfl.logic import builtins
from lfl.logic.terms import universals
from lfl.properties.prover import Prover
from lfl.runner.settling import Settler
from lfl.runner.tasks import room_to_recurse
from tests.support import read

POINTS = range(3)
MOST_VALUE = 9  # above any measure of a class on these points
CITED = [name for name in catalogue.theorems() if library.theorem(name).keyword == "theorem"]
MORE_NUMBERS = {"Real": [-1, Fraction(1, 2), 3], "Int": [-1, 3], "Nat": [3], "comprehension": [Fraction(1, 2)]}
INFINITE = """
show { {0}, Nat }
show NatSet
show NatSet union {Nat}
show ({ x in Nat | x < k } for k in Nat)
show ({ x in Nat | x < k } for k in Nat) union {Nat}
show ({ x in Nat | x >= k } for k in Nat)
show ({k} for k in Nat)
show ({0, k} for k in Nat)
show (Nat - {k} for k in Nat)
show (Nat - {k} for k in Nat) union {Nat}
show Nat
show Nat - {0}
show {0}
show {0, 1}
"""


class EvaluatorAlone(Settler):
    """The kernel's steps may use the theorem that is under attack, so they would add nothing."""

    def _confirmed(self, found, *_):
        return found


class Effort(NamedTuple):
    draws: int = 12
    seconds: float = 0.1  # for one verdict
    searches: bool = False
    infinite: bool = False


QUICK = Effort()


class NotDrawn(Exception):
    pass


def span(low, high):
    return make("range", number(low), number(high), type=set_of(NUMBER))


FEW = span(POINTS[0], POINTS[-1])


def _with_numbers(kind):
    parts, denotes = tuple(map(_with_numbers, kind.args)), kind.denotes and _with_numbers(kind.denotes)
    return NUMBER if kind in POINT_TYPES else kind._replace(args=parts, denotes=denotes)


def _is_built_in(name):
    """A built-in of the same name may be for other arguments, as `restrict` is for transducers."""
    forms = builtins.names().get(name, ())
    kinds = [_with_numbers(each) for each in library.entry(name).term.type.args[:-1]] if forms else []
    return any(all(fits(*pair, {}) for pair in zip(kinds, form.parameters, strict=False)) for form in forms)


BUILT_IN = list(filter(_is_built_in, catalogue.definitions()))


def _all_of(kind, points):
    if kind.name == "set":
        return make("powerset", _all_of(kind.element, points), type=set_of(kind))
    return points if kind == NUMBER else make("universe", type=set_of(kind))


@cache
def over(points, term):
    """The term with these points for X and Y. A set whose supremum is wanted is cut off, so that it can be listed."""
    kind, args = _with_numbers(term.type), [over(points, each) for each in term.args]
    if term.op == "var":
        return term if kind == term.type else variable(term.data, kind)
    if term.op == "universe":
        return _all_of(kind.element, points)
    if term.op == "definition" and term.data[0] == "_supremum":
        values = variable("A", set_of(NUMBER))
        listed = make("inter", span(-1, MOST_VALUE), values, type=values.type)
        return function([values], make("max", listed, type=NUMBER))
    return make(term.op, *args, type=kind, data=term.data, alphabet=term.alphabet)


def drawn(kind, domain, chance, within=()):
    """A value of the type, which is often in the domain. `within` has the parameters of the function that gives it."""
    pick, inner = chance.choice, domain.args[-1] if domain.args else domain
    if kind.name in ("number", "int", "real"):
        numbers = map(number, [*POINTS, *MORE_NUMBERS.get(domain.op, [])])
        return pick([*numbers, *(x for x in within if x.type == kind)])
    if kind == BOOL:
        return boolean(pick([False, True]))
    if kind.name in ("set", "list"):
        items = [drawn(kind.args[0], inner, chance, within) for _ in range(pick([0, 1, 2, 2, 3, 5]))]
        return make(kind.name, *items, type=kind)
    if kind.name == "tuple":
        return tuple_term(drawn(each, inner, chance, within) for each in kind.args)
    if kind.name == "function" and len(kind.args) == 2:
        x = variable("x", kind.args[0])
        body = drawn(kind.args[1], inner, chance, [x])
        for at in POINTS if x.type == NUMBER else ():
            body = make("if", make("==", x, number(at)), drawn(kind.args[1], inner, chance), body, type=kind.args[1])
        return function([x], body)
    raise NotDrawn


def _values(binders, chance, pool):
    """Variables of one type often get one value, which makes more premises hold."""
    values = {}
    for bound, domain in binders:
        alike = [value for other, value in values.items() if other.type == bound.type]
        pooled = [each for each in pool if join(each.type, bound.type)]
        value = chance.choice(pooled) if pooled else drawn(bound.type, domain, chance)
        values[bound] = chance.choice([value, value, *alike[-1:]])
    return values


def _reduced(term, args):
    return apply(*args) if term.op in ("apply", "call") and args[0].op == "lambda" else with_args(term, args)


def attack(binders, premise, conclusion, effort):
    """How often the conclusion was proved or refuted, at values that are in their domains and meet the premise."""
    tally, chance = Counter(), random.Random(0)

    def verdict(formula):
        with room_to_recurse(), time_limit(effort.seconds):
            found = settler.settle(substitute(formula, values, _reduced)).verdict
            tally["out of time"] += seconds_left() <= 0
        return found

    settler = EvaluatorAlone(Prover() if effort.searches else None)
    pool = [each.term for each in read(INFINITE).statements] if effort.infinite else []
    while tally["draws"] < effort.draws and tally["out of time"] <= effort.draws // 8:
        tally["draws"] += 1
        try:
            values = _values(binders, chance, pool)
        except NotDrawn:
            break
        if verdict(make("and", *(make("in", *each) for each in binders), premise)) == "proved":
            tally[verdict(conclusion)] += 1
    return tally


def attack_theorem(formula, effort=QUICK):
    formula = over(NAT if effort.infinite else FEW, formula)
    binders = universals(formula)
    for _ in binders:
        formula = formula.args[1].args[-1]
    return attack(binders, *(formula.args if formula.op == "implies" else (boolean(True), formula)), effort)


def attack_definition(name, definition, effort=QUICK):
    _, *parameters, packed = over(FEW, definition).args[0].args
    *domains, body = packed.args
    if definition.data[1] is not None:  # the recursion is left to the definition itself
        body = make("apply", over(FEW, definition), *parameters, type=body.type)
    built_in = make(name, *parameters, type=body.type)
    same = make("iff" if body.type == BOOL else "==", built_in, body)
    return attack(list(zip(parameters, domains, strict=True)), boolean(True), same, effort)


@pytest.mark.parametrize("name", CITED)
def test_no_drawn_values_refute_a_cited_theorem(name):
    assert attack_theorem(library.theorem(name).term)["refuted"] == 0


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_definition_gives_what_its_built_in_computes(name):
    assert attack_definition(name, library.entry(name).term)["refuted"] == 0


@pytest.mark.parametrize(
    "false",
    [
        "forall C in Classes(Nat): littlestone(C) < size(C) - 1",
        "forall C in Classes(Nat), m in Nat: m >= 1 implies growth(C, m) < 2^m",
        "forall f in Functions(0..2, 0..2), A in powerset(0..2): size((f(x) for x in A)) == size(A)",
    ],
)
def test_a_false_theorem_is_refuted(false):
    assert attack_theorem(read(f"claim {false}").statements[0].formula, Effort(48, 30))["refuted"]


def test_a_theorem_that_fails_only_for_an_infinite_class_is_refuted():
    formula = read("claim forall C in Classes(Nat): size(C) < 9").statements[0].formula
    assert attack_theorem(formula, Effort(4, 30, searches=True, infinite=True))["refuted"]


def test_the_definition_of_another_notion_is_told_apart():
    assert attack_definition("vc", library.entry("vc").term, Effort(12, 30))["proved"]
    assert attack_definition("size", library.entry("vc").term, Effort(12, 30))["refuted"]


def main(draws):
    topics.load_all()
    finite = Effort(draws, 0.5, searches=True)
    tallies = {name: attack_definition(name, library.entry(name).term, finite) for name in BUILT_IN}
    for name in CITED:
        efforts = finite, finite._replace(infinite=True)
        tallies[name] = sum((attack_theorem(library.theorem(name).term, each) for each in efforts), Counter())
    refuted = [name for name, tally in tallies.items() if tally["refuted"]]
    unreached = [name for name, tally in tallies.items() if not tally["proved"] + tally["refuted"]]
    cases = sum(each["proved"] for each in tallies.values())
    print(f"{len(CITED)} theorems and {len(BUILT_IN)} definitions, which held in {cases} cases")
    print("not reached:", *unreached, "\nrefuted:", *refuted)
    return int(bool(refuted))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
