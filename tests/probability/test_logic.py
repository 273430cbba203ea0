"""The logic's procedures for weights, against brute force and the evaluator, and with certificates that are wrong."""

import math
import random
from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest
import sympy

from lfl.claims import library
from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel import reals
from lfl.kernel.checkers.weights import distances, entropies, estimates, merging
from lfl.kernel.checkers.weights.models import Weights
from lfl.kernel.checkers.weights.solutions import Solution
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.kernel.data.grammar import Grammar, Rule
from lfl.kernel.hol.evaluation import Evaluation, forget
from lfl.kernel.hol.terms import apply, conjuncts, number, variable
from lfl.kernel.hol.types import REAL
from lfl.kernel.limits import Unsettled
from lfl.languages.probabilistic.estimation import fit_automaton
from lfl.learners import state_merging
from lfl.logic.approximation import approximation
from lfl.properties import finders
from lfl.properties.probability.evaluation.weighted import models, rewritten, training
from lfl.properties.probability.series import Series
from lfl.tactics.derivation import Derivation
from tests.support import confirms, find, read

ENTRIES = library.entries_in(library.FOLDER).values()
WORDS = [word for n in range(4) for word in product("ab", repeat=n)]
MODELS = """
alphabet a b
let Half = automaton { start 0; final 0 : 1/2; 0 -a-> 0 : 1/2 }
let Third = automaton { start 0; final 0 : 2/3; 0 -a-> 0 : 1/3 }
let Coin = automaton { start 0; final 0 : 1/4; 0 -a-> 0 : 1/2; 0 -b-> 0 : 1/4 }
let Two = automaton { start 0; final 1 : 1/2; final 2 : 1/4
  0 -a-> 1 : 1/2; 0 -a-> 2 : 1/2; 1 -a-> 1 : 1/2; 2 -a-> 2 : 3/4 }
let Paths = automaton { start 0; final 0; 0 -a-> 0; 0 -a-> 1; 1 -a-> 0 }
let Mixed = automaton { start 0; final 1 2; 0 -a-> 1; 0 -a-> 2; 1 -a-> 1; 2 -a-> 2 : 2 }
let Nested = grammar { S -> a S b : 1/2 | eps : 1/2 }
let Mirror = grammar { S -> a S a : 1/4 | b S b : 1/4 | eps : 1/2 }
let Trees = grammar { S -> S S : 1/10 | a : 9/10 }
let Fair = distribution({"a": 1/2, "b": 1/2})
let Bent = distribution({"a": 1/3, "b": 2/3})
"""


def evaluation(certificates=finders.CERTIFICATES):
    forget()
    return Evaluation(statement, certificates)


def computed(claim):
    return evaluation().value(meaning(read(f"{MODELS}claim {claim}").statements[-1].formula))


def random_automaton(chance, size=3):
    """Its arcs lead only to later states, so that its paths can be listed."""
    ends = [(p, q) for p in range(size + 1) for q in range(p + 1, size + 1) for _ in range(chance.randrange(3))]
    arcs = [Arc(p, chance.choice(["a", "b", None]), q, F(chance.randrange(4), 3)) for p, q in ends]
    finals = {q: F(chance.randrange(1, 4), 2) for q in (chance.randrange(size), size)}
    return Automaton(("a", "b"), map(str, range(size + 1)), [0, chance.randrange(2)], finals, arcs)


def by_paths(automaton):
    found, paths = Counter(), [(q, (), 1) for q in automaton.starts]
    for state, word, weight in paths:
        found[word] += weight * dict(zip(automaton.finals, automaton.final_weights, strict=True)).get(state, 0)
        paths += [(q, word + (a,) * bool(a), weight * w) for p, a, q, w in automaton.arcs if p == state]
    return found


def random_grammar(chance):
    rights = [tuple(chance.choices([0, 1, "a", "b"], k=chance.randrange(4))) for _ in range(4)]
    rules = [Rule(n % 2, right, F(1, chance.choice([8, 10]))) for n, right in enumerate(rights)]
    return Grammar(("a", "b"), ("S", "T"), (*rules, Rule(0, ("a",), F(1, 2)), Rule(1, ("b",), F(1, 2))))


def nearly(left, right):
    return abs(approximation(left, 9) - approximation(right, 9)) < 1e-7


