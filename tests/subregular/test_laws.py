"""The rule for laws of all languages, against small languages and near misses."""

from collections import Counter

import pytest

from tests.campaigns.draws import Draws
from tests.campaigns.machine_cases import inclusion
from tests.support import check, verdict

XY = "alphabet x y"


def test_no_small_languages_break_an_accepted_law():
    outcomes = Counter()
    for seed in range(120):
        left, right, is_false = inclusion(Draws(seed), ["A", "B"])
        found = check(f"alphabet a b\nclaim forall A, B in Regular: {left} <= {right} by laws", search=False)
        outcomes[found.verdict, is_false] += 1
    assert not outcomes["proved", True] and outcomes["proved", False] > 15


@pytest.mark.parametrize(
    "claim",
    [
        "forall A, B in ContextFree: star(A union B) == concat(star(concat(star(A), B)), star(A))",
        "forall A, B in Regular: reverse(concat(A, /xy/, B)) == concat(reverse(B), /yx/, reverse(A))",
        "forall A in ({w, concat(w, w)} for w in String): A <= star(A)",
        "forall A, B in Regular: complement(A - B) == complement(A) union B",
        "forall A in Regular: A union complement(A) == String and A inter complement(A) == {}",
        "forall A, B, C in Regular: concat(A, B inter C) <= concat(A, B) inter concat(A, C)",
        "forall A, B, C in Regular: A <= B and B <= C and A in Finite implies star(A) <= star(C)",
        "forall A, B in Regular: concat(A, A) == B implies star(B) <= star(A)",
        'forall u, v in String: reverse(concat(u, "x", v)) == concat(reverse(v), "x", reverse(u))',
        "forall u in String, A in Finite: concat({u, eps}, tails(A, u)) >= tails(A, u)",
    ],
)
def test_laws_are_proved(claim):
    assert verdict(claim, XY) == "proved"


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("forall A, B in Regular: concat(A, B) == concat(B, A)", "no law"),
        ("forall A, B in Regular: A == A union B", "no law"),
        ("forall A in Regular: reverse(A) == A", "no law"),
        ("forall A in Regular: reverse(concat(A, /xy/)) == concat(/xy/, reverse(A))", "no law"),
        ("forall A, B, C in Regular: concat(A, B inter C) == concat(A, B) inter concat(A, C)", "no law"),
        ("forall A, B in Regular: A <= B implies star(B) <= star(A)", "no law"),
        ("forall A, B in Regular: concat(A, A) == B implies star(A) <= star(B)", "no law"),
        ("forall A, B in Regular: not (A <= B) implies A <= B", "no law"),
        ('forall A in over(["x", "z"], Regular): complement(complement(A)) == A', "no law"),
        ('forall A in Regular: over(["x"], complement(A)) union A == String', "another alphabet"),
        ("forall A in Regular: A < star(A)", "not an inclusion or an equation"),
        ("forall A in Regular: size(A) == size(A)", "not an inclusion or an equation"),
        ('forall A in Regular: image(A, {"xy": "x"}) <= image(A, {"xy": "x"})', "say nothing"),
        ("forall A in Regular: A <= A union {x^n y^n | n >= 0}", "not given as regular"),
        ("forall A in ({word(x^(k - 1))} for k in Nat): A <= A", "no value"),
        ("forall w in {x^(k - 1) | k >= 0}: w == w", "no value"),
        ("forall A in Regular, w in A: w == w", "depends on another"),
        (f"forall {', '.join('ABCDEFGHI')} in Regular: A <= {' union '.join('ABCDEFGHI')}", "more than 8"),
    ],
)
def test_near_misses_are_rejected(claim, said):
    found = check(f"{XY}\nclaim {claim} by laws", search=False)
    assert found.verdict == "rejected" and said in found.text


def test_a_law_is_not_proved_of_a_class_whose_definition_may_have_no_value():
    assert check(f"{XY}\nclaim forall A in {{B in Regular | B in SL[0]}}: A <= A by laws").verdict != "proved"
