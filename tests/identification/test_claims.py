"""What the search settles, and how the properties relate on random classes."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lfl.classes.enumerations import members
from lfl.classes.families import Family
from lfl.languages.regular import RegularLanguage
from tests.support import check, check_all, verdict

DEFINITIONS = """
alphabet a b
class Bags = { x in Nat | x in S } for S in NatSet
class Thirds = { x in Nat | x in S and x % 3 == 0 } for S in NatSet
class Rest = { x in Nat | x in S and x % 3 != 0 } for S in NatSet
class Below = { x in Nat | x < k } for k in Nat
class Above = { x in Nat | x > k } for k in Nat
class Hole = { x in Nat | x != k } for k in Nat
class Sparse = { x in Nat | x < k or x == 2*k } for k in Nat
class Corner = { (x, y) in Nat^2 | x <= p and y <= q } for p, q in Nat
class Starts = { w in String | prefix(u, w) } for u in String
class Brief = { w in String | len(w) < 2*k and suffix("b", w) } for k in Nat
class Pairs = {u, v} for u, v in String
class Box = { x in Nat^2 | x[1] <= p[1] and x[2] <= p[2] } for p in Nat^2
class Lacking = String - {u} for u in String
class Ends = { w in String | suffix(u, w) } for u in String
class Padded = concat(u, /b*/) for u in String
class Halves = {k/2} for k in Nat
class Rays = { x in Real | x > t } for t in Real
class Times = { x in Nat | x % k == 0 } for k in Nat where k > 0
class Steps = { x in Nat | x >= p and (x - p) % d == 0 } for p in Nat, d in 1..3
class Squares = { x in Nat | x <= k^2 } for k in Nat
class Subsets = { S in NatSet | forall x in S: x < k } for k in Nat
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "claim",
    [
        "identifiable(Bags) and not self_monitoring(Bags) and not finite_thickness(Bags)",
        "identifiable(Thirds union Rest union {Nat})",
        "limit_point(unions(Thirds, Rest) union {Nat}, Nat)",
        "not identifiable(Hole union {Nat}) and not has_limit_point(Hole union {Nat})",
        "limit_point(Sparse union {Nat}, Nat)",
        "identifiable(Corner) and has_limit_point(Corner union {Nat^2})",
        "Below <= Bags and not (Bags <= Below) and {1, 5} in Bags",
        "finite_thickness(Starts) and not self_monitoring(Starts)",
        "infinite_elasticity(Brief) and has_limit_point(Brief union {/.*b/})",
        "Lacking == Co[1]",
        "has_limit_point(Reversible[1] union Brief)",
        "not limit_point({ {0}, {0, 1}, {2} } union { {3} }, {0}) and not self_monitoring({ {0}, {0, 1}, {2} })",
        "telltale(Below union { {1/2}, {0, 1/2} }, {0, 1/2}, {0, 1/2})",
        "finite_elasticity(Pairs) and identifiable(Pairs union Starts)",
        "forall k in Nat: telltale(Above, Above(k), {k + 1}) and not telltale(Above, Above(k), {k + 2})",
        "forall L in Hole union {Nat}: has_telltale(Hole union {Nat}, L) iff L != Nat",
        "identifiable(Hole union Above) and not identifiable(Bags union Hole)",
        "not identifiable(Lacking union Co[2])",
        "identifiable(Finite union Brief) and not identifiable(Finite union Starts)",
        "identifiable(Reversible[1] union Starts) and not identifiable(Reversible[1] union Brief)",
        "identifiable(Co[9]) and not identifiable(Co[7] union Co[9]) and not identifiable(Co[7] union SL[2])",
        "not has_limit_point(Finite) and not has_limit_point(Cofinite) and has_limit_point(SP[*])",
        "not self_monitoring(DFA[9]) and not self_monitoring(Co[9]) and self_monitoring(Co[0])",
        "vc(Cofinite) == inf and vc(Co[12]) == 12 and vc(LT[*]) == inf",
        "finite_elasticity(Starts union SL[3]) and identifiable(SL[*] inter Finite)",
        'has_telltale(Regular, {"a"}) and not has_telltale(Regular, /a*/)',
        "not telltale(Below union {Nat}, Nat, telltale_of(Below union {Nat}, Nat))",
        '{ w in String | len(w) <= 2 and prefix("b", w) } == /b.?/',
        '{ w in String | exists u, v in String: w == concat(u, "ba", v) } == /.*ba.*/',
        'finite_thickness(Ends) and telltale(Ends, Ends("ab"), {"ab"}) and finite_elasticity(Ends union Starts)',
        "(concat(u, String) for u in String) == Starts and identifiable(Padded)",
        "identifiable(Halves) and identifiable(Subsets)",
        "limit_point(Rays union {Real}, Real)",
        "has_limit_point(Rays) and has_telltale(({ x in Real | x >= t } for t in Real), { x in Real | x >= 2 })",
        "vc(Pairs) == 2 and (complement({u}) for u in String) == Lacking",
        'limit_point(SP[*], /a*b*/) and identifiable({ L in Finite | "a" in L and size(L) > 2 })',
        "vc(Lacking union ({u} for u in String)) == 3",
        "vc(SP[*]) == inf and Brief <= SL[*]",
        "unions(Finite, Finite) == Finite and identifiable(unions(Finite, Finite))",
        "not identifiable(unions(Regular, Finite)) and /a*/ in unions(Finite, Regular)",
        "has_limit_point(Regular - Finite) and not identifiable(Cofinite - {String})",
        "identifiable(Co[5] union Brief) and not identifiable(Co[5] union Starts)",
        "identifiable(Times)",
        "not self_monitoring(Times) and finite_thickness(Steps)",
        "forall L in Finite: has_telltale(Finite, L)",
        "exists L in Below union {Nat}: limit_point(Below union {Nat}, L)",
        'identifiable(unions(DFA[5], Starts)) and not identifiable({ L in Regular | "b" in L })',
        "identifiable({ x in Nat | x <= i + j or x % 15 == 0 } for i, j in Nat) by angluin",
        "forall k in Nat: identifiable(Reversible[k]) and finite_elasticity(SL[k + 1])",
    ],
)
def test_proved(claim):
    assert verdict(claim, DEFINITIONS) == "proved"


