"""A class with a member that has no value gets no verdict from any rule, however the class is described."""

from contextlib import nullcontext

import pytest

from lfl.evaluator.definedness import require_defined_sets
from lfl.kernel.limits import Unsettled
from lfl.runner.evaluators import new_evaluator
from tests.support import read, verdict


@pytest.mark.parametrize(
    ("definition", "defined"),
    [
        ("{ n in Nat | n < factorial(k) } for k in Nat", True),
        ("{ n in Nat | n < factorial(k - 1) } for k in Nat", False),
        ("{ n in Nat | n < factorial(k - 1) } for k in 1..4", True),
        ("{ n in Nat | n < factorial(k - 2) } for k in 1..4", False),
        ("{ n in Nat | n < factorial(k) + 1/(k - 7) } for k in Nat", False),
        ("{ n in Nat | n < factorial(k) + 1/(n - 7) } for k in Nat", False),
        ("{ n in Nat | n < factorial(k) + 0 * size({m in Nat | k != 7 and m < 1 or m > 9}) } for k in Nat", False),
        ("{ n in Nat | n < factorial(k) and (k < 7 or n in {m in Nat | 1/m > 0}) } for k in Nat", False),
        ("{ n in Nat | n < factorial(k) and (k < 7 or n < 1/0) } for k in Nat", False),
        ("{ n in Nat | n < factorial(k) and (k < 7 or 0 * k * inf < 1) } for k in Nat", False),
        ("{ n in Nat | n < 2^k % 5 } for k in Nat", True),
        ("{ n in Nat | n < 3 % k } for k in Nat", False),
        ("{ n in Nat | n < factorial(j) + 0 * k } for j in Nat, k in Nat union {sqrt(2)}", True),
        ("{ n in Nat | n < factorial(j) + 0 * k } for j in Nat, k in Nat union {inf}", False),
        ("{ n in Nat | n < factorial(j) + 0 * k } for j in Nat, k in {sqrt(2), inf}", False),
        ("{ n in Nat | n < factorial(j) + 0 * k } for j in Nat, k in Nat union (inf for i in 1..2)", False),
        ("{ n in Nat | n < factorial(j) + 0 * k } for j in Nat, k in Nat union { i in {inf} | true }", False),
        ("{ n in Nat | n < factorial(k) + (Twice, Inverse)[1](k) } for k in Nat", True),
        ("{ n in Nat | n < factorial(k) + (Twice, Inverse)[2](k) } for k in Nat", False),
    ],
)
def test_each_member_must_have_a_value(definition, defined):
    evaluator = new_evaluator()
    functions = "let Twice[x] = 2*x\nlet Inverse[x] = 1/x"
    collection = evaluator.value(read(f"{functions}\nclass C = {definition}\nshow C").statements[0].term)
    with nullcontext() if defined else pytest.raises(Unsettled):
        require_defined_sets(evaluator, collection)


@pytest.mark.parametrize(("bound", "expected"), [("k", "proved"), ("k + 0/(k - 7)", "rejected")])
def test_a_proof_needs_also_the_members_that_it_does_not_name(bound, expected):
    definition = f"class C = {{ n in Nat | n < {bound} }} for k in Nat"
    assert verdict("infinite_elasticity(C) by sequences(n -> n + 8, n -> C(n + 8))", definition) == expected
