import re
from itertools import count, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lfl
from lfl.kernel.typed.terms import variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas
from lfl.properties.learners.evaluation import order


def parse(text):
    return lfl.parse(text, alphabet="a b")


FINITE = parse("Finite")
BELOW = parse("({ x in Nat | x < k } for k in Nat)")


@pytest.mark.parametrize(
    ("learner", "collection", "broken", "texts"),
    [
        (lambda text: {word for word in text if word != "a"}, FINITE, "consistent", (["a"],)),
        (lambda text: re.compile("a*"), FINITE, "consistent", (["b"],)),
        (lambda text: set(range(len(text) + 40)), BELOW, "conservative", ([], [0])),
        (lambda text: lambda x: x < 40 and (x, len(text)) != (1, 1) or x in text, BELOW, "conservative", ([], [0])),
        (lambda text: set(text[-1:]), BELOW, "order_independent", None),
        (lambda text: set(text) if len(text) < 2 else set(), BELOW, "locked", ([0], [0, 0])),
    ],
)
def test_a_fault_is_found_and_shrunk(learner, collection, broken, texts):
    found = lfl.falsify(learner, collection, broken)
    assert found.verdict is lfl.Verdict.REFUTED and found.broken == broken and not found
    assert found.texts == texts if texts else sorted(found.texts) == [[0, 1], [1, 0]]
    assert all(item in found.member for text in found.texts for item in text)


def test_finding_nothing_is_unknown():
    found = lfl.falsify(lambda text: set(text) - {None}, FINITE, examples=15, pauses=True)
    assert found.verdict is lfl.Verdict.UNKNOWN
    with pytest.raises(lfl.Undecided):
        bool(found)


def test_a_learner_that_is_not_a_function_is_not_refuted():
    calls = count()
    assert lfl.falsify(lambda text: {next(calls)}, BELOW, "order_independent").verdict is lfl.Verdict.UNKNOWN


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="no property"):
        lfl.falsify(set, FINITE, "prudent")
    with pytest.raises(TypeError, match="a guess must be"):
        lfl.falsify(len, FINITE)


@pytest.mark.parametrize("name", ["Reversible[1]", "Co[2]", "DFA[2]", "SL[2] union Finite"])
@settings(max_examples=8)
@given(st.data())
def test_strategies_draw_members_and_their_texts(name, data):
    member = data.draw(lfl.member_strategy(parse(name)))
    assert member in parse(name)
    assert all(item is None or item in member for item in data.draw(lfl.text_strategy(member, 3, pauses=True)))


def test_the_order_of_parameters_is_by_size_and_then_lexicographic():
    x, y, u, v = variables = [variable(name, INT) for name in "xyuv"]
    rows = sorted(product(range(-2, 3), repeat=2), key=lambda row: (order.size(row), [(abs(n), n < 0) for n in row]))
    symbolic = formulas.compiled(order.row_before([x, y], [u, v]), variables)
    for place, row in enumerate(rows):
        concrete = formulas.compiled(order.before([x, y], row, ()), [x, y])
        assert [other for other in rows if concrete(other)] == rows[:place]
        assert [other for other in rows if symbolic((*other, *row))] == rows[:place]


@pytest.mark.parametrize(("guess", "collection"), [(None, "Finite"), ("a*", "Finite"), (7, "Finite"), (set(), "/a*/")])
def test_a_guess_or_a_class_of_the_wrong_kind_is_named(guess, collection):
    with pytest.raises(TypeError, match="a guess must be|drawn from a class"):
        lfl.falsify(lambda text: guess, lfl.parse(collection, alphabet="a b"))


def test_a_list_is_a_guess():
    assert lfl.falsify(lambda text: text[:1], lfl.parse("Finite", alphabet="a"), "consistent").broken == "consistent"
