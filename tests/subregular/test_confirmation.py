"""The logic confirms what the evaluator finds about the built-in classes."""

import pytest

from tests.support import confirms

CLAIMS = [
    "least(/(ab)*/, SL) == 2 and least(/.+/, Co) == 1 and least(/(aa)*/, LT) == inf",
    'factors(/a*b/, 3) == {">b<", ">ab", ">aa", "aaa", "aab", "ab<"} and pieces(/a*b/, 2) == {"aa", "ab"}',
    'allowing_factors(factors("ab", 2), 2) == /ab/ and allowing_pieces({"aa", "ab"}, 2) == /a*b?/',
    "not reversible(canonical(/aaa+/), 2) and reversible(canonical(/aaa+/), 3)",
    "size(DFA[2]) == 26 and size(SL[3]) < inf and size(Co[1]) == size(LTT[1]) == inf",
    "Precedence <= StarFree and SL[1 + 1] <= Substitutable[1, 2] and not (TailClosed[3] <= LT[*])",
    "SL[1] < SL[2] and Finite <= ContextFree and (exists L in SL[2]: L not in SP[*])",
    "forall k in Nat: exists j in Nat: j > k and /a*b/ in SL[j]",
    "forall k in 1..4: SL[k] <= SL[k + 1]",
    "SL[2] union SP[2] <= StarFree inter Regular",
    "TailClosed[*] inter Regular == Reversible[*]",
    "forall k in Nat: /aaa+/ in Reversible[k] iff k >= 3",
    "forall k in Nat: SL[k + 1] <= TailClosed[k] by indices",
    "exists A in Substitutable[0, 0]: A not in Regular by irregular",
    "forall A in SP[5], B in SL[5]: concat(star(A), complement(B), /ab/) in StarFree by closure",
    "forall A in Regular: complement(A) in LT[3] implies A in LT[*] by closure",
    "forall A, B in ContextFree, C in Finite: A inter B inter C in Finite by closure",
    'forall u, v in String, A in SL[4]: tails(A, concat(u, v, "a")) in SL[4] and {u, v} in PT[*] by closure',
    'forall A in LT[4]: preimage(A, {"a": "ab"}) in LT[4] by closure',
    "forall A in DFA[7], B in DFA[9]: A - B in DFA[63] and reverse(A) in DFA[128] by closure",
    "forall A, B in Regular: complement(A - B) == complement(A) union B by laws",
    "forall A, B, C in Regular: A <= B implies reverse(concat(A, B inter C)) <= star(reverse(B)) by laws",
    'forall u, v in String: reverse(concat(u, "a", v)) == concat(reverse(v), "a", reverse(u)) by laws',
    "Co[1] == (String - {u} for u in String)",
]


@pytest.mark.parametrize("claim", CLAIMS)
def test_it_is_confirmed(claim):
    assert confirms(claim, "alphabet a b")
