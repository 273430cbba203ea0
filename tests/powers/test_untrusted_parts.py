"""Whatever the tactics and the search for cycles offer, the kernel accepts no wrong proof."""

import pytest

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import number, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.powers import certificates, shattering, tactics
from lfl.properties.powers.evaluation.cycles import check_cycles
from tests.powers.test_claims import CLAIMS, DEFINITIONS
from tests.support import check

RULES = ("separating(", "distinguishing(", "pumping(", "exchange(", "subsets(", "points(")
PROOFS = [line.split(maxsplit=1) for line in CLAIMS.splitlines() if any(rule in line for rule in RULES)]


@pytest.mark.parametrize("claim", [claim for expected, claim in PROOFS if expected == "rejected"])
def test_a_wrong_proof_fails_with_every_check_of_the_tactics_switched_off(claim, monkeypatch):
    for module in (tactics, shattering):
        monkeypatch.setattr(module, "require", lambda *args, **values: None)
    monkeypatch.setattr(tactics, "require_family", lambda ev, question, *names: question.args)
    monkeypatch.setattr(tactics, "plainly_regular", lambda ev, value: ev.value(tactics.strings_over(ev.alphabet)))
    monkeypatch.setattr(tactics, "_common_ends", careless_ends)
    monkeypatch.setattr(tactics, "number", lambda size: number(size or 0))
    found = check(f"{DEFINITIONS}claim {claim}", search=False).verdict
    assert found in ("rejected", "unknown")


def careless_ends(family, first, second):
    before, after = (size or 0 for size in (0, *family.sizes)[-2:])
    return first[:before], [each[before : len(each) - after] for each in (first, second)], first[len(first) - after :]


@pytest.mark.parametrize("cycle", [(0, 1), (0, 0), (-1, 2), (3, 2)])
@pytest.mark.parametrize("claim", ["Twice in Regular", "{a^n | n < 9} in DFA[3]", "{a^n | n % 3 == 0} in StarFree"])
def test_wrong_cycles_prove_no_false_claim(cycle, claim, monkeypatch):
    monkeypatch.setattr(certificates, "cycles", lambda part: [cycle] * len(part.exponents))
    assert check(f"{DEFINITIONS}claim {claim}", search=False).verdict == "unknown"


def test_cycles_that_change_after_their_check_change_no_verdict(monkeypatch):
    honest, reused = certificates.cycles, []

    def overwriting(part):
        reused[:] = honest(part)
        return reused

    monkeypatch.setattr(certificates, "cycles", overwriting)
    for parts in ("{a^n | n % 3 == 0} union {b^n | n >= 1}", "{b^n | n >= 1} union {a^n | n % 3 == 0}"):
        assert check(f"alphabet a b\nclaim {parts} in StarFree", search=False).verdict == "refuted"


M, N = variable("m", INT), variable("n", INT)
CONDITION = f.all_of([f.at_most(number(4), M), f.equal(f.mod(N, number(3)), f.ZERO)])


@pytest.mark.parametrize("cycles", [[(4, 1), (0, 3)], [(9, 5), (2, 6)]])
def test_right_cycles_are_accepted(cycles):
    assert check_cycles([M, N], CONDITION, cycles) is None


@pytest.mark.parametrize(
    "cycles", [[(3, 1), (0, 3)], [(4, 1), (0, 2)], [(4, 0), (0, 3)], [(4, 1), (-1, 3)], [(4, 1), (0, -3)], [(4, 1)]]
)
def test_each_near_miss_is_refused(cycles):
    with pytest.raises(Unsettled):
        check_cycles([M, N], CONDITION, cycles)
