from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.classes.rankings import wins
from lfl.learners import pac

orders = st.permutations(range(4))
SIGNS = list(product((-1, 0, 1), repeat=4))


def test_the_tightest_guesses():
    assert pac.tightest_ray([(5, True), (1, False), (3, True)]) == 3
    assert pac.tightest_box([((0, 4), True), ((9, 9), False), ((2, 1), True)]) == ((0, 2), (1, 4))
    assert pac.tightest_ray([(1, False)]) is pac.tightest_box([]) is None


@given(orders, st.lists(st.sampled_from(SIGNS)))
def test_the_ranking_fits_its_examples(target, rows):
    guess = pac.consistent_ranking([(row, wins(target, row)) for row in rows], 4)
    assert [wins(guess, row) for row in rows] == [wins(target, row) for row in rows]


def test_no_ranking_wins_a_tie():
    assert pac.consistent_ranking([((0, 0), True)], 2) is None


@given(orders, orders)
def test_disagreement_agrees_with_counting(first, second):
    assert pac.disagreement(first, second) == Fraction(sum(wins(first, x) != wins(second, x) for x in SIGNS), 81)


@pytest.mark.parametrize("problem", [pac.RayProblem(), pac.BoxProblem(2), pac.RankingProblem(5)])
def test_the_bound_is_enough_and_two_examples_are_not(problem):
    experiment = pac.simulate(problem, 0.1, 0.2, trials=600, seed=1)
    assert experiment == pac.simulate(problem, 0.1, 0.2, trials=600, seed=1)
    assert experiment.failure_rate <= 0.2 < pac.simulate(problem, 0.1, 0.2, examples=2).failure_rate
    assert "not a proof" in str(experiment)


def test_an_impossible_target_is_refused():
    with pytest.raises(ValueError, match="between 0 and 1"):
        pac.simulate(pac.RayProblem(), 0, 0.1)
