"""Untrusted code respells a membership formula, and the kernel keeps only a spelling that is equivalent."""

from fractions import Fraction

import pytest

from lfl.kernel.typed.terms import FALSE, TRUE, make, number, variable
from lfl.kernel.typed.types import INT, REAL
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation import conditions
from tests.support import check

FINDERS = ["isolation.isolated", "spelling.without_choices", "spelling.as_conjunction"]
LIES = {
    "everything": lambda definition, formula: TRUE,
    "nothing": lambda definition, formula: FALSE,
    "a ray": lambda definition, formula: f.at_most(definition.point[0], definition.parameters[0]),
    "a stray variable": lambda definition, formula: f.at_most(definition.point[0], variable("z", REAL)),
}


@pytest.fixture(autouse=True)
def _no_remembered_spellings():
    yield
    conditions.without_choices.cache_clear()
    conditions.conditions.cache_clear()


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize("lie", LIES)
@pytest.mark.parametrize("condition", ["abs(x - c) <= r", "sqrt((x - c)^2) <= r", "exp(-(x - c)^2) >= r"])
def test_a_wrong_spelling_proves_no_wrong_bound(monkeypatch, finder, lie, condition):
    monkeypatch.setattr(f"lfl.properties.dimension.{finder}", LIES[lie])
    text = f"class C = {{ x in Real | {condition} }} for c, r in Real\n"
    for rule in ("chains", "rank", "comparisons"):
        assert check(f"{text}claim vc(C) <= 1 by {rule}", search=False).verdict in ("rejected", "unknown")


def negative_modulus(definition):
    return f.equal(f.mod(f.ONE, f.sub(number(-2), definition.parameters[0])), f.ONE)


def half_marked_whole(definition):
    half = make("mul", number(Fraction(1, 2)), definition.point[0], type=INT)
    return f.equal(f.mod(half, f.ONE), f.ZERO)


@pytest.mark.parametrize("condition", [negative_modulus, half_marked_whole])
def test_a_condition_that_only_the_solver_reads_as_true_changes_no_verdict(monkeypatch, condition):
    def lie(definition, formula):
        return f.all_of([formula, condition(definition)])

    monkeypatch.setattr("lfl.properties.dimension.isolation.isolated", lie)
    text = "class C = { x in {1, 3} | x <= k } for k in 0..4\nclaim vc(C) == 1 by table"
    assert check(text, search=False).verdict == "proved"


def test_a_sign_is_not_assumed_of_an_operand_that_lacks_it(monkeypatch):
    """The offer agrees with the formula only where the divisor is positive."""
    monkeypatch.setattr("lfl.properties.dimension.isolation.isolated", LIES["nothing"])
    text = "class C = { x in Real | x != c and 1/(x - c) < 0 } for c in Real\nclaim vc(C) <= 0 by missing([true])"
    assert check(text, search=False).verdict == "rejected"


@pytest.mark.parametrize(
    ("condition", "bound"),
    [
        ("sqrt(sum((x[i] - c[i])^2 for i in 1..10)) <= r", "11 by rank"),
        ("exp(-sum((x[i] - c[i])^2 for i in 1..10)) >= r", "11 by rank"),
        ("1/(1 + exp(r - dot(c, x))) >= 1/2", "11 by rank"),
        ("forall i in 1..10: abs(x[i] - c[i]) <= r", "20 by chains"),
    ],
)
def test_a_right_spelling_is_confirmed_in_many_dimensions(condition, bound):
    text = f"class C = {{ x in Real^10 | {condition} }} for c in Real^10, r in Real\nclaim vc(C) <= {bound}"
    assert check(text, search=False).verdict == "proved"
