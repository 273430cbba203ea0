"""The kernel's tables against brute force, the axioms on turns against real points, and an evaluator that lies."""

import random
from itertools import combinations, product

import numpy as np
import pytest

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.hol.evaluation import Evaluation, forget
from lfl.kernel.hol.types import BOOL, REAL
from lfl.kernel.limits import Unsettled, time_limit
from lfl.properties.dimension.arguments import defined, listed, vector
from lfl.properties.dimension.evaluation import comparisons, conditions, sizes, structure
from lfl.properties.dimension.evaluation.definition import Definition
from lfl.properties.finders import CERTIFICATES
from lfl.runner.confirming import confirmed
from lfl.runner.evaluators import new_evaluator
from tests.dimension.test_rules import CLASSES
from tests.support import confirms, read


def computed(formula, certificates=CERTIFICATES):
    forget()
    claim = read(f"alphabet a b\nclaim {formula}").statements[-1]
    return Evaluation(statement, certificates).value(meaning(claim.formula))


def by_definitions(rows):
    """Each measure of the class with these rows of labels."""
    rows, places = set(rows), range(len(next(iter(rows))))

    def labellings(chosen):
        return len({tuple(row[each] for each in chosen) for row in rows})

    def depth(members):
        parts = ([{row for row in members if row[x] == label} for label in (False, True)] for x in places)
        return max((1 + min(map(depth, sides)) for sides in parts if all(sides)), default=0)

    subsets = [each for size in range(len(places) + 1) for each in combinations(places, size)]
    lessons = (
        next(len(s) for s in subsets if all(any(row[x] != other[x] for x in s) for other in rows - {row}))
        for row in rows
    )
    return {
        "size({})": len(rows),
        "vc({})": max(len(each) for each in subsets if labellings(each) == 2 ** len(each)),
        "growth({}, 2)": max(labellings(each) for each in subsets if len(each) <= 2),
        "littlestone({})": depth(rows),
        "teaching({})": max(lessons),
    }


def assert_measures(cls, rows):
    for measure, value in by_definitions(rows).items():
        assert computed(f"{measure.format(cls)} == {value}"), measure


@pytest.mark.parametrize(
    ("formula", "holds"),
    [
        ("(p*x + q) % 3 == 0", lambda x, p, q: (p * x + q) % 3 == 0),
        ("abs(x - p) <= q/2 and x != q", lambda x, p, q: 2 * abs(x - p) <= q and x != q),
        ("if p < q then x/(p + 1) < 1 else x > q", lambda x, p, q: x < p + 1 if p < q else x > q),
        ("binom(x, p) > q", lambda x, p, q: len(list(combinations(range(x), p))) > q),
    ],
)
def test_the_table_of_a_formula_has_the_measures_of_brute_force(formula, holds):
    rows = [tuple(holds(x, p, q) for x in range(1, 6)) for p, q in product(range(4), repeat=2)]
    assert_measures(f"({{ x in 1..5 | {formula} }} for p, q in 0..3)", rows)


def test_the_table_of_regular_languages_has_the_measures_of_brute_force():
    tests = {"/a*/": lambda w: "b" not in w, "/(aa)*/": lambda w: "b" not in w and len(w) % 2 == 0}
    tests |= {
        "/a*a*/": tests["/a*/"],
        "/(a|b)*b/": lambda w: w.endswith("b"),
        '{"aaa", "b"}': lambda w: w in ("aaa", "b"),
    }
    rows = [tuple(map(test, ["", "a", "b", "ab", "ba", "aaa"])) for test in tests.values()]
    assert_measures("{" + ", ".join(tests) + "}", rows)


class Offering(dict):
    def __init__(self, certificate):
        self.certificate = certificate

    def __getitem__(self, key):
        return self.certificate


