"""Comparisons that are settled without the exact dimension of a large listed class."""

import operator
import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lfl
from lfl.properties.dimension.evaluation import finite

SIGNS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt}
NUMBERS = {"-1": -1, "5/2": 2.5, "inf": float("inf"), **{str(n): n for n in (0, 1, 2, 3, 4, 5, 7, 8, 12, 30)}}


def written(sets):
    return "{" + ", ".join("{" + ", ".join(map(str, each)) + "}" for each in sets) + "}"


@settings(max_examples=6)
@given(st.sets(st.frozensets(st.integers(0, 4), min_size=1), min_size=1, max_size=25), st.integers(0, 6))
def test_each_comparison_agrees_with_brute_force(sets, size):
    def growth(most):
        return max(len({each & set(points) for each in sets}) for points in combinations(range(7), most))

    values = {"vc(C)": max(d for d in range(6) if growth(d) == 2**d), f"growth(C, {size})": growth(size)}
    expected = {
        f"{measure} {sign} {text}": "proved" if holds(value, number) else "refuted"
        for measure, value in values.items()
        for sign, holds in SIGNS.items()
        for text, number in NUMBERS.items()
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(finite, "_FEW_LISTED", 1)
        report = lfl.check(f"let C = {written(sets)}\n" + "\n".join(f"claim {each}" for each in expected))
    assert {each.text: each.verdict for each in report} == expected
    assert all(each.summary for each in report)


@pytest.mark.slow
def test_ten_thousand_sets_need_no_exact_dimension(monkeypatch):
    monkeypatch.setattr(finite.Shattering, "largest", lambda *given: pytest.fail("this would take hours"))
    chance = random.Random(11)
    sets = {frozenset(chance.sample(range(100, 140), 20)) for _ in range(10_000)}
    claims = {
        "vc(C) >= 3": ("proved", "at least 3: shatters"),
        "6 <= vc(C)": ("proved", "at least 6: shatters"),
        "vc(C) == 4": ("refuted", "at least 5: shatters"),
        "vc(C) > 13": ("refuted", "at most 13: the class has only 10,000 members"),
        "growth(C, 20) >= 1000": ("proved", "labellings"),
        "growth(C, 20) > 10000": ("refuted", "at most 10000"),
        "shatters(C, 100..105)": ("proved", "shatters"),
        "shatters(C, 100..120)": ("refuted", "no member"),
        "size(C) == 10000": ("proved", "10000"),
    }
    text = f"let C = {written(sets)}\n" + "\n".join(f"claim {each}" for each in claims)
    for result, (verdict, said) in zip(lfl.check(text, search=False, timeout=120), claims.values(), strict=True):
        assert result.verdict == verdict and said in result.summary, result.summary


def test_few_sets_of_many_points(monkeypatch):
    monkeypatch.setattr(finite.Shattering, "largest", lambda *given: pytest.fail("this would take hours"))
    chance = random.Random(12)
    assert lfl.check(f"vc({written(chance.sample(range(500), 250) for _ in range(150))}) >= 3", timeout=60)


def test_a_long_list_may_write_its_sets_as_ranges():
    spans = ", ".join(f"{low}..{high}" for low in range(1, 41) for high in range(1, 41))
    text = f"let C = {{{spans}, {{2, 1}}}}\nclaim size(C) == {40 * 41 // 2 + 1}\nclaim vc(C) == 2\nclaim 3..5 in C"
    assert lfl.check(text, search=False, timeout=60)
