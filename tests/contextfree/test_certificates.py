"""Verdicts on context-free grammars when the searches behind them lie, and the checkers that catch them."""

import pytest

from lfl.claims.blocks.grammar import read
from lfl.evaluator.findings import Rejected
from lfl.kernel.checkers.grammars.imitation import Imitation, check_imitation, without_empty_rules, written_out
from lfl.kernel.data.trees import Derivation
from lfl.kernel.limits import NoValue, Unsettled
from lfl.languages.contextfree import enumeration, trees
from lfl.properties import finders
from lfl.properties.contextfree.evaluation import imitation as search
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


BRACKETS, AFTER, NESTED = "S -> a S b S | eps", "S -> S a S b | eps", "S -> a S b | eps"
DOUBLED = "S -> S S | a S b | eps"
JOINED = {(0, 0): {0}}


@pytest.mark.parametrize(
    ("larger", "smaller", "joins", "covers", "is_right"),
    [
        (BRACKETS, NESTED, ({}, {}), [{0}], True),
        (NESTED, BRACKETS, ({}, {}), [{0}], False),  # a rule is not imitated
        (NESTED, BRACKETS, ({}, {}), [set()], False),  # the start is not covered
        ("S -> a T; T -> b", "S -> b", ({}, {}), [{1}], False),  # it is covered by another category
        ("S -> a T; T -> b", "S -> a U; U -> a", ({}, {}), [{0}, {1}], False),  # a later category is not imitated
        (BRACKETS, DOUBLED, (JOINED, {}), [{0}], True),
        (BRACKETS, DOUBLED, ({}, {}), [{0}], False),
        (AFTER, DOUBLED, ({}, JOINED), [{0}], True),
        (NESTED, DOUBLED, (JOINED, {}), [{0}], False),  # the joined rule adds strings
        (NESTED, DOUBLED, ({}, JOINED), [{0}], False),
    ],
)
def test_maps_of_categories(larger, smaller, joins, covers, is_right):
    grammars = [read(text, 0, ("a", "b")) for text in (larger, smaller)]
    try:
        check_imitation(*grammars, Imitation(False, [], joins, covers))
    except Unsettled:
        assert not is_right
    else:
        assert is_right


@pytest.mark.parametrize("seed", range(30))
def test_rewriting_a_grammar_keeps_its_strings(random_grammar, strings, seed):
    grammar = random_grammar(seed, most_categories=3)
    rewritten = [without_empty_rules(grammar), *(written_out(grammar, each) for each in range(len(grammar.names)))]
    assert all(strings(each, 4) == strings(grammar, 4) for each in rewritten)


@pytest.mark.parametrize(("name", "lie"), [("_covers", lambda *_: [{0}] * 9), ("_joins", lambda _: JOINED)])
@pytest.mark.parametrize("proof", ["", " by imitation"])
def test_a_broken_search_proves_no_false_inclusion(monkeypatch, name, lie, proof):
    monkeypatch.setattr(search, name, lie)
    claim = f"alphabet a b\nclaim grammar {{ {DOUBLED} }} <= grammar {{ {NESTED} }}{proof}"
    assert check(claim).verdict in (("unknown", "rejected") if proof else ("unknown", "refuted"))


@pytest.mark.parametrize("wrong", [(), ("b",), ("a", "b")])
def test_no_verdict_rests_on_the_shortest_string(monkeypatch, wrong):
    monkeypatch.setattr(enumeration, "shortest_word", lambda *_: wrong)
    for claim, expected in [
        ("G <= /a*b*/", "proved"),
        ("G <= /a?b*/", "refuted"),
        ("forall w in G: len(w) % 2 == 0", "proved"),
        ("exists w in G: len(w) == 3", "refuted"),
        ("exists w in G: len(w) == 40", "proved"),
    ]:
        result = check(f"alphabet a b\nlet G = grammar {{ {NESTED} }}\nclaim {claim}", seconds=5)
        assert result.verdict in (expected, "unknown")


class WithinAnything(set):
    def __le__(self, other):
        return True


def raising(error):
    def search(*_):
        raise error

    return search


@pytest.mark.parametrize(
    "lie",
    [
        lambda *_: Imitation(False, [], ({}, {}), [WithinAnything({0})]),
        lambda *_: Imitation(False, [], ({(0, 0): WithinAnything({0})}, {}), [{0}]),
        lambda *_: Imitation(False, [], ({(0, 7): {0}}, {}), [{0}]),
        lambda *_: Imitation(False, [7], ({}, {}), [{0}]),
        lambda *_: Imitation(False, [], ({}, {}), []),
        lambda *_: True,
        raising(NoValue("none")),
        raising(Rejected()),
    ],
)
def test_a_search_for_an_imitation_may_return_or_raise_anything(monkeypatch, lie):
    monkeypatch.setattr(search, "imitation", lie)
    claim = f"alphabet a b\nclaim grammar {{ {DOUBLED} }} <= grammar {{ {NESTED} }} by imitation"
    assert check(claim, search=False).verdict == "unknown"


def test_the_guess_of_the_lattice_learner_does_not_depend_on_a_finder(monkeypatch):
    target = "grammar { S -> b b T | S S T | a b; T -> b b T | b }"
    claim = f'alphabet a b\nclaim "bbb" in lattice_learner({target})(["ab", "abbbbb", "ababb"])'
    honest = finders.finder
    monkeypatch.setattr(finders, "finder", lambda kind: (lambda *_: None) if kind == "imitation" else honest(kind))
    assert check(claim, search=False).verdict in ("proved", "unknown")
