"""In the logic every term has a value, so these claims follow there. Only those that have one may be proved."""

import pytest

from tests.support import check, verdict

DEFINITIONS = """
class Initial = { x in Nat | x < k } for k in Nat
let guess(p in Learners(Real)) = p([1/2])
"""
SAME_SIZE = "sample_size(C, 1/2, 1/2) == sample_size(C, 1/2, 1/2)"


@pytest.mark.parametrize(
    ("without", "with_one"),
    [
        (
            "forall t in texts(Nat): len(t) >= 1 implies t[1] in Real",
            "[1, pause, 2][3] in Real and (forall S in powerset(Nat): S <= Nat)",
        ),
        ("forall p in Learners(Nat): p in Learners(Real)", "forall p in Learners(Nat): p in Learners(Nat)"),
        ("forall p in Learners(Nat): guess(p) <= Real", "forall p in Learners(Real): guess(p) <= Real"),
        (
            "forall p in Learners(Nat), q in Learners({0}), t in texts(Nat): (if len(t) > 0 then q else p)(t) <= Real",
            "forall p, q in Learners(Nat), t in texts(Nat), b in Bool: (if b then p else q)(t) <= Real",
        ),
        (
            "forall p in Learners({0}), t in texts(Nat): (p, 1)[1](t) <= Real",
            "forall p in Learners({0}), t in texts({0}): p(t) <= Real",
        ),
        (
            "forall f in Functions(Nat, Learners({0})), t in texts(Nat): f(0)(t) <= Real",
            "forall f in Functions(Nat, Learners(Nat)), t in texts(Nat): f(0)(t) <= Real",
        ),
        (f"forall C in Classes(Nat): {SAME_SIZE}", f"forall C in Classes(Nat): C != {{}} implies {SAME_SIZE}"),
    ],
)
def test_a_claim_is_proved_only_if_it_has_a_value(without, with_one):
    for claim, expected in ((without, "unknown"), (with_one, "proved")):
        # The lemma sends the claim to the logic.
        assert verdict(f"{claim} by steps(Nat in powerset(Nat))", DEFINITIONS) == expected, claim


@pytest.mark.parametrize("points", ["Nat", "Real"])
def test_a_built_in_learner_is_not_taken_for_a_function_on_all_texts(points):
    assert check(f"{DEFINITIONS}claim by_enumeration(Initial) in Learners({points})").verdict == "unknown"
