"""Near misses that a later check of the same rule would also stop, so that only the reason tells which one fired."""

import pytest

from lfl.evaluator.values import Function
from lfl.kernel.limits import NoValue
from lfl.kernel.typed.terms import function, make, variable
from lfl.kernel.typed.types import NUMBER
from lfl.runner.evaluators import new_evaluator
from tests.support import check

DEFINITIONS = """
alphabet a b
class Above = { x in Real | x > t } for t in Real
class UpTo = { x in Nat | x <= k } for k in Nat
class Few = { x in Nat | x <= k } for k in 0..2
let Half = automaton { start 0; final 0 : 1/2; 0 -a-> 0 : 1/2 }
let largest = iterative(UpTo, 0, (h, x) -> max(h, x))
"""
MANY_CASES = " or ".join(f"(L in SL[{k}] and L in SP[{k}])" for k in range(1, 15))


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("teaching(Above) == inf by approached(Above(0), { t in Real | t < t }, t -> Above(-t))", "no index"),
        (f"forall L in Regular: {MANY_CASES} by closure", "cases"),
        ('forall L in Regular, w in over(["c"], String): tails(L, w) in Regular by closure', "no theorem of lfl puts"),
        ("forall v, w in String: prob(Half, v) <= 1/2 by largest_gap", "not one comparison"),
        ("identifies(largest, {}) by convergence((L, h) -> true, (L, h, x) -> true, (L, h) -> 0)", "no members"),
        ("converges(by_enumeration(Few), n -> 5, {}) by settles(1)", "does not hold them"),
    ],
)
def test_the_first_failing_condition_is_named(claim, reason):
    result = check(f"{DEFINITIONS}claim {claim}", search=False)
    assert result.verdict == "rejected"
    assert reason in result.text


def test_a_function_refuses_a_tuple_of_another_length():
    evaluator = new_evaluator()
    x, y = variable("x", NUMBER), variable("y", NUMBER)
    add = Function(function([x, y], make("add", x, y, type=NUMBER)))
    assert evaluator.call(add, (1, 2)) == 3
    with pytest.raises(NoValue, match="2 arguments was given 3"):
        evaluator.call(add, (1, 2, 3))


def test_parameters_refuse_a_point_that_no_member_could_hold():
    definition = "class Below = { x in Nat | x < k } for k in Nat"
    result = check(f"{definition}\nclaim shatters(Below, {{0, 1/2}}) by parameters({{0, 1/2}}, [0, 1])")
    assert (result.verdict, "in no member" in result.text) == ("rejected", True), result


def test_a_member_with_no_telltale_has_none_to_show():
    result = check("class C = { x in Nat | x < k or all } for k in Nat, all in Bool\nshow telltale_of(C, Nat)")
    assert (result.verdict, "not a member with a tell-tale" in result.text) == ("unknown", True), result
