"""A set means the same however it is described, to the type checker, the evaluator and the flattener."""

import pytest

from tests.support import check, check_all, read, verdict

DEFINITIONS = """
alphabet a b
let Two = automaton { start 0; final 0 1; 0 -a-> 1; 1 -a-> 0 }
let One = automaton { start 0; final 0; 0 -a-> 0 }
class Below = { x in Nat | x <= k } for k in Nat
class Above = { x in Nat | x >= k } for k in Nat
let Parities = (i % 2 for i in 1..4)
let Lone[n] = ({k} for k in {n} where k > 1)
"""


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("exists p in {(Two, 1)}: minimal(p[1]) by witness((One, 1))", "must be an automaton"),
        ("(One, 1) in { (x, n) in {(Two, 1)} | minimal(x) }", "must be an automaton"),
        ("exists p in {(Below, 1)}: 3 in p[1](0) by witness((Below, 1))", "takes no arguments"),
        ("size({(Lone, 1)}) == 1", "a set cannot hold functions"),
        ("size(learner(Finite) for k in 1..2) == 1", "a set cannot hold learners"),
        ("0 in {5} union 1..3", "a range in brackets"),
    ],
)
def test_a_set_holds_only_what_equality_can_tell_apart(claim, message):
    (problem,) = read(f"{DEFINITIONS}claim {claim}").problems
    assert message in problem.message


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("sum(Parities) == 1 and sum(i % 2 for i in 1..4) == 2", "proved"),
        ("forall x in Real, X in {Parities}: sum(X) + x == 1 + x", "proved"),
        ("sum(x for x in {sqrt(2), 1, sqrt(3 + 2*sqrt(2)) - 1}) == 1 + sqrt(2)", "proved"),
        ("forall k in Int: {} <= Below(k)", "unknown"),
        ("forall k in Int: Below(k) not in {}", "unknown"),
        ("forall k in Nat: {} <= Below(k)", "proved"),
        ("forall x in Real: x in {x} union {1/x}", "unknown"),
        ("forall x in Real: x in (if x == 0 then {0} else {x} union {1/x})", "proved"),
        ("forall n in Nat: (forall M in Lone[n]: n in M) and n in Lone[n](n)", "unknown"),
        ("forall k in Nat: k in (if k > 2 then Below else Above)(k)", "proved"),
        ("forall k in Nat: k + 1 in (Below, Above)[k % 2 + 1](k)", "unknown"),  # the logic has no formula for it
        ("{[pause], [1]} == {[1], [2], [pause, 1]}", "refuted"),
        ("forall x in Real: [x] != [x, 1] and [x, pause] != [pause, x] and [x, pause] == [x + 0, pause]", "proved"),
        ("exists x in Real: [x] == [inf]", "refuted"),
        ("exists x in Real: [x, pause] == [sqrt(2), pause]", "proved"),
        ("forall x in Real: (x, ()) == (1, ()) iff x == 1", "proved"),
        ("size({ x in Real | x*x == 2 }) == 2", "proved"),
        ("min({ m in Nat | (1/2)^m < 1/100 }) == 7", "proved"),
        ("min({ m in Int | m > -3 }) == 0", "unknown"),
        ("forall n in 0..3, x in Real^n: dot(x, x) >= 0", "proved"),
        ("forall n in 1..3, x in Real: x^n >= 0", "refuted"),
        ("forall k in Nat: /ab*a|b(bb)*a/ not in Reversible[k]", "proved"),
        ("forall k in Nat: /aaa+/ in Reversible[k] iff k >= 3", "proved"),
        ('forall k in Nat: k >= 3 implies {"aa"} in SL[k]', "proved"),
        ('forall k in Nat: k >= 2 implies {"aa"} in SL[k]', "refuted"),
        ("forall k in Nat: /a*/ in SL[k]", "unknown"),
    ],
)
def test_verdict(claim, expected):
    assert verdict(claim, DEFINITIONS, seconds=1 if expected == "unknown" else 30) == expected


@pytest.mark.parametrize("name", ["Reversible", "TailClosed", "SL", "SP", "TSL", "DFA"])
@pytest.mark.parametrize("language", ["{}", "/.*/", "/a*b*/", "/(ab)*/", "/a*b?a*/", "/aa?/", "/(aa)*/"])
def test_a_variable_index_agrees_with_each_constant_one(name, language):
    inside = [k for k in range(1, 6) if check(f"alphabet a b\nclaim {language} in {name}[{k}]").verdict == "proved"]
    listed = "{" + ", ".join(map(str, inside)) + "}"
    claim = f"forall k in Nat: 1 <= k <= 5 implies ({language} in {name}[k] iff k in {listed})"
    assert verdict(claim, "alphabet a b") == "proved"


@pytest.mark.parametrize(
    ("claim", "start"),
    [
        ("{ x in Nat | x > 5 } == { x in Nat | 0 < x < 3 }", "1 is in"),
        ("{ x in Nat | x > 20 } union { x in Nat | x > 6 } <= { x in Nat | x < 4 }", "7 is in"),
        ("forall x in {5} union (1..3): x > 9", "fails at x = 1"),
        ("{ x in Nat | x < 0 } == {}", "both sets are empty"),
        ("exp(-300) > 0", "exp(-300) (about 5.1482"),
    ],
)
def test_explanation(claim, start):
    assert check(f"claim {claim}").text.startswith(start)


@pytest.mark.parametrize("made", ['prefix_tree({"a", "bb"})', 'canonical({"aa", "bb"})', "canonical(/aa|bb/)"])
def test_the_numbers_of_states_do_not_depend_on_the_order_of_the_alphabet(made):
    claim = f'claim "a" in merge({made}, {{0, 1}}) and "abb" in merge({made}, {{0, 1}})'
    texts = [f"alphabet {order}\n{claim}" for order in ("a b", "b a")]
    assert [each.verdict for text in texts for each in check_all(text)] == ["proved", "proved"]


def test_cases_that_did_not_decide_stay_out_of_the_explanation():
    text = check("alphabet a b\nclaim exists L in {/a+/, /aaa+/}: least(L, Reversible) == 3").text
    assert "lookahead 3" in text and "lookahead 1" not in text