def test_wrong_certificates_give_no_wrong_measure():
    swap = [([1, 0, 2], np.zeros(3, dtype=bool)), ([2, 1, 0], np.zeros(3, dtype=bool))]
    assert computed("vc({{}, {1}, {2}, {3}, {2, 3}}) == 2", Offering(swap))
    for lessons in ([[0], [1], [0]], 0), ([[0, 1]] * 3, 3), ([[0, 1, 0]] * 3, 0):
        with pytest.raises(Unsettled):
            computed("teaching({{}, {1}, {2}}) == 2", Offering(lessons))


@pytest.mark.parametrize("seed", range(6))
def test_real_points_and_half_planes_keep_the_laws_of_turns(seed):
    chance, n = random.Random(seed), 5
    points = sorted((chance.random(), chance.random()) for _ in range(n))
    left = [(q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0]) for p, q, r in product(points, repeat=3)]
    turns, rises = vector(left, BOOL), vector((p[1] < q[1] for p, q in product(points, repeat=2)), BOOL)
    ev = Evaluation(statement)
    assert ev.value(defined("_turns_fit", n, turns, rises))
    for _ in range(12):
        a, b, (u, v) = chance.uniform(-1, 1), chance.uniform(-1, 1), chance.choice(points)
        inside = listed((place for place, (x, y) in enumerate(points, 1) if a * (x - u) + b * (y - v) >= 0), REAL)
        assert ev.value(defined("_unsplit", n, turns, inside))
        assert ev.value(defined("_facing", n, turns, rises, inside, listed([a > 0], BOOL), listed([b > 0], BOOL)))


@pytest.fixture
def gullible(monkeypatch):
    """An evaluator that takes every side condition to hold."""

    def clear():
        caches = (*vars(comparisons).values(), *vars(conditions).values(), *vars(sizes).values(), structure.nested)
        for each in (*caches, *(method for method, _ in structure.METHODS.values())):
            getattr(each, "cache_clear", lambda: None)()

    clear()
    monkeypatch.setattr(Definition, "impossible", lambda *_: True)
    yield
    clear()


@pytest.mark.parametrize(
    "false",
    [
        "vc(Spans) >= 3 by parameters({0, 1, 2}, [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (0, 2), (1, 0), (5, 5)])",
        "vc(Void) >= 0 by parameters({}, [0])",
        "not shatters(Spans, {1, 2}) by omitted({1})",
        "vc(Flipped) <= 1 by chains",
        "vc(Level) <= 2 by rank",
        "vc(AllFlats) <= 2 by rank",
        "vc(Tied) <= 1 by rankings",
        "vc(Spans) <= 1 by missing([true, false], [false, true])",
        "vc(Quadrants) <= 1 by grouped(true, [true, true])",
        "vc(Quadrants) <= 1 by monotone([true, false])",
        "vc(Sides) <= 2 by orientations([true, false, true], [false, true, false])",
        "size(Spare) == 10^9 + 6 by one_to_one",
    ],
)
def test_a_false_claim_is_not_confirmed_whatever_the_evaluator_believes(gullible, false):
    claim, ev = read(f"{CLASSES}claim {false}").statements[-1], new_evaluator()
    ev.start(claim.scope.alphabet)
    with pytest.raises(Unsettled) as failure, time_limit(30):
        confirmed(lambda: ev, claim.formula, claim.proof)
    assert "time" not in str(failure.value)


@pytest.mark.parametrize(
    "claim",
    [
        "vc({ M in Spans | 0 in M }) == 2",
        "break_point(Above) == 2 by steps(vc(Above) == 1)",
        "size(OT[4]) == 24 and littlestone(OT[3]) == 2",
        "size(({ x in Int | l <= x <= r } for l, r in 1..200)) == 20101",
        "size(({ x in 1..14 | s[x] } for s in Bool^14 where sum((if s[i] then 1 else 0) for i in 1..14) == 3)) == 364",
        "sample_size(Bits, 0.1, 0.05) == 58",
        "vc(SP[*]) == inf",
    ],
)
def test_the_logic_confirms(claim):
    assert confirms(claim, CLASSES)
