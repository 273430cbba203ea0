"""Claims about distributions: verdicts, explanations, and the rule `inequalities`."""

import math
from fractions import Fraction

import pytest

from lfl.reports.pictures.curves import curve
from lfl.reports.pictures.picture import Undrawable
from tests.support import check, verdict

DEFINITIONS = """alphabet a b
let P = automaton { start 0; final 0 : 1/4; 0 -a-> 0 : 1/2; 0 -b-> 0 : 1/4 }
let Hidden = automaton {
  start 0; final 0 : 0.3; final 1 : 0.2
  0 -a-> 0 : 0.3; 0 -a,b-> 1 : 0.2; 1 -a-> 0 : 0.1; 1 -b-> 1 : 0.4; 1 -b-> 0 : 0.3
}
let Over = automaton { start p; final q; p -a,b-> q : 0.6 }
let G = grammar { S -> a S b : 1/2 | eps : 1/2 }
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('prob(P, "ba") == 1/32 and prob(G, "ba") == 0', "proved"),
        ("floor(1000 * entropy(Hidden)) == 5728", "proved"),
        ("entropy(Hidden) == 5.728", "refuted"),
        ("l1(P, Hidden) - l1(Hidden, P) == 0", "proved"),
        ("min(kl(P, Hidden), 0.001) == 0.001", "proved"),
        ("kl(G, P) ~= 3.0", "proved"),
        ("kl(P, G) == inf", "proved"),
        ("mass(Over) == 1.2", "proved"),
        ("kl(P, Over) > 0", "unknown"),
        ('prob(fit(G, ["ab", "ab"]), "") == 1/2', "proved"),
        ('prob(fit(G, ["ba"]), "") == 1/2', "unknown"),
        ('states(clark_thollard(["a"], 0)) == 1', "unknown"),
        ('prob(smooth(distribution({"a": 1}), 0.1), "b") == 1/30', "proved"),
        ("P in Distribution", "refuted"),
        ("Over in Distribution", "refuted"),
        ('distribution({"a": 1/3, "": 2/3}) in Distribution', "proved"),
        ('mass(distribution({"a": 1, "b": -1})) == 0', "unknown"),
        ("forall p, q in Distribution: l1(p, q) <= l2(p, q)", "refuted"),
        ("exists p in Distribution: entropy(p) == 2", "proved"),
        ('exists p in Distribution: mass(p) == 2 by witness(distribution({"a": 2}))', "rejected"),
        ("semiring(Nat, 0, 1, (x, y) -> x + y, (x, y) -> x * y)", "proved"),
        ("semiring(0..3, 0, 1, (x, y) -> x + y, (x, y) -> x * y)", "refuted"),
        ("semiring(Nat, 0, 0, (x, y) -> max(x, y), (x, y) -> x + y)", "refuted"),
        ("path_sum(P, 0, 1, (x, y) -> x + y, (x, y) -> x * y, x -> 1 / (1 - x), w -> w) == 1", "proved"),
    ],
)
def test_verdicts(claim, expected):
    assert verdict(claim, DEFINITIONS) == expected


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("consistent(Over)", "the weights of state p sum to 1.2, not 1"),
        ('prob(Over, "a") == 0.6', "the weights of state p sum to 1.2, not 1"),
        ("expected_length(Over) == 1", "the weights of state p sum to 1.2, not 1"),
        ("consistent(grammar { S -> a B; B -> B B : 0.9 | b : 0.1 })", "the mass is 1/9: category B branches"),
        ("kl(P, G) < inf", '"a" has probability 1/8 in the first, and 0 in the second'),
        ("forall p, q in Distribution: kl(p, q) < inf", 'p = distribution({"a": 1}), q = distribution({"b": 1})'),
    ],
)
def test_explanations(claim, said):
    assert said in check(f"{DEFINITIONS}claim {claim}").text


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("2 * linf(p, q) <= l1(p, q) <= 2", "proved"),
        ("3 * linf(p, q) <= l1(p, q)", "rejected"),
        ("l1(p, q) < 2", "rejected"),
        ("l2(p, q)^2 <= linf(p, q) * l1(q, p)", "proved"),
        ("l2(p, q) <= linf(p, q)", "rejected"),
        ("l1(p, r) <= l1(p, q) + l1(q, r)", "proved"),
        ("kl(p, r) <= kl(p, q) + kl(q, r)", "rejected"),
        ("l1(p, q)^2 <= 1.39 * kl(p, q)", "proved"),
        ("l1(p, q)^2 <= 1.38 * kl(p, q)", "rejected"),
        ("kl(p, q) == 0 iff linf(p, q) == 0", "proved"),
        ("kl(p, q) > 0", "rejected"),
        ("kl(p, q) == kl(q, p)", "rejected"),
        ("kl(p, q) <= inf", "proved"),
        ("kl(p, q) < inf", "rejected"),
        ("kl(p, q) < kl(p, q) + 1", "rejected"),
        ("kl(p, q) - kl(p, q) == 0", "rejected"),
        ("l1(p, r) * kl(p, q) >= 0", "rejected"),
        ("min(kl(p, q), 1) <= 1", "proved"),
        ("l1(p, q) / (1 + entropy(p)) >= 0", "proved"),
        ("l1(p, q) / entropy(p) >= 0", "rejected"),
        ("sqrt(l1(p, q) - 1) >= 0", "rejected"),
        ("cross_entropy(p, p) == entropy(p) and mass(q) == 1", "proved"),
        ("cross_entropy(p, q) >= entropy(q)", "rejected"),
        ('prob(p, "a") <= 1/2', "rejected"),
        ("size(p) <= 0", "rejected"),
        ("p == q", "rejected"),
        ("p in Finite", "rejected"),
        ("floor(l1(p, q)) <= 0", "rejected"),
        ("l1(p, q)^(1/2) <= l1(p, q)", "rejected"),
    ],
)
def test_inequalities(formula, expected):
    assert verdict(f"forall p, q, r in Distribution: {formula} by inequalities", "alphabet a") == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("prob(p, A union B) == prob(p, A) + prob(p, B) - prob(p, A inter B)", "proved"),
        ("prob(p, A union B) == prob(p, A) + prob(p, B)", "rejected"),
        ("A inter B == {} implies prob(p, A union B) == prob(p, A) + prob(p, B)", "proved"),
        ("A <= B implies prob(P, A) <= prob(P, B)", "proved"),
        ("A <= B implies prob(P, A) == prob(P, B)", "rejected"),
        ("prob(p, A - B) == 0 implies A <= B", "rejected"),
        ("A <= B implies prob(Over, A) <= 1", "rejected"),
        ("prob(p, complement(A)) == 1 - prob(p, A)", "proved"),
        ('prob(p, over(["a"], complement(A))) == 1 - prob(p, A)', "rejected"),
        ('prob(p, "a") + prob(p, /b.*/) <= 1', "proved"),
        ('prob(p, "b") + prob(p, /b.*/) <= 1', "rejected"),
        ("w in A implies prob(p, w) <= prob(p, A)", "proved"),
        ("abs(prob(p, w) - prob(q, w)) <= linf(p, q)", "proved"),
        ("abs(prob(p, A) - prob(q, A)) <= linf(p, q)", "rejected"),
        ("abs(prob(p, A) - prob(q, A)) <= l1(p, q) / 2", "proved"),
        ("abs(prob(p, A) - prob(q, A)) <= l1(p, q) / 3", "rejected"),
        ("prob(p, B) > 0 implies prob(p, A inter B) / prob(p, B) <= 1", "proved"),
        ("(prob(p, B) > 0 implies x == x) and prob(p, A inter B) / prob(p, B) <= 1", "rejected"),
        ("(x > 0 implies sqrt(x) > 0) and x >= 0", "rejected"),
        ('prob(p, tails(A, "a")) >= 0', "rejected"),
        ("prob(p, A - {w}) + prob(p, B - /a/ - /b/ - /aa/ - /ab/) >= 0", "rejected"),
        ("kl(p, P) <= x implies l1(p, P)^2 <= 2 * x", "proved"),
        ("kl(p, Over) >= 0", "rejected"),
        ("entropy(p) <= log2(size(p))", "proved"),
        ("entropy(p) <= log2(size(q))", "rejected"),
        ('w == "a"', "rejected"),
    ],
)
def test_events(formula, expected):
    claim = f"forall p, q in Distribution, A, B in Regular, w in String, x in Real: {formula} by inequalities"
    assert verdict(claim, DEFINITIONS) == expected


def test_distributions_keep_to_the_alphabet():
    assert verdict("Other in Distribution", 'alphabet c\nlet Other = distribution({"c": 1})\nalphabet a') == "refuted"


def test_inequalities_refuse_too_many_distributions():
    assert verdict("forall p, q, r, s, t in Distribution: entropy(p) >= 0 by inequalities") == "rejected"


def test_inequalities_need_distributions():
    for domain in ("x in {0, inf}", "w in p"):
        assert "must range over" in check(f"claim forall p in Distribution, {domain}: mass(p) > 0 by inequalities").text
    assert verdict("not (forall p in Distribution: entropy(p) >= 0) by inequalities") == "rejected"


def test_the_divergence_falls_as_the_sample_grows():
    shown = check(f"{DEFINITIONS}show kl_curve(P, t -> castro_gavalda(t, 2, 0.05, 0.00001), [10, 10000], 1)").text
    (_, few), (_, many) = (pair.strip("[]() ").split(", ") for pair in shown.splitlines()[0].lstrip("= ").split("),"))
    assert Fraction(many) < Fraction(1, 1000) < Fraction(few)


def test_the_curve_is_drawn():
    drawing = curve([(10, math.inf), (100, Fraction(1, 2)), (1000, Fraction(1, 50))])
    assert "infinite at 10" in drawing.caption and drawing.svg().startswith("<svg")
    with pytest.raises(Undrawable):
        curve([(10, math.inf)])


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ('claim mass(distribution({"a": sqrt(2)})) > 1', "a weight must be a rational number"),
        ('claim mass(inside_outside(G, ["ab"], 1/2)) == 1', "the number of rounds must be a natural number"),
        ("show sample(P, -1, 0)", "the size of a sample must be a natural number"),
        ("claim forall u, v in String: u == v by inequalities", "u is not a number"),
    ],
)
def test_arguments_of_the_wrong_kind_are_named(statement, said):
    assert said in check(DEFINITIONS + statement).text


@pytest.mark.parametrize(
    ("statement", "dropper"),
    [
        ("claim mass(chomsky(grammar { S -> S S : 1/4 | a : 1/4 | eps : 1/2 })) == 1", "chomsky"),
        ("claim mass(canonical(reverse(Over))) == 2", "canonical"),
        ("claim mass(prefix_tree(Over union {})) == 2", "prefix_tree"),
        ("claim mass(substitution_grammar(language(Over))) == 2", "substitution_grammar"),
        ("claim forall L in {reverse(Over)}: mass(canonical(L)) == 2", "canonical"),
        ("claim forall p in {Over}: mass(canonical(reverse(p))) == 2", "canonical"),
        ("claim consistent(normalised(canonical(Over)))", "canonical"),
        ("claim consistent(trim(greibach(G)))", "greibach"),
        ('claim prob(without_rule(greibach(chomsky(G)), 1), "ab") == 1/4', "greibach"),
        ("claim linf(P, canonical(P)) == 0", "canonical"),
        ("claim kl(P, merge(Hidden, {0, 1})) > 0", "merge"),
        ('claim likelihood(merge_forward(Hidden), ["a"]) < 1', "merge_forward"),
        ("claim distinguishability(merge_backward(Over)) > 0", "merge_backward"),
        ('claim smooth(graft(P, "a"), 0.1) == String', "graft"),
        ('claim prefix_tree(distribution({"a": 1/2, "b": 1/2})) in Distribution', "prefix_tree"),
        ('claim inside_outside(greibach(G), ["ab"], 1) == G', "greibach"),
        ("claim path_sum(canonical(Over), 0, 1, (x, y) -> x + y, (x, y) -> x * y, x -> 1, w -> w) == 1.2", "canonical"),
        ("claim forall w in String: prob(canonical(Over), w) <= 1 by largest_gap", "canonical"),
        ("claim forall A in Regular: prob(canonical(Over), A) <= 1 by inequalities", "canonical"),
        ("show sample(greibach(G), 1, 1)", "greibach"),
        ("show kl_curve(P, t -> canonical(P), [1], 1)", "canonical"),
    ],
)
def test_what_lost_its_weights_has_no_measure(statement, dropper):
    found = check(DEFINITIONS + statement)
    assert found.verdict in ("unknown", "rejected") and f"`{dropper}` drops the weights" in found.text


@pytest.mark.parametrize(
    "claim",
    [
        "mass(trim(G)) == 1 and mass(without_rule(G, 1)) == 1/2",
        'consistent(fit(chomsky(G), ["ab", "aabb"])) and consistent(fit(canonical(P), ["a"]))',
        "prob(P, canonical(Over)) == 3/16 and chomsky(G) == G",
        "canonical(Over) == Over and mass(canonical(/a|b/)) == 2",
    ],
)
def test_weights_that_were_kept_or_never_given_are_measured(claim):
    assert verdict(claim, DEFINITIONS) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "forall p in Distribution, A in Powers: prob(p, A) >= 0 by inequalities",
        "forall p in Distribution: prob(p, {a^(n + SHIFT - 1) b^n | n >= 0}) <= 1 by inequalities",
        "forall w in {a^(n + SHIFT - 1) b^n | n >= 0}: prob(P, w) <= 1 by largest_gap",
    ],
)
def test_a_domain_or_an_event_needs_a_value(claim):
    text = f"{DEFINITIONS}class Powers = {{word(a^(n + SHIFT - 1))}} for n in Nat\nclaim {claim}"
    assert check(text.replace("SHIFT", "0"), search=False).verdict in ("unknown", "rejected")
    assert check(text.replace("SHIFT", "1"), search=False).verdict == "proved"


def test_a_bound_on_all_strings_says_nothing_of_a_domain_with_no_value():
    assert (
        verdict("forall w in { w in String | 1 / (len(w) - 3) > 0 }: prob(P, w) <= 1 by largest_gap", DEFINITIONS)
        == "unknown"
    )
