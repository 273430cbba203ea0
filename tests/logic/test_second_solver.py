import pytest

from lfl.kernel import second_solver
from lfl.kernel.limits import Unsettled
from tests.support import check

CLAIMS = """
class Spans = { x in Real | l <= x <= r } for l, r in Real
claim vc(Spans) <= 2 and (forall n in Nat: n % 3 < 3) and (forall x in Real: x^2 + 1 >= 2*x) by steps(
  vc(Spans) <= 2 by missing([true, false, true]),
  forall n in Nat: n % 3 < 3 by decision,
  forall x in Real: x^2 + 1 >= 2*x by decision)
"""


def test_cvc5_confirms_solver_steps():
    with second_solver.second_opinion(True):
        assert check(CLAIMS, search=False).verdict == "proved"


def test_a_step_that_cvc5_does_not_confirm_is_named(monkeypatch):
    def give_up(script, logic):
        if logic.removeprefix("QF_").startswith("N"):
            raise Unsettled("cvc5 could not confirm a solver step")

    monkeypatch.setattr(second_solver, "confirm", give_up)
    with second_solver.second_opinion(True):
        result = check(CLAIMS, search=False)
    assert result.verdict == "unknown"
    assert "the lemma forall x in Real: x^2 + 1 >= 2*x was not checked\ncvc5 could not" in result.text


def test_a_satisfiable_script_is_never_confirmed():
    with pytest.raises(Unsettled, match="contradicts"):
        second_solver.confirm("(declare-fun v1 () Int)(assert (< v1 0))", "QF_LIA")
