"""Claims about the weight of every string, and cross-entropies of grammars."""

import math

import pytest

from tests.support import check, verdict

MODELS = """
alphabet x y z
let Half = automaton { start 0; final 0 : 1/2; 0 -x-> 0 : 1/2 }
let Again = grammar { S -> S x : 1/2 | eps : 1/2 }
let Slow = automaton { start 0; final 0 : 1/4; 0 -x-> 0 : 3/4 }
let Nested = grammar { S -> x S y : 1/2 | z : 1/2 }
let Deep = grammar { T -> z : 1/4 | x T y : 3/4 }
let Critical = grammar { S -> S S : 1/2 | x : 1/2 }
let Phases = automaton { start 0; final 1 : 1/3; 0 -x-> 0 : 1/2; 0 -z-> 1 : 1/4; 1 -y-> 1 : 2/3 }
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("forall w in String: prob(Half, w) == prob(Again, w)", "proved"),
        ("forall w in String: 1/2 >= prob(Nested, w)", "proved"),
        ("forall w in String: abs(prob(Half, w) - prob(Slow, w)) <= 1/4", "proved"),
        ("forall w in String: prob(Half, w) < 1/2", "refuted"),
        ("forall L in Regular: prob(Half, L) <= 1/2", "refuted"),
        ("exists p, q in Distribution: l1(p, q) > 2", "refuted"),
        ("kl(Nested, Deep) == 2 - log2(3)", "proved"),
        ("linf(Nested, grammar { T -> z : 1/2 | x T y : 1/2 }) == 0", "proved"),
        ("cross_entropy(grammar { S -> S S : 0.3 | x : 0.7 }, Half) == 2.75", "proved"),
        ("kl(Critical, Half) == inf", "proved"),
        ("forall w in /x+/: prob(Half, w) <= 1/4", "proved"),
        ("forall w in /x+z.*/: not prob(Nested, w) > 1/4", "proved"),
        ("exists w in String: prob(Half, w) > 1/2", "refuted"),
        ("forall n in Nat: prob(Again, word(x^(2*n + 1))) == 1 / 4^(n + 1)", "proved"),
        ("forall n, m in Nat: prob(Phases, word(x^n z y^m)) == 2^(m - n) / 3^m / 12", "proved"),
        ("forall w in /(xx)*/: prob(Slow, w) == (9/16)^(len(w) / 2) / 4", "proved"),
        ('forall w in String: prob(Half, concat("x", reverse(w))) == prob(Half, w) / 2', "proved"),
        ("forall n in Nat: (2^n - n)^2 == 4^n - n * 2^(n + 1) + n^2 by recurrence", "proved"),
        ("forall n in Nat: sum(prob(Half, word(x^i)) for i in 0..n) == 1 - 1 / 2^(n + 1)", "proved"),
        ("forall n in Nat: sum(i^2 for i in 1..2*n) == n * (2*n + 1) * (4*n + 1) / 3", "proved"),
        ("sum(prob(Slow, w) for w in String) == 1 and sum(prob(Half, w) for w in /(xx)*/) == 2/3", "proved"),
        ("sum(prob(Half, reverse(w)) for w in /x*y/) == 0", "unknown"),
        ("sum(prob(Half, L) for L in Finite) == 0", "unknown"),
        ("l1(Half, automaton { start 0; final 0 : 1/2; 0 -x,y-> 0 : 1/4 }) == 2/3", "proved"),
        ("prob(Phases, Nested) == 1/8 and prob(Half, Nested) == 0", "proved"),
        ("prob(Half, Critical) == 1/2", "proved"),
        ("prob(Phases, grammar { S -> x S y | x x S y y | z }) == 1/8", "unknown"),
        ("prob(Nested, Deep) == 1", "unknown"),
        ("prob(Nested, { w in String | exists u in String: w == concat(u, u) }) == 0", "unknown"),
        ("kl(Critical, grammar { S -> S S : 1/4 | x : 3/4 }) < 9", "unknown"),
    ],
)
def test_verdicts(claim, expected):
    assert verdict(claim, MODELS) == expected


@pytest.mark.parametrize(
    "claim",
    [
        "forall w in String: prob(Half, w) == prob(Slow, w) by largest_gap",
        "forall w in String: prob(Half, w) == prob(Half, reverse(w)) by largest_gap",
        "forall w in String: prob(Half, w) == 1/2 by largest_gap",
        "forall w in String: prob(Half, w) >= 1/2 by largest_gap",
        "forall w in String: prob(Half, w) < 1/2 by largest_gap",
        "forall w in String: prob(Half, w) <= 1 - len(w) by largest_gap",
        "forall w in String: abs(prob(Half, w) + prob(Slow, w)) <= 1/4 by largest_gap",
        "forall w, v in String: prob(Half, w) == prob(Half, v) by largest_gap",
        "forall L in Regular: prob(Half, L) <= 1/2 by largest_gap",
        "forall L in Finite: abs(prob(Half, L) - prob(Slow, L)) <= 1/4 by largest_gap",
        "forall w in /x+/: prob(Half, w) < 1/4 by largest_gap",
        "forall w in String: not prob(Half, w) <= 1/2 by largest_gap",
        "forall w in String: prob(Half, w) != prob(Again, w) by largest_gap",
        "not (exists w in String: prob(Half, w) >= 1/2) by largest_gap",
        "not (exists w in String: prob(Half, w) == prob(Again, w)) by largest_gap",
        "not (exists p, q in Distribution: l1(p, q) >= 2) by inequalities",
        "exists p, q in Distribution: l1(p, q) > 2 by inequalities",
    ],
)
def test_near_misses_are_rejected(claim):
    assert check(f"{MODELS}\nclaim {claim}", search=False).verdict == "rejected"


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("n in Nat: n * (n - 1) * (n - 2) == 0", "n = 3"),
        ("n in Nat: 2^n == 1 + n + n * (n - 1) / 2", "n = 3"),
        ("n, m in Nat: n * m == 0", "n = 1, m = 1"),
        ("n in Nat: prob(Late, word(x^n)) == 0", "n = 3"),
        ("n in Nat: prob(Late, word(x^n x^n)) * prob(Half, word(x^n)) == 1", "n = 0"),
        ("w in String: prob(Late, w) == 0", '"xxx"'),
        ("w in /y{5}|z/: prob(Phases, w) == 1/12", '"yyyyy"'),
        ("n in Nat: 2^n <= 1 + n", "not an equation"),
        ("n in Nat: (n, 0) == (0, n)", "not an equation"),
        ("n in Int: 2^n == 2^n", "neither Nat nor a regular language"),
        ("w in Nested: prob(Half, w) == 0", "neither Nat nor a regular language"),
        ("u in /x/, w in {u}: len(w) == 1", "neither Nat nor a regular language"),
        ("n in Nat: floor(n / 9) == 0", "recurrence"),
        ("n in Nat: 2^(n * n) == 2^n", "recurrence"),
        ("n in Nat: sum(i for i in 1..n) == n", "n = 2"),
        ("n in Nat: sum(1 for i in 9..n) == 0", "recurrence"),
        ("n in Nat: sum(1 for i in 1..n - 9) == 0", "recurrence"),
        ("n in Nat: sum(n for i in 1..n) == n", "recurrence"),
        ("n in Nat: sum(1 for i in 1..n * n) == n", "recurrence"),
        ("n in Nat: n^n == 1", "recurrence"),
        ("n in Nat: 0^(9 - n) == 0", "recurrence"),
        ("n in Nat: 0 / (9 - n) == 0", "recurrence"),
        ("n in Nat: (n - 9)^-1 * 0 == 0", "recurrence"),
        ("n in Nat: (9 - n) * inf == inf", "recurrence"),
        ("n in Nat: 0 * prob(Half, word(x^(9 - n))) == 0", "recurrence"),
        ("n in Nat: prob(Late, word(x^(n * n * 3))) == 0", "recurrence"),
        ("n in Nat: prob(Nested, word(x^n z y^9)) == 0", "recurrence"),
        ("w in String: prob(Half, concat(w, w)) == prob(Half, concat(w, w))", "recurrence"),
        ("w in String: prob(Half, {w}) == 0", "recurrence"),
        ("w in String: len(w)^8 == len(w)^8", "cases"),
    ],
)
def test_a_recurrence_needs_enough_cases_of_a_rational_series(formula, said):
    late = "let Late = automaton { start 0; final 3; 0 -x-> 1; 1 -x-> 2; 2 -x-> 3 }"
    found = check(f"{MODELS}\n{late}\nclaim forall {formula} by recurrence", search=False)
    assert found.verdict == "rejected" and said in found.text


def test_the_divergence_of_ambiguous_grammars_agrees_with_the_series():
    def weight(n, p):
        return math.comb(2 * n, n) / (n + 1) * p**n * (1 - p) ** (n + 1)

    series = sum(weight(n, 0.1) * math.log2(weight(n, 0.1) / weight(n, 0.3)) for n in range(80))
    grammars = ", ".join(f"grammar {{ S -> S S : {p} | x : {1 - p} }}" for p in (0.1, 0.3))
    assert verdict(f"kl({grammars}) ~= {series:.4f}", MODELS) == "proved"


def test_measures_of_a_grammar_whose_strings_have_irrational_weights():
    """The weights are the coefficients of the root f of f = f^2/10 + z/10 + 8/10."""
    weights = [5 - math.sqrt(17)]
    for n in range(1, 40):
        weights.append((sum(weights[i] * weights[n - i] for i in range(1, n)) + (n == 1)) / (10 - 2 * weights[0]))
    gaps = [abs(weight - 2 ** -(n + 1)) for n, weight in enumerate(weights)]
    values = {
        "entropy(G)": -sum(weight * math.log2(weight) for weight in weights),
        "kl(Half, G)": sum(2 ** -(n + 1) * (-(n + 1) - math.log2(weight)) for n, weight in enumerate(weights)),
        "l1(G, Half)": sum(gaps),
        "l2(G, Half)": math.hypot(*gaps),
    }
    definitions = MODELS + "let G = grammar { S -> S S : 0.1 | x : 0.1 | eps : 0.8 }"
    for term, value in values.items():
        assert verdict(f"{term} ~= {value:.3f}", definitions) == "proved", term
    assert verdict("linf(G, Half) == 9/2 - sqrt(17)", definitions) == "proved"


def test_cross_entropy_against_an_automaton_agrees_with_the_series():
    series = -sum(math.log2(2**-n / 4 * (2 / 3) ** n / 3) / 2 ** (n + 1) for n in range(80))
    assert verdict(f"cross_entropy(Nested, Phases) ~= {series:.12f}", MODELS) == "proved"
