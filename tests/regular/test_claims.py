import random

import pytest

from tests.support import check, verdict

DEFINITIONS = """
alphabet x y z
let Guess = automaton { start s; final f; s -x,y-> s; s -x-> f }
let Even = automaton { start e; final e; e -x-> o; o -x-> e }
let Sunk = automaton { start e; final e; e -x-> o; o -x-> e; e -y-> d; d -x,y-> d }
let Join = automaton { start 0; final 3; 0 -x-> 1; 0 -y-> 2; 1 -z-> 3; 2 -z-> 3 }
"""


@pytest.mark.parametrize(
    ("claim", "holds", "mentioned"),
    [
        ("Guess == /(x|y)*x/", True, ""),
        ("Guess <= /y*x+/", False, '"xyx"'),
        ("/x|y/ == /z|y/", False, '"x"'),
        ("/xx/ < /x+/ and {} <= Even", True, "empty"),
        ('complement({"x"}) == /eps|y|z|..+/', True, ""),
        ('concat("z", Even, Even) == /z(xx)*/ and concat(Even, "y") == /(xx)*y/', True, ""),
        ('reverse(Guess) == /x(x|y)*/ and reverse("xy") == "yx"', True, ""),
        ('star({"xy"}) - {""} == /(xy)+/', True, ""),
        ('preimage(Even, {"y": "xx", "z": ""}) == /(y|z|x(y|z)*x)*/', True, ""),
        ('image(Guess, {"x": "zz"}) == /(zz|y)*zz/', True, ""),
        ("size({ w in String | len(w) <= 2 }) == 13 and size(Join) == 2", True, ""),
        ("sum(len(w) for w in { v in String | len(v) <= 2 }) == 21", True, ""),
        ("forall w in /x{1,3}/: len(w) < 3", False, '"xxx"'),
        ("word(x^70) in /.*x.{60}/", True, ""),
        ("deterministic(Guess)", False, "from state s"),
        ("minimal(Even) and minimal(Sunk) and states(Sunk) == 3", True, ""),
        ("minimal(Join)", False, "states 1 and 2"),
        ("reversible(Join)", False, 'both move on "z" to state 3'),
        ("reversible(Join, 1) and Join in Reversible[0]", True, "lookahead 1"),
        ('isomorphic(prefix_tree({"xz", "yz"}), Join)', False, "5 states"),
        ("isomorphic(canonical(/(xx)*/), Even)", True, "0 to e"),
        ('{"x", "xy"} in TailClosed[0]', False, '"xyy"'),
        ("least(/x{6}x*/, Reversible) == 6", True, "not in Reversible[5]"),
        ("/xz*|y(zz)*/ in Reversible[*]", False, "for every n"),
        ("/xz*|y(zz)*/ in Reversible[10^30]", False, "^5000"),
        ('{"y", "yz"} in Substitutable', False, '"yzz"'),
        ('{"y", "yz"} in Substitutable[*]', True, ""),
    ],
)
def test_claims(claim, holds, mentioned):
    assert verdict(claim, DEFINITIONS) == ("proved" if holds else "refuted")
    assert mentioned in check(f"{DEFINITIONS}claim {claim}").text


@pytest.mark.parametrize(
    "claim", ['image(/x/, {"xy": "z"}) == /z/', "states(prefix_tree(/x*/)) == 1", "reversible(Even, -1)"]
)
def test_what_has_no_value_is_unknown(claim):
    assert verdict(claim, DEFINITIONS) == "unknown"


def test_a_counterexample_follows_the_order_of_the_alphabet():
    assert '"y"' in check("alphabet y x\nclaim /x|y/ == {}").text


def random_regex(rng, leaves):
    cut = rng.randrange(leaves)
    text = (
        rng.choice(["{}{}", "({}|{})"]).format(random_regex(rng, cut), random_regex(rng, leaves - cut))
        if cut
        else rng.choice("xy")
    )
    return f"({text}){rng.choice('*+?')}" if rng.random() < 0.4 else text


@pytest.mark.parametrize("seed", range(40))
def test_verdicts_agree_with_automata_lib(seed):
    fa = pytest.importorskip("automata.fa.dfa"), pytest.importorskip("automata.fa.nfa")
    rng = random.Random(seed)
    texts = [random_regex(rng, rng.randint(1, 7)) for _ in range(2)]
    one, other = (fa[0].DFA.from_nfa(fa[1].NFA.from_regex(text, input_symbols={"x", "y"})) for text in texts)
    first, second = (f"/{text}/" for text in texts)
    claims = [
        f"({first} <= {second} iff {str(one <= other).lower()})",
        f"({first} == {second} iff {str(one == other).lower()})",
        f"states(canonical({first})) == {len(one.to_partial().states)}",
        f"size({first}) == {one.cardinality() if one.isfinite() else 'inf'}",
    ]
    assert verdict(" and ".join(claims), "alphabet x y") == "proved"
