"""Conditions that the evaluator also checks, so that only a direct call shows the kernel's own check."""

import pytest

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel import hol
from lfl.kernel.checkers.regular.functionality import are_equivalent, is_functional
from lfl.kernel.hol import solver
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.first_order import given
from lfl.kernel.limits import Unsettled
from tests.support import read

ONE = hol.number(1)
GUESSING = "transducer { start 0; final 1, 2; 0 -a:a-> 1; 0 -a:%s-> 2 }"


def value(text):
    return Evaluation(statement).value(meaning(read(f"alphabet a b\nshow {text}").statements[-1].term))


def answering(found):
    return lambda *_: found


def test_an_input_with_two_outputs_must_have_them():
    assert not is_functional(answering(("a",)), value(GUESSING % "b"))
    with pytest.raises(Unsettled):
        is_functional(answering(("a",)), value(GUESSING % "a"))


def test_an_input_on_which_transducers_differ_must_tell_them_apart():
    assert not are_equivalent(answering(("a",)), value(GUESSING % "a"), value(GUESSING % "b"))
    with pytest.raises(Unsettled):
        are_equivalent(answering(("a",)), value(GUESSING % "b"), value(GUESSING % "b"))


def test_transducers_with_no_certificate_are_compared_on_their_finite_domain():
    with pytest.raises(Unsettled):
        are_equivalent(answering(None), value(GUESSING % "a"), value(GUESSING % "b"))


@pytest.mark.parametrize(
    "build",
    [
        lambda: hol.make("literal", data=((1,), hol.STRING)),
        lambda: hol.make("literal", data=(("",), hol.STRING)),  # automata use the empty symbol as padding
        lambda: hol.make("set", ONE, data=hol.BOOL),
        lambda: hol.make("sequence", ONE, data=(hol.Type("list", (hol.BOOL,)), ())),
        lambda: hol.item_of(hol.make("tuple", ONE, hol.TRUE), ONE),
    ],
)
def test_the_parts_of_a_term_have_its_element_type(build):
    with pytest.raises(hol.IllTyped):
        build()


def test_a_term_from_a_certificate_holds_only_the_values_of_the_goal():
    computed = hol.Term("value", (), (frozenset([7]), hol.set_type(hol.REAL)))
    goal = hol.apply(computed, hol.variable("x", hol.REAL))
    assert given(computed, goal) is computed
    for term in (computed, None, hol.make("bound", data=(0, hol.REAL))):
        with pytest.raises(Unsettled):
            given(term, hol.TRUE)


def test_the_engine_for_real_numbers_gets_no_whole_ones():
    script = "(declare-const n Int) (assert (< 70 n 71))"
    with pytest.raises(Unsettled, match="no such engine"):
        solver.model_of(script, "nlqsat")
    assert solver.model_of(script, "default") is None
