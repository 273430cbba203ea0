from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.kernel import reals
from lfl.kernel.limits import NoValue, TooLarge, Unsettled

rationals = st.fractions(Fraction(1, 8), 9, max_denominator=12)
expressions = st.recursive(
    rationals,
    lambda inner: (
        st.tuples(st.sampled_from(["sqrt", "ln1p", "expm"]), inner)
        | st.tuples(st.sampled_from(["add", "multiply", "divide"]), inner, inner)
    ),
    max_leaves=5,
)


def exact(expression):
    if not isinstance(expression, tuple):
        return expression
    name, *parts = expression
    values = [exact(each) for each in parts]
    if name == "ln1p":
        return reals.ln(reals.add(1, *values))
    return reals.exp(reals.negate(reals.sqrt(*values))) if name == "expm" else getattr(reals, name)(*values)


def floating(expression):
    if not isinstance(expression, tuple):
        return mpmath.mpf(expression.numerator) / expression.denominator
    name, *parts = expression
    return {
        "sqrt": mpmath.sqrt,
        "ln1p": mpmath.log1p,
        "expm": lambda x: mpmath.exp(-mpmath.sqrt(x)),
        "add": mpmath.fadd,
        "multiply": mpmath.fmul,
        "divide": mpmath.fdiv,
    }[name](*map(floating, parts))


@given(expressions)
def test_enclosures_hold_the_value_and_tighten(expression):
    low, high = reals.enclose(exact(expression), 128)
    with mpmath.workdps(150):
        value, slack = floating(expression), mpmath.mpf(10) ** -130
        assert floating(low) - slack <= value <= floating(high) + slack
    assert high - low < Fraction(1, 10**20)


@given(expressions, expressions)
def test_comparison_agrees_with_high_precision(left, right):
    with mpmath.workdps(150):
        gap = floating(left) - floating(right)
        expected = 0 if abs(gap) < mpmath.mpf(10) ** -120 else int(mpmath.sign(gap))
    assert reals.compare(exact(left), exact(right)) == expected


def test_identities_are_decided():
    nested = reals.sqrt(reals.add(5, reals.multiply(2, reals.sqrt(6))))
    assert reals.compare(nested, reals.add(reals.sqrt(2), reals.sqrt(3))) == 0
    assert reals.log2(Fraction(1, 32)) == -5
    assert reals.power(27, Fraction(2, 3)) == 9
    assert reals.exp(reals.ln(7)) == 7
    assert reals.compare(reals.power(reals.root([-2, 0, 0, 1], 1, 2), 3), 2) == 0
    assert reals.ln(1000003 * 1000033) == reals.add(reals.ln(1000003), reals.ln(1000033))


def test_a_near_miss_is_not_taken_for_equality():
    nested = reals.sqrt(reals.add(5, reals.multiply(2, reals.sqrt(6)), Fraction(1, 10**40)))
    assert reals.compare(nested, reals.add(reals.sqrt(2), reals.sqrt(3))) == 1
    assert reals.floor(reals.sqrt(10**40 - 1)) == 10**20 - 1


@pytest.mark.parametrize(("low", "high", "sign"), [(0, 2, 1), (-2, 0, -1)])
@pytest.mark.parametrize("leading", [1, -1])
def test_a_quadratic_root_is_the_one_in_the_interval(low, high, sign, leading):
    assert reals.root([-2 * leading, 0, leading], low, high) == reals.multiply(sign, reals.sqrt(2))


def test_numbers_that_cannot_be_told_apart_are_unsettled():
    almost = reals.enclosed(lambda bits: (1 - Fraction(1, 2**bits), 1 + Fraction(1, 2**bits)))
    with pytest.raises(Unsettled):
        reals.compare(almost, 1)


@pytest.mark.parametrize(
    "compute",
    [lambda: reals.ln(0), lambda: reals.sqrt(-1), lambda: reals.power(0, -1), lambda: reals.power(-8, Fraction(1, 3))],
)
def test_what_has_no_value(compute):
    with pytest.raises(NoValue):
        compute()


def test_a_huge_power_is_refused():
    with pytest.raises(TooLarge):
        reals.power(3, 10**12)