@pytest.mark.parametrize("seed", range(15))
def test_automata_against_their_paths(seed):
    chance, ev = random.Random(seed), evaluation()
    automata = [random_automaton(chance) for _ in "pq"]
    (p, q), (first, second) = map(by_paths, automata), (Weights(ev, each) for each in automata)
    gaps = [abs(p[word] - q[word]) for word in WORDS]
    assert [first.at(ev, word) for word in WORDS] == [p[word] for word in WORDS]
    assert first.mass == p.total()
    assert (distances.l1(first, second), distances.linf(first, second)) == (sum(gaps), max(gaps))
    assert reals.power(distances.l2(first, second), 2) == sum(gap**2 for gap in gaps)
    assert distances.are_equal(first, second) == (not any(gaps))
    scaled = Weights(ev, estimates.normalised(automata[0]))
    if entropies.is_distribution(scaled):
        weights = +by_paths(scaled.model)
        assert entropies.expected_length(scaled) == sum(len(word) * weight for word, weight in weights.items())
        assert nearly(entropies.cross_entropy(scaled, scaled), F(-sum(w * math.log2(w) for w in weights.values())))


@pytest.mark.parametrize("seed", range(12))
def test_grammars_against_the_evaluator(seed):
    grammar, ev = random_grammar(random.Random(seed)), evaluation()
    weights = Weights(ev, grammar)
    assert nearly(weights.mass, models.mass(find, grammar))
    assert all(nearly(weights.at(ev, word), models.prob(find, grammar, word)) for word in WORDS)
    if (form := rewritten.weighted_chomsky(find, grammar)).weighted:
        assert distances.chomsky(weights) == form
        text = [word for word in WORDS if weights.at(ev, word)]
        assert estimates.inside_outside(ev, form, text, 2) == training.inside_outside(find, form, text, 2)


@pytest.mark.parametrize("seed", range(8))
def test_learners_against_the_evaluator(seed):
    chance, symbols = random.Random(seed), ("b", "a")
    text = chance.choices(WORDS, [chance.random() ** 6 for _ in WORDS], k=chance.choice([5, 60, 3000]))
    pairs = [
        (
            merging.clark_thollard(symbols, text, F(1, 5), F(0), m0),
            state_merging.clark_thollard(text, F(1, 5), F(0), m0, symbols),
        )
        for m0 in (None, 1, 20)
    ]
    pairs += [
        (merging.castro_gavalda(symbols, text, n), state_merging.castro_gavalda(text, n, alphabet=symbols))
        for n in (2, 9)
    ]
    pairs += [(estimates.fit(evaluation(), pairs[1][0], text[::2]), fit_automaton(pairs[1][0], text[::2]))]
    for own, other in pairs:
        assert (own.states, own.arcs, own.finals, own.final_weights) == (
            other.states,
            other.arcs,
            other.finals,
            other.final_weights,
        )


@pytest.mark.parametrize(
    "claim",
    [
        "mass(grammar { S -> S S S S : 1/2 | a : 1/2 }) ~= 0.5437",
        "mass(grammar { S -> S S : 1/2 | T : 1/4; T -> T T T : 1/2 | a : 1/2 }) == 1 - sqrt(1 - (sqrt(5) - 1) / 4)",
        "mass(Paths) == inf and mass(grammar { S -> S S : 1 | a : 1 }) == inf",
        "entropy(Mirror) == 3 and prob(Coin, Mirror) < 1/2 and prob(Mirror, /a*/) == 2/3",
        "entropy(Two) ~= 2.70 and kl(Half, Two) == inf and kl(Two, Half) > 0",
        "entropy(Trees) ~= 0.546",
        "l1(Half, Third) == 1/3 and linf(Trees, Half) == 13/20",
        "Fair != Bent and Fair == /a|b/ and canonical(Fair) == Bent and Fair not in {Bent} and trim(Nested) == Nested",
        "path_sum(Coin, 0, inf, (x, y) -> max(x, y), (x, y) -> min(x, y), x -> 1, w -> w) == 1/4",
        "castro_gavalda_size(2, 2, 3, 0.4, 0.1, 0.1) > 10^15",
        "forall n in Nat: prob(Coin, word(a^n b^n)) == 1 / 8^n / 4 by recurrence",
        'forall w in /a*/: prob(Paths, concat(w, "aa")) == prob(Paths, concat(w, "a")) + prob(Paths, w) by recurrence',
        "forall w in /b.*/: prob(Coin, w) < 1/15 by largest_gap",
        "forall p in Distribution, A, B in Regular: A == B implies prob(p, A - B) == 0 by inequalities",
        "forall p, q in Distribution: cross_entropy(p, q) >= entropy(p) by inequalities",
    ],
)
def test_confirmed(claim):
    assert confirms(claim, MODELS)


def test_a_weighted_object_is_never_taken_for_its_strings():
    assert not computed("Fair == Bent or size({Fair, Bent}) == 1 or (Fair, 1) == (Bent, 1) or {Fair} <= {Bent}")
    for claim in (
        "choice({Fair}) == Bent",
        "[Fair][1] == Bent",
        "size({Fair, /a|b/}) == 1",
        "{canonical(Fair)} == {Bent}",
    ):
        with pytest.raises(Unsettled):
            computed(claim)


