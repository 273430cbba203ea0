"""Measures of weighted automata, against sums over all short strings."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from lfl.claims.blocks import automaton as block
from lfl.kernel import reals
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.limits import NoValue, TooLarge
from lfl.languages.probabilistic import semirings
from lfl.languages.probabilistic.machine import Machine
from lfl.languages.probabilistic.paths import closure, path_sum
from lfl.properties.probability.evaluation.weighted import distances, entropies, measures, models, sums
from tests.support import find

LENGTH = 10


def read(text):
    return block.read(text, 0, ("a", "b", "c"))


def random_automaton(rng, kind):
    """Each state stops with probability 2/3 or more, so strings past LENGTH weigh at most 3^-11."""
    size = rng.randint(1, 3)
    arcs, finals = [], {}
    for state in range(size):
        symbols = ["a", "b"] + ([] if kind == "deterministic" else rng.choices(["a", "b", None], k=2))
        if kind == "partial":
            symbols = rng.sample(symbols, 2)
        weights = [Fraction(rng.randint(1, 4), 12 * len(symbols)) for _ in symbols]
        arcs += [(state, symbol, rng.randrange(size), w) for symbol, w in zip(symbols, weights, strict=True)]
        finals[state] = 1 - sum(weights)
    return Automaton.build([0], finals, arcs, "ab", range(size))


def table(automaton):
    """The probability of each short string, by matrices of floats."""
    steps = {symbol: np.zeros((automaton.size, automaton.size)) for symbol in ("a", "b", None)}
    for source, symbol, target, weight in automaton.arcs:
        steps[symbol][source, target] += float(weight)
    silent = np.linalg.inv(np.eye(automaton.size) - steps[None])
    stops = np.array([float(weight) for weight in automaton.final_weights])
    level, weights, lengths = silent[:1], [], []
    for length in range(LENGTH + 1):
        weights += list(level @ stops)
        lengths += [length] * len(level)
        level = np.concatenate([level @ steps[symbol] @ silent for symbol in "ab"])
    return np.array(weights).clip(0), np.array(lengths)


def assert_within(value, low, slack):
    below, above = reals.enclose(value, 12)
    assert below <= low + slack and low - 1e-9 <= above
    assert above - below < 0.01


@pytest.mark.parametrize("kind", ["deterministic", "ambiguous", "partial"])
@pytest.mark.parametrize("seed", range(5))
def test_values_lie_within_brute_force_bounds(kind, seed):
    rng = random.Random(seed)
    first, second = random_automaton(rng, kind), random_automaton(rng, kind)
    (p, lengths), (q, _) = table(first), table(second)
    rest = 3.0 ** -(LENGTH + 1)
    seen = p > 1e-30
    assert models.mass(find, first) == 1
    assert float(models.prob(find, first, ("b", "a"))) == pytest.approx(p[4])
    assert_within(models.expected_length(find, first), p @ lengths, 20 * rest)
    assert_within(measures.l1(find, first, second), abs(p - q).sum(), 2 * rest)
    assert_within(measures.l2(find, first, second), math.sqrt(((p - q) ** 2).sum()), 2 * rest)
    assert float(measures.linf(find, first, second).size) == pytest.approx(abs(p - q).max())
    assert_within(measures.entropy(find, first), -p[seen] @ np.log2(p[seen]), 100 * rest)
    if (q[seen] < 1e-30).any():
        assert measures.kl(find, first, second) == math.inf
    else:
        assert_within(measures.cross_entropy(find, first, second), -p[seen] @ np.log2(q[seen]), 100 * rest)


@pytest.mark.parametrize("grid", [1, 4])
def test_merged_beliefs_still_bound_the_value(grid, monkeypatch):
    def only_on_grid(exact, on_grid, bits, smooth=False):
        others = on_grid(grid)
        for each in others:
            each.explore(bits, 300)
        return others

    monkeypatch.setattr("lfl.languages.probabilistic.entropies.explored", only_on_grid)
    monkeypatch.setattr("lfl.languages.probabilistic.overlaps.explored", only_on_grid)
    for seed in range(6):
        rng = random.Random(seed)
        first, second = random_automaton(rng, "ambiguous"), random_automaton(rng, "ambiguous")
        (p, _), (q, _) = table(first), table(second)
        machines = Machine.of(first), Machine.of(second)
        low, high = distances.enclose_overlap(find, *machines, 20)
        assert low - 1e-5 <= np.minimum(p, q).sum() <= high
        low, high = entropies.enclose_cross_entropy(find, *machines, 20)
        assert low - 1e-3 <= -p @ np.log2(q) <= high
        low, high = entropies.enclose_cross_entropy(find, machines[0], machines[0], 20)
        assert low - 1e-4 <= -p @ np.log2(p) <= high


def test_exact_values_on_infinite_supports():
    slow, fast = read("start 0; final 0 : 1/4; 0 -a-> 0 : 3/4"), read("start 0; final 0 : 1/2; 0 -a-> 0 : 1/2")
    assert measures.l1(find, slow, fast) == Fraction(5, 8)
    assert measures.linf(find, slow, fast) == (Fraction(1, 4), ())
    assert measures.entropy(find, slow) == reals.subtract(8, reals.multiply(3, reals.log2(3)))
    split = read("start 0; final 0 1 : 1/2; 0 -a-> 0 : 1/4; 0 -a-> 1 : 1/4; 1 -a-> 1 : 1/2")
    assert measures.entropy(find, split) == 2
    assert measures.l1(find, split, fast) == measures.l2(find, split, fast) == measures.kl(find, fast, split) == 0


def test_an_unambiguous_automaton_that_no_deterministic_one_matches():
    mixture = read(
        "start 0; final 3; 0 -eps-> 1 : 1/2; 0 -eps-> 2 : 1/2;"
        "1 -a-> 1 : 1/2; 1 -b-> 3 : 1/2; 2 -a-> 2 : 3/4; 2 -c-> 3 : 1/4"
    )
    assert measures.entropy(find, mixture) == reals.subtract(6, reals.multiply(Fraction(3, 2), reals.log2(3)))


def test_mass_one_without_stochastic_states():
    lopsided = read("start 0; final 1 : 1/4; 0 -a-> 1 : 2; 0 -b-> 1 : 2")
    assert models.consistent(find, lopsided)
    assert measures.entropy(find, lopsided) == 1
    assert models.expected_length(find, lopsided) == 1


@pytest.mark.parametrize(
    ("text", "total", "cause"),
    [
        ("start p; final q : 0.9; p -a-> q", Fraction(9, 10), "the weights of state q sum to 0.9, not 1"),
        ("start 0; final 0; 0 -a-> 0", math.inf, "the weights of state 0 sum to 2, not 1"),
        ("start 0; final 0 : 1/3; 0 -a-> 1 : 2/3; 1 -a-> 1", Fraction(1, 3), "state 1 is reached and can never finish"),
        ("start 0; final 0; 0 -eps-> 0", math.inf, "the weights of state 0 sum to 2, not 1"),
        ("start 0 1; final 0 1", 2, "2 states start, each with weight 1"),
    ],
)
def test_faults_name_the_state(text, total, cause):
    assert models.mass(find, read(text)) == total
    assert not models.consistent(find, read(text))
    with pytest.raises(NoValue, match=cause):
        measures.entropy(find, read(text))


def test_distinguishability_is_the_least_gap_between_states():
    automaton = read("start 0; final 0 : 0.5; final 1 : 0.4; 0 -a-> 1 : 0.5; 1 -a-> 0 : 0.6")
    assert measures.distinguishability(find, automaton)[:2] == (Fraction(1, 10), ("0", "1"))


def test_enclosures_of_large_sums_hold_the_exact_value(monkeypatch):
    for seed in range(10):
        machine = Machine.of(random_automaton(random.Random(seed), "ambiguous"))
        gains = [Fraction(state + 1, 7) for state in range(len(machine.arcs))]
        chain = sums.Chain(find, machine.starts, machine.rows)
        exact = chain.total(gains)
        low, high = chain.enclose(gains, 200)
        assert low <= exact <= high < low + Fraction(1, 2**195)
        logarithms = [{gain: Fraction(1, 3)} for gain in gains]
        exact = chain.total_surprisal(logarithms)
        with monkeypatch.context() as patch:
            patch.setattr(sums, "MAX_EXACT_LOGARITHMS", -1)
            low, high = reals.enclose(chain.total_surprisal(logarithms), 40)
        assert reals.compare(low, exact) <= 0 <= reals.compare(high, exact) and high - low < 1e-9


@pytest.mark.parametrize("loop", [Fraction(1), Fraction(3, 2), 1 + Fraction(1, 10**30)])
def test_a_divergent_sum_is_not_enclosed(loop):
    with pytest.raises(TooLarge):
        sums.Chain(find, {0: 1}, [{0: loop}]).enclose([1], 8)


def test_path_sums_invert_the_matrix():
    rng = random.Random(1)
    for _ in range(60):
        size = rng.randint(1, 6)
        rows = [{q: Fraction(rng.randint(1, 9), 60) for q in range(size) if rng.random() < 0.5} for _ in range(size)]
        matrix = np.array([[float(row.get(q, 0)) for q in range(size)] for row in rows])
        found = [[float(row.get(q, 0)) for q in range(size)] for row in closure(semirings.PROBABILITY, rows)]
        assert np.allclose(found, np.linalg.inv(np.eye(size) - matrix))


def test_one_algorithm_serves_each_semiring():
    automaton = read("start 0; final 0 : 1/2; 0 -a-> 1 : 1/2; 1 -b-> 0")
    assert path_sum(semirings.PROBABILITY, automaton, Fraction) == 1
    assert path_sum(semirings.BOOLEAN, automaton, bool) is True
    assert path_sum(semirings.TROPICAL, automaton, Fraction) == Fraction(1, 2)
    assert path_sum(semirings.ENTROPY, automaton, lambda w: (w, reals.multiply(w, reals.log2(w)))) == (1, -2)


def test_semiring_laws():
    halves = [Fraction(0), Fraction(1, 2), Fraction(1), Fraction(3), math.inf]
    for semiring in (semirings.PROBABILITY, semirings.VITERBI, semirings.TROPICAL):
        assert semirings.broken_law(semiring, halves) is None
    assert semirings.broken_law(semirings.BOOLEAN, [False, True]) is None
    assert semirings.broken_law(semirings.ENTROPY, [(Fraction(1, 2), -1), (Fraction(1, 3), 2)]) is None
    wrong = semirings.Semiring(0, 1, max, lambda x, y: x * y)
    assert semirings.broken_law(wrong, [0, 1, -1]).law == "0 + x == x"
    late_star = semirings.Semiring(0, 1, lambda x, y: x + y, lambda x, y: x * y, lambda x: x / (1 - x))
    assert semirings.broken_law(late_star, [Fraction(1, 2)]).law == "star(x) == 1 + x * star(x)"
