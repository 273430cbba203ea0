"""Nothing proves a cited theorem, or that a definition says what the built-in computes. So both are attacked here.

X and Y become a few numbers, each variable gets a drawn value, and evaluation, which does not use the library, judges.
Run `python -m tests.library.test_attacks DRAWS` for a longer attack, which also lists the entries that it cannot reach.
"""

import random
import sys
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from lfl.claims import library
from lfl.logic import builtins
from lfl.logic.limits import seconds_left, time_limit
from lfl.logic.terms import (
    apply,
    boolean,
    function,
    make,
    number,
    substitute,
    tuple_term,
    universals,
    variable,
    with_args,
)
from lfl.logic.types import BOOL, NUMBER, POINT_TYPES, fits, list_of, set_of
from lfl.runner.settling import Settler
from lfl.runner.tasks import room_to_recurse
from tests.support import read

DRAWS, SECONDS = 12, 0.1
POINTS = range(3)
MOST_VALUE = 9  # above any measure of a class on these points
CITED = [name for name in library.theorems() if library.theorem(name).keyword == "theorem"]
MORE_NUMBERS = {"Real": [-1, Fraction(1, 2), 3], "Int": [-1, 3], "Nat": [3], "comprehension": [Fraction(1, 2)]}


class NotDrawn(Exception):
    pass


def span(low, high):
    return make("range", number(low), number(high), type=set_of(NUMBER))


def _with_numbers(kind):
    parts, denotes = tuple(map(_with_numbers, kind.args)), kind.denotes and _with_numbers(kind.denotes)
    return NUMBER if kind in POINT_TYPES else kind._replace(args=parts, denotes=denotes)


def _is_built_in(name):
    """A built-in of the same name may be for other arguments, as `restrict` is for transducers."""
    forms = builtins.names().get(name, ())
    kinds = [_with_numbers(each) for each in library.entry(name).term.type.args[:-1]] if forms else []
    return any(all(fits(*pair, {}) for pair in zip(kinds, form.parameters, strict=False)) for form in forms)


BUILT_IN = list(filter(_is_built_in, library.definitions()))


def _all_of(kind):
    if kind.name == "set":
        return make("powerset", _all_of(kind.element), type=set_of(kind))
    return span(POINTS[0], POINTS[-1]) if kind == NUMBER else make("universe", type=set_of(kind))


@cache
def on_few_points(term):
    """The term with those numbers for X and Y. A set whose supremum is wanted is cut off, so that it can be listed."""
    kind, args = _with_numbers(term.type), [on_few_points(each) for each in term.args]
    if term.op == "var":
        return term if kind == term.type else variable(term.data, kind)
    if term.op == "universe":
        return _all_of(kind.element)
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
    if kind.name == "learner":
        text, guess = variable("t", list_of(kind.args[0])), set_of(kind.args[0])
        seen = make("content", text, type=guess)
        return function([text], pick([seen, drawn(guess, inner, chance)]))
    if kind.name == "function" and len(kind.args) == 2:
        x = variable("x", kind.args[0])
        body = drawn(kind.args[1], inner, chance, [x])
        for at in POINTS if x.type == NUMBER else ():
            body = make("if", make("==", x, number(at)), drawn(kind.args[1], inner, chance), body, type=kind.args[1])
        return function([x], body)
    raise NotDrawn


def _values(binders, chance):
    """Variables of one type often get one value, which makes more premises hold."""
    values = {}
    for bound, domain in binders:
        alike = [value for other, value in values.items() if other.type == bound.type]
        values[bound] = chance.choice([drawn(bound.type, domain, chance)] * 2 + alike[-1:])
    return values


def _reduced(term, args):
    return apply(*args) if term.op in ("apply", "call") and args[0].op == "lambda" else with_args(term, args)


def attack(binders, premise, conclusion, draws):
    """How often the conclusion was proved or refuted, at values that are in their domains and meet the premise."""
    tally, chance = Counter(), random.Random(0)

    def verdict(formula):
        with room_to_recurse(), time_limit(SECONDS):
            found = settler.settle(substitute(formula, values, _reduced)).verdict
            tally["out of time"] += seconds_left() <= 0
        return found

    settler = Settler()
    while tally["draws"] < draws and tally["out of time"] <= draws // DRAWS:
        tally["draws"] += 1
        try:
            values = _values(binders, chance)
        except NotDrawn:
            break
        if verdict(make("and", *(make("in", *each) for each in binders), premise)) == "proved":
            tally[verdict(conclusion)] += 1
    return tally


def attack_theorem(formula, draws=DRAWS):
    formula = on_few_points(formula)
    binders = universals(formula)
    for _ in binders:
        formula = formula.args[1].args[-1]
    return attack(binders, *(formula.args if formula.op == "implies" else (boolean(True), formula)), draws)


def attack_definition(name, definition, draws=DRAWS):
    _, *parameters, packed = on_few_points(definition).args[0].args
    *domains, body = packed.args
    if definition.data[1] is not None:  # the recursion is left to the definition itself
        body = make("apply", on_few_points(definition), *parameters, type=body.type)
    built_in = make(name, *parameters, type=body.type)
    same = make("iff" if body.type == BOOL else "==", built_in, body)
    return attack(list(zip(parameters, domains, strict=True)), boolean(True), same, draws)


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
        "forall f in Functions(Nat, Nat), A in powerset(Nat): size((f(x) for x in A)) == size(A)",
    ],
)
def test_a_false_theorem_is_refuted(false, monkeypatch):
    monkeypatch.setitem(globals(), "SECONDS", 30)
    assert attack_theorem(read(f"claim {false}").statements[0].formula, 4 * DRAWS)["refuted"]


def test_the_definition_of_another_notion_is_told_apart(monkeypatch):
    monkeypatch.setitem(globals(), "SECONDS", 30)
    assert attack_definition("vc", library.entry("vc").term)["proved"]
    assert attack_definition("size", library.entry("vc").term)["refuted"]


def main(draws):
    tallies = {name: attack_theorem(library.theorem(name).term, draws) for name in CITED}
    tallies |= {name: attack_definition(name, library.entry(name).term, draws) for name in BUILT_IN}
    refuted = [name for name, tally in tallies.items() if tally["refuted"]]
    unreached = [name for name, tally in tallies.items() if not tally["proved"] + tally["refuted"]]
    cases = sum(each["proved"] for each in tallies.values())
    print(f"{len(CITED)} theorems and {len(BUILT_IN)} definitions, which held in {cases} cases")
    print("not reached:", *unreached, "\nrefuted:", *refuted)
    return int(bool(refuted))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
