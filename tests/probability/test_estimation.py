"""Relative frequencies, smoothing, and the state-merging learners."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from lfl.claims.blocks import automaton as block
from lfl.kernel.checkers.weights.estimates import smooth
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.limits import NoValue
from lfl.languages.probabilistic.estimation import fit_automaton
from lfl.learners import sample_sizes
from lfl.learners.state_merging import castro_gavalda, clark_thollard
from lfl.logic.approximation import approximation
from lfl.properties.probability.evaluation.weighted import measures, models
from lfl.properties.probability.evaluation.weighted.models import likelihood
from lfl.properties.probability.evaluation.weighted.sums import Chain
from lfl.properties.probability.sampling import sample
from lfl.properties.probability.weight_faults import fault
from tests.support import find


def read(text):
    return block.read(text, 0, ("a", "b"))


def test_fit_counts_arcs_and_stops():
    fitted = fit_automaton(read("start 0; final 0 1; 0 -a-> 0; 0 -b-> 1; 1 -a-> 1"), [("a", "a"), None, ()])
    assert fitted == read("start 0; final 0 1 : 1/2; 0 -a-> 0 : 1/2; 0 -b-> 1 : 0; 1 -a-> 1 : 1/2")
    assert likelihood(find, fitted, [("a", "a"), ()]) == Fraction(1, 16)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("start 0; final 0", "no path"),
        ("start 0; final 1 2; 0 -a-> 1; 0 -a-> 2", "more than one path"),
        ("start 0; final 1; 0 -a-> 1; 1 -eps-> 1", "more than one path"),
    ],
)
def test_fit_needs_one_path(text, message):
    with pytest.raises(NoValue, match=message):
        fit_automaton(read(text), [("a",)])


def test_smoothing_gives_each_string_weight():
    smoothed = smooth(fit_automaton(read("start 0; final 1; 0 -a-> 0; 0 -b-> 1"), [("a", "b")]), Fraction(1, 1000))
    assert models.prob(find, smoothed, tuple("aab")) == Fraction(999, 2000) ** 3 * Fraction(998, 1000)
    assert models.prob(find, smoothed, tuple("bbb")) == Fraction(999, 2000) * Fraction(1, 1000) / 9
    assert fault(find, smoothed) is None
    with pytest.raises(NoValue, match="at most 1/3"):
        smooth(smoothed, Fraction(1, 2))


def separated_target(rng, size=5):
    """A complete automaton whose states are all visited often, and differ by at least 1/10 on some string."""
    shares = [(a, b, 10 - a - b) for a in range(1, 9) for b in range(1, 10 - a)]
    while True:
        chosen = rng.sample(shares, size)
        if any(max(abs(x - y) for x, y in zip(*pair, strict=True)) < 2 for pair in combinations(chosen, 2)):
            continue
        arcs = [(q, "ab"[n], rng.randrange(size), Fraction(chosen[q][n], 10)) for q in range(size) for n in (0, 1)]
        target = Automaton.build([0], {q: Fraction(chosen[q][2], 10) for q in range(size)}, arcs, "ab", range(size))
        machine = models.automaton_machine(target)
        often = len(machine.arcs) == size and min(Chain(find, machine.starts, machine.rows).visits) > 0.2
        if often and measures.distinguishability(find, target).size >= Fraction(1, 10):
            return target


def shape(automaton):
    moves = {(arc.source, arc.symbol): arc.target for arc in automaton.arcs}
    order = [0]
    for state in order:
        order += [q for q in dict.fromkeys(moves.get((state, symbol)) for symbol in "ab") if q not in order]
    return [[order.index(moves.get((state, symbol))) for symbol in "ab"] for state in order]


def test_both_learners_recover_five_states():
    recovered = {"clark": 0, "castro": 0}
    for seed in range(10):
        target = separated_target(random.Random(seed))
        text = sample(find, target, 20_000, seed)
        recovered["clark"] += shape(clark_thollard(text, Fraction(1, 10))) == shape(target)
        recovered["castro"] += shape(castro_gavalda(text, 10)) == shape(target)
    assert min(recovered.values()) >= 9, recovered


def test_a_small_sample_still_gives_a_distribution():
    text = [tuple("ab"), tuple("abab"), ()]
    for learned in (
        clark_thollard(text, Fraction(1, 2), least_size=2),
        castro_gavalda(text, 3, least_weight=Fraction(1, 100)),
    ):
        assert fault(find, learned) is None
        assert likelihood(find, learned, text) > 0


def test_sample_sizes():
    target = sample_sizes.Target(4, 4, Fraction(3), Fraction(45, 100), Fraction(1, 100), Fraction(1, 100))
    assert target.least_weight == Fraction(125, 10**6)
    assert float(approximation(sample_sizes.clark_thollard_threshold(target))) == pytest.approx(1.7794e15, 1e-4)
    assert sample_sizes.clark_thollard_size(target) == pytest.approx(3.5287e29, 1e-4)
    shared = 4 * 5 * 12 * 12.965784 / 0.01
    expected = 8 * (4 * shared) * (4 * shared) * 16 * 4 / 7.8125e-8**2 * 11.661345
    assert sample_sizes.castro_gavalda_size(target) == pytest.approx(expected, 1e-5)
