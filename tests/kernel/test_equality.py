"""`==` compares automata by their languages, also inside a tuple or a list, and the logic must not tell them apart."""

import pytest

from tests.support import check_all

TWO_AUTOMATA = """alphabet a b
let A = prefix_tree({"a", "b"})
let B = canonical({"a", "b"})
claim differ: states(A) != states(B)
"""


@pytest.mark.parametrize("holder", ["((@, 1), 1)[1]", "((1, (@, 1)), 1)[1]"])
def test_equal_tuples_may_hold_different_automata(holder):
    left, right = holder.replace("@", "A"), holder.replace("@", "B")
    differ, same, *wrong = check_all(
        f"""{TWO_AUTOMATA}claim same: {left} == {right}
claim forall S in powerset(Nat): states(A) == states(B) by steps(same)
claim forall S in powerset(Nat): {left} != {right} by steps(differ)"""
    )
    assert differ.verdict == "proved" and same.verdict in ("proved", "unknown")
    assert [each.verdict in ("unknown", "rejected") for each in wrong] == [True, True]
