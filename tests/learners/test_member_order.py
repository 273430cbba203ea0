"""The first member of a class does not depend on how a value is stored."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import check, verdict

SPELLINGS = [
    lambda low, high: "{" + ", ".join(map(str, range(high, low - 1, -1))) + "}",
    lambda low, high: f"{low}..{high}",
    lambda low, high: f"{{ x in Nat | {low} <= x <= {high} }}",
]
members = st.lists(st.tuples(st.integers(0, 2), st.integers(2, 4), st.sampled_from(SPELLINGS)), min_size=2, max_size=4)
COMPUTED = [
    "forall C in {{ {listed} }}: by_enumeration(C)([2]) == {first}",
    "forall C in {{ {listed} }}: by_enumeration(C)([2]) == {first} by decision",
    "exists C in {{ {listed} }}: by_enumeration(C)([2]) == {first} by witness({listed})",
    "forall p in {{ ({listed}, 0) }}: by_enumeration(p[1])([2]) == {first}",
    "by_enumeration((S for S in {listed}))([2]) == {first}",
    "by_enumeration({listed} - {{ {{9}} }})([2]) == {first}",
    "by_enumeration({{ S in {listed} | true }})([2]) == {first}",
    "by_enumeration(unordered({listed}))([2]) == {first}",
]


@given(members, st.sampled_from(COMPUTED))
def test_a_class_that_is_not_written_in_place_comes_smallest_first(spans, claim):
    listed = "{ " + ", ".join(spell(low, high) for low, high, spell in spans) + " }"
    low, high, _ = min(spans, key=lambda each: (each[1] - each[0], each[0]))
    assert verdict(claim.format(listed=listed, first=f"{low}..{high}")) == "proved"


@given(members)
def test_a_class_that_is_written_in_place_keeps_its_order(spans):
    listed = ", ".join(spell(low, high) for low, high, spell in spans)
    assert verdict(f"by_enumeration({{ {listed} }})([2]) == {spans[0][0]}..{spans[0][1]}") == "proved"


@pytest.mark.parametrize("proof", ["", " by decision", " by cases"])
@pytest.mark.parametrize("listed", ['{ {"x"}, {"y"} }', "{ /x/, /y/ }", '{ /.*/, {"x"}, /y/ }'])
def test_a_variable_follows_the_alphabet(listed, proof):
    claim = f'forall C in {{ {listed} }}: by_enumeration(C)([]) == {{"%s"}}{proof}'
    assert verdict(claim % "y", "alphabet y x") == "proved"
    assert verdict(claim % "x", "alphabet y x") == ("rejected" if proof else "refuted")


TWINS = "class Up = {k} for k in 0..1\nclass Down = {1 - k} for k in 0..1"


def test_classes_written_in_a_quantifier_keep_their_own_orders():
    assert verdict("forall C in {Down}: by_enumeration(C)([]) == {1}", TWINS) == "proved"
    assert verdict("exists C in {Up, Down}: by_enumeration(C)([]) == {1}", TWINS) == "unknown"  # as Up == Down
    assert verdict("forall C in {SL[1], SP[2]}: identifies(learner(C), C)", "alphabet x y") == "proved"


def test_an_equal_class_in_another_order_is_no_witness():
    assert verdict("exists C in {Up}: by_enumeration(C)([]) == {1} by witness(Down)", TWINS) == "rejected"
    picked = "{ D in {Up} | true }"
    assert verdict(f"exists C in {picked}: by_enumeration(C)([]) == {{1}} by witness(Down)", TWINS) == "rejected"


def test_two_infinite_members_of_a_variable_have_no_order():
    result = check("claim forall C in { {Nat, Int} }: by_enumeration(C)([]) == Nat", seconds=3)
    assert result.verdict == "unknown"
    assert "write the class itself" in result.text


@pytest.mark.parametrize("base", ["{0, -1, -2}", "(-n for n in 0..2)", "-2..0"])
@pytest.mark.parametrize("cls", ["powerset(BASE) - {{}}", "(powerset(BASE) union ({n} for n in 0..3)) - {{}, {0}}"])
def test_a_powerset_has_one_order_however_its_base_is_stored(base, cls):
    assert verdict(f"by_enumeration({cls.replace('BASE', base)})([]) == {{-2}}") == "proved"
