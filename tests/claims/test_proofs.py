import pytest

from lfl.advice.named_claims import claims_named
from lfl.logic.terms import universals
from lfl.printing.printer import source
from lfl.runner.evaluators import new_evaluator
from tests.support import read

EARLIER = """
let m = 7
let Big = forall k in Nat: k + 1 > 0
claim above: forall a in Nat, S in NatSet: a + size(S) >= a
claim plain: 1 < 2
claim size: forall a in Nat: a >= 0
"""


def claim(text):
    program = read(f"{EARLIER}claim {text}")
    assert not program.problems, program.problems
    return program.statements[-1]


def variables(formula):
    return [bound for bound, _ in universals(formula)]


def test_lemmas_speak_of_the_variables_of_the_claim():
    found = claim(
        "forall x in Nat: forall y in Real: x + y >= y by steps(x >= 0, exists z in Real: z > y by witness(y + 1))"
    )
    x, y = variables(found.formula)
    first, second = found.proof.args
    assert first.args[0] is x
    assert second.args[0].free == second.args[1].free == {y}


def test_a_lemma_has_its_own_variables_in_its_own_proof_only():
    found = claim("forall n in Nat: n >= 0 by steps(forall n in Nat: n > -1 by steps(n >= 0), n > -1)")
    inner, after = found.proof.args
    assert inner.args[1].free == set(variables(inner.args[0]))
    assert after.free == set(variables(found.formula))


@pytest.mark.parametrize("name", ["m", "inf"])
def test_a_definition_or_a_built_in_wins_over_a_variable_of_the_claim(name):
    assert not claim(f"forall {name} in Nat: {name} >= 0 by steps({name} > 6)").proof.free


def test_induction_is_on_the_variable_even_if_a_definition_has_its_name():
    found = claim("forall x in Real, m in Nat: m + x >= x by induction(m, steps(plain))")
    assert found.proof.op == "induction"
    assert found.proof.args[0] is variables(found.formula)[1]
    assert found.proof.args[1].op == "steps"


def test_a_claim_may_still_be_named_induction():
    assert claim("induction: 1 < 2\nclaim 1 < 2 by induction").proof.args[0].op == "cite"


def test_a_citation_has_its_values_after_its_formula():
    found = claim("forall n in Nat: n >= 0 by above(n, {1})")
    (cited,) = found.proof.args
    assert (found.proof.op, cited.op, cited.data) == ("steps", "cite", "above")
    assert cited.args[:2] == (*claims_named(found.scope, "above").values(), *variables(found.formula))


@pytest.mark.parametrize(
    ("proof", "printed"),
    [
        ("induction(n)", None),
        ("induction(n, steps(plain, above(n + 1), above(n, {n})))", None),
        ("induction(n, above(n))", "induction(n, steps(above(n)))"),
        ("steps(size, size({n}) == 1)", None),
        ("steps(forall k in Nat: k >= 0 by induction(k), forall k in Nat: k + n >= 0 by steps(k >= 0))", None),
        ("steps(forall m in Nat: m >= 0 by induction(m))", "steps(forall m2 in Nat: m2 >= 0 by induction(m2))"),
        ("steps(Big by induction(k))", "steps(forall k in Nat: k + 1 > 0 by induction(k))"),
        (
            "steps(n >= 0, forall n in Nat: n >= 0 by steps(n > 1))",
            "steps(n >= 0, forall n2 in Nat: n2 >= 0 by steps(n2 > 1))",
        ),
    ],
)
def test_proofs_print_and_read_back(proof, printed):
    for written in (proof, printed or proof):
        found = claim(f"forall n in Nat: n >= 0 by {written}")
        assert source(found.proof, found.scope) == (printed or proof)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("forall n in Nat: n > 0 by witness(n)", "unknown name n"),
        ("1 < 2 by steps(forall k in Nat: k > 0 by witness(k))", "unknown name k"),
        ("exists n in Nat: n > 0 by steps(n > 0)", "unknown name n"),
        ("forall n in Nat: n >= 0 by induction", "is written induction(n)"),
        ("forall n in Nat: n >= 0 by induction(n + 1)", "is written induction(n)"),
        ("forall n in Nat: n >= 0 by induction(n, plain, plain)", "is written induction(n)"),
        ("forall n in Nat: n >= 0 by induction(k)", "starts with `forall k in Nat`"),
        ("forall n in Nat: n >= 0 by steps(n >= 0 by induction(n))", "starts with `forall n in Nat`"),
        ("forall n in Int: n >= 0 by induction(n)", "domain of n to be Nat"),
        ("forall n in Nat: n >= 0 by induction(n, decision)", "go in steps(...)"),
        ("1 < 2 by above(1, {}, 3)", "above takes values only for a, S"),
        ("1 < 2 by steps(plain(1))", "plain takes no values"),
        ("1 < 2 by steps(above(1, 2))", "the value for S in above must be a set of numbers"),
        ("1 < 2 by steps(abve(1))", "did you mean above?"),
        ("1 < 2 by abve(1)", "did you mean above?"),
        ("1 < 2 by steps(size(1))", "the argument of size(S) must be a set"),
    ],
)
def test_mistakes(text, message):
    (problem,) = read(f"{EARLIER}claim {text}").problems
    assert message in problem.message


@pytest.mark.parametrize("proof", ["induction(n)", "steps(n >= 0)", "above(1)", "steps(Big by steps(k > 0))"])
def test_evaluation_alone_leaves_a_general_proof_unknown(proof):
    found = claim(f"forall n in Nat: n >= 0 by {proof}")
    assert new_evaluator().settle(found.formula, found.proof).verdict == "unknown"
