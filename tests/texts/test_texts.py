"""Infinite texts: verdicts against a long run of the learner, and a near miss for each condition of each rule."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import read, verdict

DEFINITIONS = """
alphabet a b
class Segments = { x in Nat | x <= k } for k in Nat
class Few = { x in Nat | x <= k } for k in 0..9
class Spans = { x in Nat | low <= x <= high } for low, high in Nat
let largest = iterative(Segments, 0, (h, x) -> max(h, x))
let latest = iterative(Segments, 0, (h, x) -> x)
let bounded = iterative(Few, 0, (h, x) -> x)
let window = iterative(Spans, (0, 0), (h, x) -> (h[2], x))
let idle = iterative(Segments, 0, (h, x) -> h)
let zr = learner(Reversible[0])
"""
MOVES = ["max(h, x)", "x", "min(h + 1, x)", "(h + x) % 3", "min(h, x)"]
TEXTS = ["n", "n % 2", "min(n, 4)", "3", "max(5 - n, 0)", "2*n + 1", "(n % 3) * 2"]


@settings(max_examples=20)
@given(st.sampled_from(MOVES), st.sampled_from(TEXTS))
def test_convergence_agrees_with_a_long_run(move, text):
    states = [2]
    for n in range(200):
        states.append(eval(move, {"h": states[-1], "x": eval(text, {"n": n})}))
    learner = f"iterative(Segments, 2, (h, x) -> {move})"
    found = verdict(f"converges({learner}, n -> {text}, Segments({states[-1]}))", DEFINITIONS)
    assert found == ("proved" if len(set(states[100:])) == 1 else "refuted")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("text_for(n -> floor(n/2), Nat) and len(take(n -> n, 4)) == 4", "proved"),
        ("text_for(n -> n + 1, Nat)", "refuted"),
        ("text_for(n -> n - 1, Nat)", "refuted"),
        ("text_for(n -> word(a^n b^n), {a^n b^n | n >= 0})", "proved"),
        ("text_for(n -> word(a^(2*n)), /a*/)", "refuted"),
        ("converges(largest, n -> n % 4, Segments(4))", "refuted"),
        ("converges(largest, n -> if n == 5000 then 5 else 2, Segments(2))", "refuted"),
        ("converges(window, n -> n) or converges(largest, n -> floor(n/3))", "refuted"),
        ("converges(learner(Segments), n -> n % 3, Segments(2))", "proved"),
        ("eventually_in(largest, n -> n, Segments) and not eventually_in(largest, n -> n, Few)", "proved"),
        ("eventually_in(zr, n -> word(a^n), {/a*/}) and not eventually_in(zr, n -> word(a^n), Finite)", "proved"),
        ("converges(largest, n -> n % 4) by settles(4)", "proved"),
        ("converges(largest, n -> n % 4) by settles(3)", "rejected"),
        ("converges(largest, n -> n % 4, Segments(2)) by settles(4)", "rejected"),
        ("converges(zr, n -> word(a^n), /a*/) by settles(2)", "proved"),
        ("converges(zr, n -> word(a^n)) by settles(1)", "rejected"),
        ("converges(learner(Few), n -> if n == 0 then 20 else 0) by settles(1)", "rejected"),
        ('converges(iil(/a+/), n -> "a") by settles(1)', "rejected"),
        ("not converges(latest, n -> n) by trajectory(1, n -> n - 1)", "proved"),
        ("not converges(latest, n -> n) by trajectory(0, n -> n - 1)", "rejected"),
        ("not converges(largest, n -> 0) by trajectory(1, n -> n - 1)", "rejected"),
        ("converges(largest, n -> 0, Segments(7)) by trajectory(0, n -> 7)", "rejected"),
        ("not converges(bounded, n -> n) by trajectory(1, n -> n - 1)", "rejected"),
        ("not converges(latest, n -> min(n, 9)) by trajectory(1, n -> min(n - 1, 9))", "rejected"),
        ("converges(latest, n -> min(n, 9), Segments(9)) by trajectory(1, n -> min(n - 1, 9))", "proved"),
        ("converges(latest, n -> min(n, 9), Segments(8)) by trajectory(1, n -> min(n - 1, 9))", "rejected"),
        ("not converges(learner(Segments), n -> n) by trajectory(1, n -> n - 1)", "rejected"),
        ("not converges(learner(Finite), n -> word(a^n)) by outgrows", "proved"),
        ("not converges(learner(Finite), n -> word(a^(n % 9))) by outgrows", "rejected"),
        ("not converges(zr, n -> word(a^n)) by outgrows", "rejected"),
        ("not converges(learner(Finite), n -> word(a^(n - 3))) by outgrows", "rejected"),
        ("converges(learner(Finite), n -> word(a^(n - 3)))", "unknown"),
        ("converges(idle, n -> floor(n/70)) by settles(0)", "proved"),
        ("converges(idle, n -> floor(1/(n - 70))) by settles(0)", "rejected"),
        ("converges(idle, n -> floor(1/(n - 70))) by trajectory(0, n -> 0)", "rejected"),
        ("converges(idle, n -> floor(1/(n - 70)))", "unknown"),
    ],
)
def test_claims(claim, expected):
    assert verdict(claim, DEFINITIONS) == expected


def test_a_learner_has_no_guess_on_symbols_that_it_lacks():
    definitions = "alphabet a\nlet rote = learner(Finite)\nalphabet a b\n"
    assert verdict("not converges(rote, n -> word(a^n)) by outgrows", definitions) == "proved"
    assert verdict("not converges(rote, n -> word(a^n b)) by outgrows", definitions) == "rejected"


def test_a_trajectory_has_the_type_of_the_parameters():
    (problem,) = read(DEFINITIONS + "claim not converges(latest, n -> n) by trajectory(1, n -> (n, n))").problems
    assert "trajectory" in problem.message


@pytest.mark.parametrize(
    "claim",
    [
        'len(take(n -> "a", one)) == 1',
        'converges(learner(Finite), n -> "a") by settles(one)',
        'derived(grammar { S -> a }, one) == {"a"}',
    ],
)
def test_a_whole_number_may_be_written_with_roots(claim):
    assert verdict(claim, "alphabet a\nlet one = sqrt(3 + 2*sqrt(2)) - sqrt(2)") == "proved"