@pytest.mark.parametrize(
    ("claim", "witness"),
    [
        ("identifiable(Starts)", "{u} is a tell-tale of Starts(u)"),
        ("identifiable(Corner)", "is a tell-tale of Corner(p, q)"),
        ("identifiable(Box)", "{p} is a tell-tale of Box(p)"),
        ("identifiable(Pairs union Starts)", "{u, v} is a tell-tale of Pairs(u, v)"),
        ("identifiable(Thirds union {Nat})", "{1} is a tell-tale of Nat"),
        ("identifiable(Hole union {Nat})", "M(n) = Hole(n + 1)"),
        ("has_limit_point(Bags union {Nat})", "M(n) = Bags(0..n)"),
        ("infinite_elasticity(Squares)", "s(n) = n^2 + 1 and L(n) = Squares(n)"),
        ("identifiable(Hole union {Nat})", "M starts Hole(1), Hole(2), Hole(3)"),
        ("identifiable(Ends)", "{u} is a tell-tale of Ends(u)"),
        ("identifiable(Padded)", "{u} is a tell-tale of Padded(u)"),
        ("infinite_elasticity(Lacking)", "s(n) = word(a^n) and L(n) = Lacking(word(a^n))"),
    ],
)
def test_witnesses_are_closed_forms(claim, witness):
    assert verdict(claim, DEFINITIONS) != "unknown"
    assert witness in check(f"{DEFINITIONS}\nclaim {claim}").text


@pytest.mark.parametrize(
    ("member", "shown"),
    [
        ("Below, Below(10^9)", "{999999999}"),
        ("Above, Above(4)", "{5}"),
        ("Bags, 1..30", "1..30"),
        ("Reversible[0], /a*/", '{"", "a"}'),
    ],
)
def test_a_chosen_telltale_is_small(member, shown):
    assert check(f"{DEFINITIONS}\nshow telltale_of({member})").text.startswith(shown)


def families(atoms, template):
    signed = st.builds(
        lambda atom, negated: f"not ({atom})" if negated else atom, st.sampled_from(atoms), st.booleans()
    )
    cases = st.lists(signed, min_size=1, max_size=2).map(" and ".join)
    return st.lists(cases, min_size=1, max_size=3).map(lambda each: template.replace("...", " or ".join(each)))


ATOMS = ["x <= k", "x >= k", "x == k", "x == k + 1", "x % 2 == 0", "k % 2 == 0", "k == 0", "x <= 1"]


@settings(max_examples=25)
@given(families(ATOMS, "..."))
def test_the_properties_of_a_random_family_form_a_chain_and_match_a_truncation(condition):
    flaws = ["has_limit_point(C) by ramsey", "not identifiable(C) by angluin"]
    flaws += ["infinite_elasticity(C) by ramsey", "not finite_thickness(C) by thickness"]
    flaws += ["not finite_thickness(C) by ramsey"]
    text = f"class C = {{ x in Nat | {condition} }} for k in Nat\n" + "".join(f"claim {each}\n" for each in flaws)
    verdicts = [each.verdict for each in check_all(text, search=False)]
    assert set(verdicts) <= {"proved", "rejected"}
    found = [each == "proved" for each in verdicts]
    assert found == sorted(found)

    # The constants are so small that the first members and points show everything.
    holds = eval(f"lambda x, k: {condition}")
    sets = [frozenset(x for x in range(40) if holds(x, k)) for k in range(30)]
    rivalled = any({x for x in target if x < 16} <= other < target for target in sets[:8] for other in sets)
    thick = any(len({each for each in sets if x in each}) > 10 for x in range(5))
    assert (found[1], found[3], found[4]) == (rivalled, thick, thick)


