"""Claims about the weight of every string, and cross-entropies of grammars."""

import math

import pytest

from tests.support import check, verdict

MODELS = """
alphabet x y z
let Half = automaton { start 0; final 0 : 1/2; 0 -x-> 0 : 1/2 }
let Again = grammar { S -> S x : 1/2 | eps : 1/2 }
let Slow = automaton { start 0; final 0 : 1/4; 0 -x-> 0 : 3/4 }
let Nested = grammar { S -> x S y : 1/2 | z : 1/2 }
let Deep = grammar { T -> z : 1/4 | x T y : 3/4 }
let Critical = grammar { S -> S S : 1/2 | x : 1/2 }
let Phases = automaton { start 0; final 1 : 1/3; 0 -x-> 0 : 1/2; 0 -z-> 1 : 1/4; 1 -y-> 1 : 2/3 }
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("forall w in String: prob(Half, w) == prob(Again, w)", "proved"),
        ("forall w in String: 1/2 >= prob(Nested, w)", "proved"),
        ("forall w in String: abs(prob(Half, w) - prob(Slow, w)) <= 1/4", "proved"),
        ("forall w in String: prob(Half, w) < 1/2", "refuted"),
        ("forall L in Regular: prob(Half, L) <= 1/2", "refuted"),
        ("exists p, q in Distribution: l1(p, q) > 2", "refuted"),
        ("kl(Nested, Deep) == 2 - log2(3)", "proved"),
        ("linf(Nested, grammar { T -> z : 1/2 | x T y : 1/2 }) == 0", "proved"),
        ("cross_entropy(grammar { S -> S S : 0.3 | x : 0.7 }, Half) == 2.75", "proved"),
        ("kl(Critical, Half) == inf", "proved"),
    ],
)
def test_verdicts(claim, expected):
    assert verdict(claim, MODELS) == expected


@pytest.mark.parametrize(
    "claim",
    [
        "forall w in String: prob(Half, w) == prob(Slow, w) by largest_gap",
        "forall w in String: prob(Half, w) == prob(Half, reverse(w)) by largest_gap",
        "forall w in String: prob(Half, w) == 1/2 by largest_gap",
        "forall w in String: prob(Half, w) >= 1/2 by largest_gap",
        "forall w in String: prob(Half, w) < 1/2 by largest_gap",
        "forall w in String: prob(Half, w) <= 1 - len(w) by largest_gap",
        "forall w in String: abs(prob(Half, w) + prob(Slow, w)) <= 1/4 by largest_gap",
        "forall w, v in String: prob(Half, w) == prob(Half, v) by largest_gap",
        "forall L in Regular: prob(Half, L) <= 1/2 by largest_gap",
        "forall L in Finite: abs(prob(Half, L) - prob(Slow, L)) <= 1/4 by largest_gap",
        "not (exists p, q in Distribution: l1(p, q) >= 2) by inequalities",
        "exists p, q in Distribution: l1(p, q) > 2 by inequalities",
    ],
)
def test_near_misses_are_rejected(claim):
    assert check(f"{MODELS}\nclaim {claim}", search=False).verdict == "rejected"


def test_cross_entropy_against_an_automaton_agrees_with_the_series():
    series = -sum(math.log2(2**-n / 4 * (2 / 3) ** n / 3) / 2 ** (n + 1) for n in range(80))
    assert verdict(f"cross_entropy(Nested, Phases) ~= {series:.12f}", MODELS) == "proved"
