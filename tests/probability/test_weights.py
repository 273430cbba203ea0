"""Weights survive comparisons, sets, variables and facts; and `chomsky` and `normalised` against brute force."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from lfl.kernel.checkers.grammars.normal_forms import in_chomsky_form
from lfl.kernel.checkers.weights.estimates import normalised
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.grammar import Grammar, Rule
from lfl.properties.probability.evaluation.weighted import measures, models
from lfl.properties.probability.evaluation.weighted.rewritten import weighted_chomsky
from lfl.properties.probability.weight_faults import fault
from tests.probability.test_weighted_grammars import iterated
from tests.support import check, find, read, verdict

DEFINITIONS = """alphabet x y
let Fair = distribution({"x": 1/2, "yy": 1/2})
let Bent = distribution({"x": 1/5, "yy": 4/5})
let Sure = distribution({"y": 1})
let Leaky = distribution({"y": 2/3})
let Bare = automaton { start 0; final 1; 0 -y-> 1 }
let Flat = grammar { S -> x : 1/2 | y y : 1/2 }
let G = grammar { S -> x S y : 1/4 | y : 3/4 }
let H = grammar { S -> x S y : 1/2 | y : 1/2 }
let Split = grammar { S -> x T : 1/4 | y : 3/4; T -> S y }
class Likely = { w in String | prob(p, w) > 1/2 } for p in Distribution
"""
WORDS = [word for length in range(4) for word in product("ab", repeat=length)]


@pytest.mark.parametrize(
    "claim",
    [
        "Fair != Bent and G != H and Sure != Leaky and Flat != Bent",
        "Fair == Flat and chomsky(G) == G and chomsky(G) != H and chomsky(G) <= H",
        "grammar { S -> x A y | B : 2; A -> S; B -> y } == grammar { S -> B : 2 | x A y; B -> y; A -> S }",
        "Bare == Leaky and Bare == Sure and Fair <= Bent and language(G) == H and greibach(G) == greibach(G)",
        "automaton { start 0; final 1 : 1; 0 -y-> 1 } != Leaky and grammar { S -> y : 1 } != Leaky",
        'fit(Bare, ["y"]) != Leaky and normalised(Leaky) != Leaky and normalised(Leaky) == Sure',
        "size({Fair, Bent, Flat}) == 2 and size({G, H}) == 2 and size({{Fair}, {Bent}}) == 2",
        "Fair in {Flat} and Fair not in {Bent} and Fair not in {Bent} union {Sure} and G not in {H}",
        "{Fair} != {Bent} and {Fair, Bent} - {Bent} == {Flat} and size({Fair} inter {Bent}) == 0",
        "(Fair, 1) != (Bent, 1) and [G] != [H] and (Fair, 1) not in {(Bent, 1)}",
        "forall p in {Fair}: p != Bent",
        "{Fair} < {Fair, Bent} and not {Fair} < {Bent, Sure}",
        "forall p in {language(Fair)}: exists n in Nat: n > 2 and p == Bent",
        "not forall p, q in {Fair, Bent}: p == q",
        "not forall n in Nat: (if n < 3 then Fair else Bent) == Fair",
        "forall n in Nat: Fair != {word(x^n)}",
        "Fair in { L in Finite | L == Bent } and Fair in {/x|yy/} and /x|yy/ in {Bent}",
        "Fair in { p in Distribution | entropy(p) == 1 } and Bent not in { p in Distribution | entropy(p) == 1 }",
        '"yy" in Likely(Bent) and "yy" not in Likely(Fair)',
        "vc({Fair, Bent}) == 0 and identifiable({G, H})",
        "forall p, q in Distribution: p == q iff linf(p, q) == 0",
        "not forall p, q in Distribution: language(p) == language(q) implies p == q",
        "Sure in Distribution and Leaky not in Distribution by steps(Sure in Distribution, Leaky not in Distribution)",
        "language(Fair) == language(Bent) by steps(Fair != Bent)",
        "Fair != Bent by steps(language(Fair) == language(Bent))",
        'normalised(distribution({"x": 1, "xy": 3})) == distribution({"x": 1/4, "xy": 3/4})',
        "consistent(normalised(automaton { start 0 1; final 1; 0 -x-> 1; 1 -y-> 0 : 3 }))",
    ],
)
def test_weights_count_where_both_sides_have_them(claim):
    assert verdict(claim, DEFINITIONS) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "(if 1 < 2 then Fair else /x/) != Bent",
        "size({ p in {Fair, Bent} | p != Fair }) == 1 and sum(1 for p in {Fair, Bent}) == 2",
        "{Sure} <= Distribution and not {Leaky} <= Distribution and Fair in Distribution - {Bent}",
        "(Fair, Bent) not in {Bent}^2",
    ],
)
def test_the_logic_refuses_weights_in_a_computed_collection(claim):
    result = check(f"{DEFINITIONS}\nclaim {claim}")
    assert result.verdict == "unknown" and "collections that are written out" in result.text


@pytest.mark.parametrize(
    "claim",
    [
        "Leaky in { p in Distribution | true } by steps(Sure in Distribution)",
        "Fair == Bent by steps(Fair <= Bent, Bent <= Fair)",
        "Fair in {Bent} by witness(Fair)",
        "exists p in Distribution: p == Leaky by witness(Bare)",
        "exists p in {Fair}: p == Bent by witness(/x|yy/)",
        "{Fair} <= {Bent} by between({/x|yy/})",
        "forall p, q in {Fair, Bent}: p <= q and q <= p implies p == q by decision",
        "forall p, q in {Fair, Bent}: p <= q and q <= p implies p == q by inequalities",
        "forall L in Regular: Fair == Bent by laws",
        "forall n in Nat: (if n < 3 then Fair else Bent) == Fair by decision",
        "forall n in Nat: Fair in {if n < 3 then Fair else Bent} by decision",
        "forall n in Nat: (n, Fair) == (n, Bent) by decision",
        "forall n in Nat: {if n < 3 then Fair else Bent} <= {Fair} by decision",
        "size({/x|yy/, Fair, Bent}) == 1",
        "Fair in {Bent} union {/x/}",
        "Fair in (Bent for n in 1..2)",
        "Fair in (p for p in {Bent})",
        "/x|yy/ not in {Fair} - {Bent}",
        "Fair not in { p in {canonical(Fair)} | p == Bent }",
        "G != Split",
    ],
)
def test_what_ignoring_the_weights_would_give_is_not_proved(claim):
    assert check(f"{DEFINITIONS}claim {claim}", seconds=5).verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("Fair == Bent", '"x" has weight 1/2 in the first, and 0.2 in the second'),
        ("Fair == /x|yy/", "Fair stands for its strings"),
        ("G == Split", "which proves nothing"),
        ("size({Fair, /x/}) == 2", "`language(P)`"),
        ("entropy(grammar { S -> x : 0.49 | y : 0.49 }) == 1", "`normalised(...)`"),
    ],
)
def test_explanations(claim, said):
    assert said in check(f"{DEFINITIONS}claim {claim}").text


def test_weights_of_one_are_written_out():
    assert "final 1 : 1" in check(DEFINITIONS + 'show fit(Bare, ["y"])').text


weights = st.sampled_from([Fraction(0), Fraction(1, 2), Fraction(1), Fraction(2)])
tables = st.dictionaries(st.sampled_from(["x", "yy"]), weights, min_size=1)


def spelled(table, style):
    if style == "distribution":
        return "distribution({" + ", ".join(f'"{word}": {weight}' for word, weight in table.items()) + "})"
    return "grammar { S -> " + " | ".join(f"{' '.join(word)} : {weight}" for word, weight in table.items()) + " }"


@seed(1)
@settings(max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(tables, st.sampled_from(["distribution", "grammar"])), min_size=3, max_size=3))
def test_sets_of_weighted_objects_against_their_tables(drawn):
    p, q, r = (frozenset((word, weight) for word, weight in table.items() if weight) for table, _ in drawn)
    definitions = "alphabet x y\n" + "".join(
        f"let {n} = {spelled(*each)}\n" for n, each in zip("PQR", drawn, strict=True)
    )
    truths = {
        "P == Q": p == q,
        "P in {Q, R}": p in {q, r},
        "forall m in {Q, R}: m != P": p not in {q, r},
        f"size({{P, Q, R}}) == {len({p, q, r})}": True,
        "{P, Q} - {R} == {P}": {p, q} - {r} == {p},
        "language(P) == Q": dict(p).keys() == dict(q).keys(),
    }
    claim = " and ".join(f"({each})" if holds else f"not ({each})" for each, holds in truths.items())
    assert verdict(claim, definitions) == "proved"


arcs = st.lists(st.tuples(st.integers(0, 1), st.sampled_from("ab"), st.integers(0, 1), weights), max_size=3)
automata = st.builds(Automaton.build, st.just([0]), st.dictionaries(st.integers(0, 1), weights), arcs)


def by_paths(automaton, word, state=0):
    if not word:
        return dict(zip(automaton.finals, automaton.final_weights, strict=True)).get(state, 0)
    leaving = [arc for arc in automaton.arcs if arc[:2] == (state, word[0])]
    return sum(arc.weight * by_paths(automaton, word[1:], arc.target) for arc in leaving)


@seed(2)
@settings(max_examples=200, deadline=None, database=None)
@given(automata, automata)
def test_a_differing_string_against_all_paths(first, second):
    # With four states in all, a difference shows within three symbols.
    differing = [word for word in WORDS if by_paths(first, word) != by_paths(second, word)]
    found = measures.differing_word(find, first, second)
    assert found in differing if differing else found is None


rights = st.lists(st.sampled_from([0, 1, "a", "b"]), max_size=3).map(tuple)
rules = st.lists(st.builds(Rule, st.integers(0, 1), rights, st.integers(0, 3).map(Fraction)), max_size=5)


@seed(3)
@settings(max_examples=60, deadline=None, database=None)
@given(rules, st.booleans())
def test_chomsky_keeps_the_weight_of_each_string(drawn, proper):
    ends = Rule(0, ("a",), Fraction(9)), Rule(1, ("b",), Fraction(9))
    grammar = normalised(Grammar(("a", "b"), ("S", "A"), (*ends, *drawn)))
    assert [sum(rule.weight for rule in each) for each in grammar.by_left] == [1, 1]
    if not proper:
        grammar = Grammar(grammar.symbols, grammar.names, tuple(r._replace(weight=r.weight / 2) for r in grammar.rules))
    form = weighted_chomsky(find, grammar)
    assert in_chomsky_form(form)
    if form.weighted:
        for word in WORDS[:9]:
            assert float(models.prob(find, form, word)) == pytest.approx(iterated(grammar, word, 40), abs=1e-7)
        assert fault(find, grammar) or not fault(find, form)
    else:
        assert any(not rule.right for rule in drawn)


@pytest.mark.parametrize(
    "claim",
    [
        "{Fair} in powerset({Bent})",
        "size(powerset({Fair, Bent})) == 2",
        "choice({Fair}) == Bent",
        "content([Fair]) == {Bent}",
        "[Fair] in texts({Bent})",
    ],
)
def test_elements_do_not_lose_their_weights(claim):
    assert verdict(claim, DEFINITIONS) == "unknown"
    plain = claim.replace("Fair", "language(Fair)").replace("Bent", "language(Bent)")
    assert verdict(plain, DEFINITIONS) == "proved"


def test_a_function_into_one_language_does_not_take_two_weighted_values():
    claim = 'exists f in Functions(0..1, {{"x", "yy"}}): f(0) != f(1) by witness(n -> if n == 0 then Fair else Bent)'
    assert verdict(claim, DEFINITIONS) == "unknown"


@pytest.mark.parametrize(
    "claim",
    ["vc({Fair, Bent, /x*/}) == 1", "vc({Fair, Bent, /x|yy/}) == 0", "not identifiable(Finite union {Fair, /x*/})"],
)
def test_a_function_of_classes_takes_weighted_objects_beside_plain_languages(claim):
    assert verdict(claim, DEFINITIONS) == "proved"


def test_a_union_of_languages_with_a_variable_takes_the_strings_of_a_weighted_one():
    assert verdict("finite_elasticity(({word(x^n)} union Fair for n in Nat))", DEFINITIONS) == "proved"


def test_a_definition_with_parameters_may_not_drop_weights():
    coin = 'distribution({"x": t, "y": 1 - t})'
    assert "would drop these weights" in read(f"alphabet x y\nlet coin(t in Real) = {coin}").problems[0].message
    assert verdict("coin[1/2] == coin[1/3]", f"alphabet x y\nlet coin[t] = {coin}") == "refuted"
    assert verdict("coin(1/2) == coin(1/3)", f"alphabet x y\nlet coin(t in Real) = language({coin})") == "proved"