STRING_ATOMS = ["prefix(u, w)", "prefix(w, u)", "w == u", "len(w) <= len(u)", "w in /a*/", "u in /.*b/", 'u == ""']
SET_ATOMS = ["x in S", "x + 1 in S", "0 in S", "x % 2 == 0", "(exists y in S: x < y)", "size(S) <= 1"]


@pytest.mark.slow
@settings(max_examples=12)
@given(
    families(STRING_ATOMS, "{ w in String | ... } for u in String")
    | families(SET_ATOMS, "{ x in Nat | ... } for S in NatSet")
)
def test_each_flaw_of_a_random_automatic_family_has_a_witness_that_a_persons_rule_accepts(family):
    flaws = ["has_limit_point(C)", "not identifiable(C)", "infinite_elasticity(C)", "not finite_thickness(C)"]
    results = check_all(f"alphabet a b\nclass C = {family}\n" + "".join(f"claim {each}\n" for each in flaws))
    assert {each.verdict for each in results} <= {"proved", "refuted"}
    found = [each.verdict == "proved" for each in results]
    assert found == sorted(found)
    for result, rule in zip(results, ["limit(", "rivals(", "sequences("], strict=False):
        assert result.verdict == "refuted" or rule in result.proof


@pytest.mark.parametrize(("name", "size", "regex"), [("SL", 2, "a*b*"), ("SP", 2, "a*b?"), ("DFA", 2, ".*b")])
def test_telltales_in_a_finite_built_in_class_agree_with_its_list(name, size, regex):
    alphabet = ("a", "b")
    target = RegularLanguage.from_regex(regex, alphabet)
    smaller = [each for each in members(Family(name, (size,), alphabet)) if each < target]
    samples = list(combinations(list(target.words(alphabet, 3))[:7], 2))
    written = ["{" + ", ".join(f'"{"".join(word)}"' for word in sample) + "}" for sample in samples]
    text = "alphabet a b\n" + "".join(f"claim telltale({name}[{size}], /{regex}/, {each})\n" for each in written)
    expected = [any(all(word in each for word in sample) for each in smaller) for sample in samples]
    assert [each.verdict == "refuted" for each in check_all(text)] == expected


@pytest.mark.slow
def test_a_telltale_claim_inside_another_keeps_its_own_variables():
    inner = "has_telltale(Below union {Nat}, { y in Nat | y < x + k })"
    outer = f"has_telltale(Below union {{Nat}}, {{ x in Nat | x == 0 or not {inner} }})"
    assert verdict(f"forall k in Nat: not {outer}", DEFINITIONS) == "refuted"
    assert verdict(f"forall k in Nat: {outer}", DEFINITIONS) == "proved"


@settings(max_examples=10)
@given(families([*STRING_ATOMS[:5], 'w == concat(u, "ab")'], "{ w in String | ... } for u in String"))
def test_a_family_and_its_mirror_image_have_the_same_properties(family):
    mirror = family.replace("prefix", "suffix").replace('concat(u, "ab")', 'concat("ba", u)')
    claims = 'claim identifiable(C) by angluin\nclaim infinite_elasticity(C) by ramsey\nclaim C("a") == C("aa")'
    forwards, backwards = (
        [result.verdict for result in check_all(f"alphabet a b\nclass C = {each}\n{claims}")]
        for each in (family, mirror)
    )
    assert forwards == backwards
    assert "unknown" not in forwards


def test_a_counterexample_found_backwards_is_first_in_alphabet_order():
    result = check("alphabet a b\nclaim forall w in /ab|ba/: forall u in String: suffix(u, w) implies len(u) < 2")
    assert 'w = "ab"' in result.text


def test_a_blow_up_is_unknown_and_says_why():
    result = check(
        "class C = { x in Nat | x in S and x > 10^7 } for S in NatSet\nclaim finite_thickness(C) by thickness"
    )
    assert result.verdict == "unknown"
    assert "states" in result.text


def test_a_concatenation_needs_a_value_for_each_part():
    assert verdict('forall k in Nat: "a" not in concat({}, word(a^(k - 1)))', DEFINITIONS) == "unknown"
