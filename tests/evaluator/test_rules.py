"""Each of the core's rules, with a valid proof and a near miss for every condition."""

import pytest

from tests.support import check, check_all

DEFINITIONS = """
class Tails = { x in Real | x > t } for t in Real
class Gaps = { x in Real | a < x < b } for a, b in Real where a < b
let Few = { x in Int | x^2 < 10 }
let Evens = { x in Nat | x % 2 == 0 }
claim squares: forall x in Real: x^2 >= 0 by decision
claim seven: size(Few) >= 5 by counting
claim wrong: 1 == 2
"""

ACCEPTED = [
    "exists n in Nat: n^2 == 64 by witness(8)",
    "exists m, n in Nat: m - n == 2 by witness(5, 3)",
    "exists m, n in Nat: m - n == 2 by witness((5, 3))",
    "exists m in Nat, n in 0..m: n == 4 by witness(4, 4)",
    "exists m in Nat: forall n in Nat: m <= n by witness(0)",
    "exists L in Tails: 0 in L by witness(Tails(-1))",
    "exists L in Tails: 0 in L by witness({ x in Real | 2*x > -1 })",
    "not (forall n in Nat: n < 9) by witness(9)",
    "not (Int <= Nat) by witness(-1)",
    "Evens != Nat by witness(1)",
    "{ x in Real | 2*x > 1 } in Tails by witness(Tails(1/2))",
    "forall n in Nat: n >= 0 by decision",
    "not (exists n in Nat: n < 0) by decision",
    "Evens == { x in Nat | (x + 1) % 2 == 1 } by decision",
    "Gaps(0, 1) not in Tails by decision",
    "forall n in 1..100001: n > 0 by cases",
    "size(Few) == 7 by counting",
    "size(Evens) == inf by counting",
    "size(Few) < inf by counting",
    "1 < 2 by evaluation",
    "(forall y in Real: y^2 >= 0) or 1/0 == 1 by steps(squares)",
    "size(Few) > 4 by seven",
    "2 * size(Few) >= 10 by steps(seven)",
    "size(Few) == 7 by steps(size(Few) >= 7 by counting, size(Few) <= 7 by counting)",
    "size(Few) != 8 by steps(size(Few) < 8 by steps(size(Few) <= 7 by counting))",
]
REJECTED = [
    ("exists n in Nat: n^2 == 64 by witness(-8)", "-8 is not in Nat"),
    ("exists n in Nat: n^2 == 64 by witness(7)", "fails at 7"),
    ("exists n in 1..9: n^2 == 64 by witness(7)", "fails at 7"),
    ("exists n in Nat: n^2 == 64 by witness(8, 8)", "2 values for 1"),
    ("exists n in Nat: n > 0 by witness(1/0)", "no value"),
    ("exists n in Nat: n > 0 by witness(inf)", "not in Nat"),
    ("exists m in Nat, n in 0..m: n == 4 by witness(3, 4)", "4 is not in 0..3"),
    ("exists m in Nat: forall n in Nat: m <= n by witness(1)", "n = 0"),
    ("exists L in Tails: 1/2 in L by witness(Gaps(0, 1))", "not in Tails"),
    ("exists L in Gaps: 0 not in L by witness(Gaps(1, 0))", "no value"),
    ("forall n in Nat: n < 9 by witness(3)", "opposite"),
    ("not (exists n in Nat: n < 9) by witness(10)", "opposite"),
    ("not (forall n in Nat: n < 9) by witness(8)", "holds at 8"),
    ("not (Int <= Nat) by witness(1)", "holds at 1"),
    ("not (Nat <= Int) by witness(1/2)", "not in Nat"),
    ("Evens != Nat by witness(2)", "both sets or in neither"),
    ("Evens != Nat by witness(1, 3)", "one element"),
    ("(exists n in Nat: n > 0) and (exists b in Bool: b and not b) by witness(1)", "not a truth value"),
    ("{ x in Real | 2*x > 1 } in Tails by witness(Tails(1))", "fails at"),
    ("forall n in Int: n >= 0 by decision", "n = -1"),
    ("forall x in Real: x/x == 1 by decision", "no value"),
    ("Evens == Nat by decision", "1 is in Nat"),
    ("forall n in Nat: n >= 0 by cases", "finite"),
    ("forall n in 1..100001: n < 100001 by cases", "n = 100001"),
    ("size(Few) == 8 by counting", "false"),
    ("size(Evens) < inf by counting", "false"),
    ("size({ x in Int | 1/x > 0 }) == inf by counting", "no value"),
    ("1 < 2 by decision", "not a proof of this kind"),
    ("2 < 1 by evaluation", "false"),
    ("forall x in Real: x^2 >= 0 by evaluation", "do not settle"),
    ("forall x in Real: exp(x) > 0 by steps(squares)", "do not settle"),
    ("size(Few) >= 6 by steps(seven)", "do not settle"),
    ("size(Few) == 7 by steps(size(Few) >= 7 by counting)", "do not settle"),
    ("size(Evens) >= 5 by steps(seven)", "do not settle"),
    ("size(Few) - size(Few) == 0 by steps(seven)", "do not settle"),
    ("1 == 2 by steps(wrong)", "was not proved"),
    ("1 < 2 by steps(exists n in Nat: n < 0 by witness(0))", "lemma"),
]


@pytest.mark.parametrize("search", [False, True])
def test_accepted(search):
    results = check_all(DEFINITIONS + "".join(f"claim {each}\n" for each in ACCEPTED), search=search)
    assert [claim for claim, result in zip(ACCEPTED, results[3:], strict=True) if result.verdict != "proved"] == []


@pytest.mark.parametrize(("claim", "reason"), REJECTED)
def test_rejected(claim, reason):
    result = check(f"{DEFINITIONS}claim {claim}")
    assert result.verdict == "rejected"
    assert reason in result.text


def test_a_lemma_without_a_proof_is_searched_for_only_by_check():
    text = "claim (forall x in Real: exp(x) > 0) and true by steps(forall x in Real: exp(x) > 0)"
    assert (check(text).verdict, check(text, search=False).verdict) == ("proved", "unknown")


@pytest.mark.parametrize("labelling", ["[true, pause]", "if 1 < 2 then [pause, true] else [true, true]"])
def test_a_pause_is_refused_in_a_list_that_is_no_text(labelling):
    result = check(f"class C = {{ n in Nat | n < k }} for k in Nat\nclaim vc(C) <= 1 by missing({labelling})")
    assert result.verdict == "rejected" and "cannot hold a pause" in result.text


def test_a_text_may_hold_a_pause():
    assert check("alphabet a\nclaim exists t in Text: len(t) == 1 by witness([pause])").verdict == "proved"
