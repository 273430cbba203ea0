"""Weighted grammars, against NLTK and against iterating their equations in floats."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from lfl.claims.blocks import grammar as block
from lfl.kernel import reals
from lfl.kernel.checkers.weights.estimates import treebank
from lfl.kernel.data.grammar import Grammar, Rule
from lfl.kernel.limits import NoValue
from lfl.languages.contextfree.enumeration import words_up_to
from lfl.languages.contextfree.trees import derivation
from lfl.languages.words import all_words
from lfl.properties.probability.evaluation.weighted import measures, models
from lfl.properties.probability.evaluation.weighted.ambiguity import surely_unambiguous
from lfl.properties.probability.evaluation.weighted.models import likelihood
from lfl.properties.probability.evaluation.weighted.training import fit_grammar, inside_outside
from lfl.properties.probability.sampling import sample
from lfl.properties.probability.weight_faults import fault
from tests.support import find


def read(text):
    return block.read(text, 0, ("a", "b"))


def random_grammar(rng, lengths, size=3):
    rules = []
    for left in range(size):
        rights = {(rng.choice("ab"),)}
        rights |= {tuple(rng.choices([*range(size), "a", "b"], k=rng.choice(lengths))) for _ in range(3)}
        rights = sorted(rights, key=str)
        weights = [rng.randint(1, 6) for _ in rights]
        rules += [Rule(left, right, Fraction(w, sum(weights))) for right, w in zip(rights, weights, strict=True)]
    return Grammar(("a", "b"), tuple("SAB"[:size]), tuple(rules))


def iterated(grammar, word, rounds=150):
    """The weight of the word by Kleene iteration over all spans, the empty ones included."""
    spans = [(i, j) for j in range(len(word) + 1) for i in range(j, -1, -1)]
    inside = Counter()

    def covers(items, i, j):
        if not items:
            return float(i == j)
        if isinstance(items[0], str):
            return covers(items[1:], i + 1, j) if i < j and word[i] == items[0] else 0
        return sum(inside[items[0], i, k] * covers(items[1:], k, j) for k in range(i, j + 1))

    for i, j in spans:
        for _ in range(rounds):
            for left, rules in enumerate(grammar.by_left):
                inside[left, i, j] = sum(float(rule.weight) * covers(rule.right, i, j) for rule in rules)
    return inside[0, 0, len(word)]


def as_float(value):
    return float(sum(reals.enclose(value, 40)) / 2)


@pytest.mark.parametrize("seed", range(15))
def test_string_weights_with_empty_rules_and_unit_cycles(seed):
    grammar = random_grammar(random.Random(seed), [0, 1, 2, 2, 3])
    for word in [(), ("a",), ("b", "a")]:
        assert as_float(models.prob(find, grammar, word)) == pytest.approx(iterated(grammar, word), abs=1e-8)


def test_irrational_string_weights():
    grammar = read("S -> S S : 1/4 | a : 1/4 | eps : 1/2")
    assert reals.compare(models.prob(find, grammar, ("a",)), reals.divide(reals.sqrt(2), 4)) == 0
    assert as_float(models.prob(find, grammar, ("a",) * 6)) == pytest.approx(iterated(grammar, ("a",) * 6, 40))


def test_string_weights_agree_with_nltk():
    import nltk

    for seed in range(10):
        grammar = random_grammar(random.Random(seed), [2, 2, 3])
        names = [nltk.Nonterminal(name) for name in grammar.names]
        productions = [
            nltk.ProbabilisticProduction(names[left], [x if isinstance(x, str) else names[x] for x in right], prob=w)
            for left, right, w in [(left, right, float(w)) for left, right, w in grammar.rules]
        ]
        parser = nltk.InsideChartParser(nltk.PCFG(names[0], productions))
        for word in words_up_to(grammar, 5)[-4:]:
            expected = sum(tree.prob() for tree in parser.parse(list(word)))
            assert float(models.prob(find, grammar, word)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(25))
def test_mass_agrees_with_iteration(seed):
    rng = random.Random(seed)
    proper = random_grammar(rng, [2, 3, 3], size=rng.randint(1, 3))
    scale = rng.choice([1, 1, Fraction(9, 10), Fraction(21, 20)])
    grammar = Grammar(proper.symbols, proper.names, tuple(Rule(a, b, w * scale) for a, b, w in proper.rules))
    masses = [0.0] * 3
    for _ in range(1500):
        masses = [
            min(1e50, sum(float(r.weight) * math.prod(masses[c] for c in r.categories) for r in rules))
            for rules in grammar.by_left
        ]
    found = models.mass(find, grammar)
    assert found == math.inf if masses[0] > 1e9 else as_float(found) == pytest.approx(masses[0], abs=5e-3)
    assert models.consistent(find, grammar) == (found == 1)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("S -> a : 2/3 | S S S : 1/3", 1),
        ("S -> A A : 1/2 | a : 1/2; A -> S", 1),
        ("S -> a : 0.3 | S S : 0.7", Fraction(3, 7)),
        ("S -> a : 1 | S S : 1/4", 2),
        ("S -> a : 1 | S S : 0.2500000001", math.inf),
        ("S -> a : 1/2 | B : 1/2; B -> b B", Fraction(1, 2)),
        ("S -> S", 0),
        ("S -> a : 1/4 | S S : 1/4", reals.subtract(2, reals.sqrt(3))),
        ("S -> A A; A -> a : 1/4 | A A : 1/4", reals.subtract(7, reals.sqrt(48))),
        ("S -> a : 1/2 | S A : 1/2; A -> S S", reals.divide(reals.subtract(reals.sqrt(5), 1), 2)),
    ],
)
def test_exact_masses(text, total):
    assert models.mass(find, read(text)) == total
    assert models.consistent(find, read(text)) == (total == 1)


def test_faults_name_the_category():
    assert str(fault(find, read("S -> A; A -> a : 0.5 | b : 0.4"))) == "the weights of category A sum to 0.9, not 1"
    assert "category A branches" in str(fault(find, read("S -> a A; A -> A A : 0.51 | b : 0.49")))


def test_expected_length():
    assert models.expected_length(find, read("S -> a S b : 1/3 | eps : 2/3")) == 1
    assert models.expected_length(find, read("S -> a : 2/3 | S S S : 1/3")) == math.inf
    assert models.expected_length(find, read("S -> a E; E -> E E : 1/2 | eps : 1/2")) == 1


def test_measures_of_grammars():
    half, quarter = read("S -> a S b : 1/2 | eps : 1/2"), read("S -> a S b : 1/4 | eps : 3/4")
    assert measures.entropy(find, half) == 2
    assert measures.entropy(find, read("S -> a S a : 1/4 | b S b : 1/4 | eps : 1/2")) == 3
    assert measures.kl(find, half, quarter) == reals.subtract(2, reals.log2(3))
    assert measures.linf(find, half, quarter).size == Fraction(1, 4)
    assert as_float(measures.l2(find, half, quarter)) == pytest.approx(math.sqrt(1 / 3 - 6 / 7 + 3 / 5))
    low, high = reals.enclose(measures.l1(find, half, quarter), 16)
    assert low <= Fraction(1, 2) <= high < low + 1e-4
    assert measures.kl(find, half, read("S -> a S : 1/2 | eps : 1/2")) == math.inf
    low, high = reals.enclose(measures.cross_entropy(find, half, read("S -> a S : 1/4 | b S : 1/4 | eps : 1/2")), 24)
    assert low <= 5 <= high < low + 0.01
    assert measures.entropy(find, read("S -> A A; A -> a : 1/2 | eps : 1/2")) == Fraction(3, 2)
    assert (
        measures.l1(find, read("S -> S a b : 1/2 | b a : 1/2"), read("S -> b a T; T -> a b T : 1/2 | eps : 1/2")) == 0
    )


def test_entropy_of_an_ambiguous_grammar_is_that_of_its_strings():
    weights = [math.comb(2 * n, n) / (n + 1) * 0.1**n * 0.9 ** (n + 1) for n in range(80)]
    low, high = reals.enclose(measures.entropy(find, read("S -> S S : 0.1 | a : 0.9")), 20)
    assert low <= -sum(p * math.log2(p) for p in weights) + 1e-12 and -sum(p * math.log2(p) for p in weights) <= high
    assert high - low < 1e-4


def test_a_grammar_found_unambiguous_has_one_derivation_of_each_string():
    verdicts = Counter()
    for seed in range(300):
        weighted = random_grammar(random.Random(seed), [0, 1, 2, 3, 3], size=1 + seed % 2)
        grammar = Grammar(weighted.symbols, weighted.names, tuple(Rule(*rule[:2]) for rule in weighted.rules))
        verdicts[surely_unambiguous(find, grammar)] += 1
        if surely_unambiguous(find, grammar):
            assert all(models.prob(find, grammar, word) in (0, 1) for word in all_words(("a", "b"), 6))
    assert min(verdicts[True], verdicts[False]) > 10


@pytest.mark.parametrize("seed", range(8))
def test_inside_outside_never_lowers_the_likelihood(seed):
    rng = random.Random(seed)
    grammar = random_grammar(rng, [0, 1, 2, 2, 3])
    text = rng.choices(words_up_to(grammar, 4), k=6)
    values = [as_float(likelihood(find, inside_outside(find, grammar, text, rounds), text)) for rounds in range(4)]
    assert values == sorted(values) and values[0] < values[-1]


@pytest.mark.parametrize("seed", range(6))
def test_a_round_uses_the_derivative_of_the_likelihood(seed):
    rng = random.Random(seed)
    grammar = random_grammar(rng, [0, 1, 2, 2, 3], size=2)
    word = words_up_to(grammar, 3)[-1]
    counts = []
    for place, rule in enumerate(grammar.rules):
        nudged = (*grammar.rules[:place], rule._replace(weight=rule.weight * Fraction(10**7 + 1, 10**7)))
        other = Grammar(grammar.symbols, grammar.names, nudged + grammar.rules[place + 1 :])
        counts.append(iterated(other, word, 60) / iterated(grammar, word, 60) - 1)
    total = sum(count for count, rule in zip(counts, grammar.rules, strict=True) if rule.left == 0)
    for count, rule in zip(counts, inside_outside(find, grammar, [word], 1).rules, strict=True):
        if rule.left == 0:
            assert float(rule.weight) == pytest.approx(count / total, abs=1e-4)


def test_counting_rules():
    grammar = read("S -> a S b | eps")
    text = [("a", "b"), None, (), ("a", "a", "b", "b")]
    fitted = fit_grammar(find, grammar, text)
    assert [rule.weight for rule in fitted.rules] == [Fraction(1, 2)] * 2
    assert treebank([derivation(grammar, word) for word in text if word is not None], ("a", "b")) == fitted
    with pytest.raises(NoValue, match="several derivations"):
        fit_grammar(find, read("S -> S S | a"), [("a",) * 3])


def test_samples_follow_the_weights():
    grammar = read("S -> S S : 0.2 | a : 0.5 | b : 0.3")
    drawn = sample(find, grammar, 5000, seed=3)
    assert drawn[:10] == sample(find, grammar, 10, seed=3)
    for word, times in Counter(drawn).most_common(5):
        assert times / 5000 == pytest.approx(float(models.prob(find, grammar, word)), abs=0.02)
