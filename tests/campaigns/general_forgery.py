"""Written general proofs, altered with their claims so that evaluation finds a counterexample. None may pass.

Run as `python -m tests.campaigns.general_forgery FIRST_SEED COUNT`. Each seed gives one forgery, or none.
"""

import random
import re
import sys
from collections import Counter
from unittest.mock import patch

from lfl.tactics import instances
from tests.campaigns import sequents
from tests.campaigns.forgery import altered
from tests.support import check, read

WORK = 30_000  # a search that fails is cut short
TRI = "let tri(n in Nat) = if n == 0 then 0 else tri(n - 1) + n\n"
# Each has one claim. Its body, after the first colon, is what gets altered.
PROOFS = [
    TRI + "claim forall n in Nat: tri(n) == n*(n + 1)/2 by induction(n)",
    TRI + "claim forall n in Nat: tri(n) + 1 >= n + 1 by induction(n, steps(tri(n + 1) == tri(n) + n + 1))",
    "claim forall n in Nat, x in Real: x + 1 >= 0 implies (1 + x)^n >= 1 + n*x by induction(n)",
    "claim forall n in Nat, x in Real: (x - 1) * sum(x^i for i in 0..n) == x^(n + 1) - 1 by induction(n)",
    "claim forall n in Nat, m in Nat: sum(2 for i in 1..n + m) == 2*n + 2*m by induction(n)",
    "claim forall C, D in Classes(Nat): C <= D implies vc(C) + 0 <= vc(D) by steps(vc_monotone(C, D))",
    "claim forall C, D in Classes(Nat): vc(C inter D) <= vc(D) + 0 by steps(C inter D <= D, vc_monotone)",
    "claim forall A, B in powerset(Nat): A - B <= A union B and (1 in A inter B implies 1 in B) by steps()",
    "claim forall A in powerset(Nat), n in Nat: n + 1 in A implies (exists m in A: m >= 1)"
    " by steps(exists m in A: m >= 1 by witness(n + 1))",
]
SMALL = {"Classes(Nat)": "Classes(1..2)", "powerset(Nat)": "powerset(0..2)", "Nat": "0..7", "Real": "{-4, -1, 1/2, 2}"}
SWAPS = [("inter", "union"), ("implies", "iff"), (" and ", " or "), ("exists", "forall"), ("C", "D"), ("A", "B")]


def _changed(text, chance):
    old, new = chance.sample(chance.choice(SWAPS), 2)
    return text.replace(old, new, 1) if old in text and chance.random() < 0.5 else altered(text, chance)


def seeded_trial(seed):
    chance = random.Random(seed)
    head, binders, body, proof = re.fullmatch(r"(?s)(.*claim )(.*?:)(.*?) by (.*)", PROOFS[seed % len(PROOFS)]).groups()
    small = re.sub("|".join(map(re.escape, SMALL)), lambda found: SMALL[found[0]], binders)
    for _ in range(20):
        definitions = _changed(head, chance) if chance.random() < 0.2 else head
        false = _changed(body, chance)
        text = f"{definitions}{binders}{false} by {_changed(proof, chance) if chance.random() < 0.5 else proof}"
        if not read(text).problems and check(definitions + small + false, search=False).verdict == "refuted":
            # The quick refusal of a false first case would keep most forgeries from the kernel's rules.
            with patch.object(instances, "MOST_WORK", WORK), patch("lfl.tactics.written._CASES_COMPUTED", 0):
                verdict = check(text, search=False, seconds=5).verdict
            return Counter([verdict]), [text] * (verdict == "proved")
    return Counter(), []


if __name__ == "__main__":
    sys.exit(sequents.main(*map(int, sys.argv[1:]), "general_forgery"))
