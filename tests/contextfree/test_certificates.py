"""Verdicts on context-free grammars when the searches behind them lie, and the checkers that catch them."""

import pytest

from lfl.languages.contextfree import trees
from lfl.languages.contextfree.derivation import Derivation
from tests.support import check

EMPTY = Derivation("S", ())


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        pytest.param(Derivation("S", ("a", EMPTY, "b")), "proved", id="the derivation"),
        pytest.param(Derivation("S", ("a", "b")), "unknown", id="a foreign rule"),
        pytest.param(Derivation("T", ("a", "b")), "unknown", id="another root"),
        pytest.param(EMPTY, "unknown", id="another string"),
        pytest.param(None, "unknown", id="no tree"),
    ],
)
def test_fitting_counts_only_the_rules_of_a_derivation(monkeypatch, tree, expected):
    monkeypatch.setattr(trees, "derivation", lambda *_: tree)
    claim = 'alphabet a b\nclaim prob(fit(grammar { S -> a S b | eps; T -> a b }, ["ab"]), eps) == 1/2'
    assert check(claim, search=False).verdict == expected
