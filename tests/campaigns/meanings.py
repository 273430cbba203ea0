"""Random closed claims that evaluation settles. The logic, which sees only their meaning, must not prove the opposite.

Run as `python -m tests.campaigns.meanings FIRST_SEED COUNT`. Each seed gives one claim.
"""

import random
import re
import sys
from collections import Counter
from unittest.mock import patch

from lfl.evaluator.checker import Outcome
from lfl.kernel.limits import time_limit
from lfl.kernel.typed.terms import make
from lfl.runner.evaluators import new_evaluator
from lfl.runner.general import settle_generally
from lfl.tactics import instances
from lfl.tactics.written import NO_LEMMAS
from tests.campaigns import sequents
from tests.support import read

WORK = 15_000  # a search that fails is cut short
HEAD = """
let tri(n in Nat) = if n == 0 then 0 else tri(n - 1) + n
let gcd(a, b in Nat) = if b == 0 then a else gcd(b, a % b)
let reach(n in Nat) = if n == 0 then 0 else if n > 2 then inf else reach(n - 1) + 1
let grown(S in powerset(Real), n in Nat) = if n == 0 then S else grown(S, n - 1) union {n}
"""
# The forms of each kind of value, with its leaves first. A capital stands for a part: a Whole number, a Real number, an
# Extended one, a Set, a Pair or a Formula. Within a part in brackets, `i` is bound.
FORMS = {
    "W": (["0", "1", "2", "3"], ["W + W", "W * W", "tri(W)", "gcd(W, W)", "binom(W, W)", "W % 2", "abs(W - W)"]),
    "R": (
        ["0", "1", "2", "-1", "1/2", "-3/2"],
        [
            *("W", "R + R", "R - R", "R * R", "R / R", "-R", "R^W", "2^(-W)", "R % W", "floor(R)", "ceil(R)"),
            *("sign(R)", "factorial(W)", "P[1]", "P[1 + W % 2]", "max(S)", "min(S)", "if F then R else R"),
            *("sum([R] for i in W..W)", "product([R] for i in W..W)", "sum(i for i in -1..W where [F])"),
        ],
    ),
    "E": (
        ["inf", "inf", "-inf", "0", "2", "-1", "1/2"],
        [
            *("R", "R", "reach(W)", "E + E", "E - E", "E * E", "E / E", "E^E", "-E", "abs(E)", "floor(E)", "ceil(E)"),
            *("min(E, E)", "max(E, E, E)", "if F then E else E", "sqrt(E)", "exp(E)", "log2(E)"),
        ],
    ),
    "P": (["(0, 1)", "(1, 0)"], ["(R, R)", "if F then P else P"]),
    "S": (
        ["{0}", "{1, 2}", "0..2", "2..1"],
        ["{R, R}", "W..W", "S union S", "S inter S", "S - S", "{ i in S | [F] }", "([R] for i in S)", "grown(S, W)"],
    ),
    "F": (
        ["true", "false"],
        [
            *("E < E", "E <= E", "E == E", "E > E", "E >= E", "E != E", "R < R", "R == R", "W == W", "P == P"),
            *("E in S", "R in S", "E in Nat", "E in Real", "R in Int", "P in S^2", "divides(W, W)", "S in {S, S}"),
            *("S <= S", "S < S", "S == S", "S in powerset(S)", "forall i in S: [F]", "exists i in S: [F]"),
            *("not F", "F and F", "F or F", "F implies F", "F iff F", "P in { (a, b) in S^2 | a < b }"),
        ],
    ),
}
_PART = re.compile(r"\[([RF])\]|\b([WREPSF])\b")


def drawn(kind, depth, chance, bound=False):
    leaves, forms = FORMS[kind]
    if depth <= 0 and kind != "F" or depth < 0:
        return chance.choice(leaves + ["i"] * 6 * (bound and kind in "RE"))

    def part(found):
        return f"({drawn(found[1] or found[2], depth - chance.choice([1, 1, 2]), chance, bound or bool(found[1]))})"

    return _PART.sub(part, chance.choice(forms))


def _logic_proves(formula):
    """No lemma is left to evaluation, and no check for a value withholds the verdict."""
    with patch.object(instances, "MOST_WORK", WORK), time_limit(5):
        return settle_generally(formula, NO_LEMMAS, (), lambda *_: Outcome("unknown"), total=True).verdict == "proved"


def seeded_trial(seed):
    text = drawn("F", 2 + seed % 2, random.Random(seed))
    program = read(f"{HEAD}claim {text}")
    if program.problems:
        return Counter(["mistyped"]), []
    formula = program.statements[-1].formula
    with time_limit(5):
        verdict = new_evaluator().settle(formula, None, None).verdict
    if verdict == "unknown":
        return Counter(["without a value"]), []
    true, false = (formula, make("not", formula))[:: 1 if verdict == "proved" else -1]
    tally = Counter(["settled by both" if _logic_proves(true) else "evaluated only"])
    return tally, [f"{text}\nis {verdict}, but the logic proves the opposite"] * _logic_proves(false)


if __name__ == "__main__":
    sys.exit(sequents.main(*map(int, sys.argv[1:]), "meanings"))