TWO_ROOTS = (((F(3, 5), (0, 0)), (F(2, 5), ())),)  # the least is 2/3


@pytest.mark.parametrize("point", [F(1), F(1, 2), number(1), variable("x", REAL), 2 / 3])
def test_only_the_least_solution_is_accepted(point):
    def solved(value):
        given = {("solution", TWO_ROOTS, None): ([({0: value}, {0: value}, {0: F(1)})], [])}
        return Solution(evaluation(given), TWO_ROOTS).values

    assert solved(number(F(2, 3))) == [F(2, 3)]
    with pytest.raises(Unsettled):
        solved(point)


def test_an_unknown_that_is_zero_gets_no_other_value():
    assert Solution(evaluation({}), [[(F(1), (0,))]]).values == [0]


@pytest.mark.parametrize(
    ("kind", "answer", "claim"),
    [
        ("word or basis", (None, {}), "Half == Third"),
        ("word or basis", (("b",), None), "Half != Third"),
        ("word and ceilings", (("a",), ([F(1), F(1)], [])), "linf(Half, Third) < 1/6"),
        ("renaming", [0, 0], "grammar { S -> a S b : 1/2 | T : 1/2; T -> eps : 1 } == Nested"),
        ("unequal string", ("b",), "Trees != Nested"),
        ("uncovered string", ("b",), "kl(Half, Coin) == inf"),
        ("uncovered string", ("a",), "kl(Half, Coin) == inf"),
        ("simpler machine", ({0: F(1)}, [(-1, None, 0, F(1))]), "entropy(Half) == 0"),
        ("is unambiguous", True, "entropy(Two) > 3"),
        ("parser", (set(), [{"a"}], []), "entropy(Trees) > 0"),
        ("strings for the largest gap", [], "linf(Trees, Half) == 1/2"),
        ("bounds on the entropy", ([], []), "entropy(normalised(Mixed)) > 3"),
        ("bounds on the cross-entropy", [], "cross_entropy(Two, normalised(Paths)) > 0"),
    ],
)
def test_a_wrong_certificate_gives_no_value(kind, answer, claim, monkeypatch):
    honest = finders.finder
    monkeypatch.setattr(finders, "finder", lambda name: (lambda *_: answer) if name == kind else honest(name))
    with pytest.raises(Unsettled):
        computed(claim)


def meant(text):
    return meaning(read(f"{MODELS}show {text}").statements[-1].term)


@pytest.mark.parametrize("name", [e.name for e in ENTRIES if e.path.stem == "probability" and e.keyword == "theorem"])
def test_the_cited_theorems_hold_at_samples(name):
    ev, chance = Evaluation(statement, finders.CERTIFICATES, deciding=True), random.Random(name)
    pools = {
        "automaton": list(map(meant, ["Fair", "Bent", "Half", "Third", 'distribution({"": 1})'])),
        "function": list(map(meant, ["/a/", "/b.*/", "/a|b.*/", "/(aa)*/", "/a/ - /a/"])),
        "string": list(map(meant, ['""', '"a"', '"b"'])),
    }
    held = 0
    for _ in range(60):
        formula = statement(name)
        while formula.op == "forall":
            formula = apply(formula.args[0], chance.choice(pools[formula.args[0].data[0].name])).args[1]
        premise, conclusion = formula.args
        if ev.known(premise) is True:
            truths = [ev.known(each) for each in conjuncts(conclusion)]
            assert False not in truths
            held += sum(map(bool, truths))
    assert held


@pytest.mark.parametrize(
    "series",
    [
        "len(w)^2 * 2^len(w) + 1",
        "(len(w) + 3^len(w)) / 2^(1 - 2 * len(w))",
        "sum(i * 2^i for i in 1..(2 * len(w) + 1))",
        'prob(Paths, concat("a", reverse(w))) * prob(Coin, w)',
        "prob(Paths, concat(w, word(a^(2 * len(w)))))",
    ],
)
def test_a_proved_rank_is_at_least_that_of_a_hankel_matrix(series):
    f = meaning(read(f"{MODELS}claim forall w in String: {series} < inf").statements[-1].formula).args[0]
    ranks, ev = Series(Derivation(finders.CERTIFICATES), []), evaluation()
    term = ranks.real(apply(f, ranks.w).args[1].args[1])
    words = [*WORDS[:7], *(("a",) * n for n in range(3, 8))]
    matrix = sympy.Matrix([[ev.value(term, {ranks.w: u + v}) for v in words] for u in words])
    assert 1 < matrix.rank() <= ranks.rank(term).bound
