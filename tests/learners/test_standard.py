from itertools import combinations, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.classes.enumerations import members
from lfl.classes.families import Family
from lfl.kernel.data import codings
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.limits import NoValue
from lfl.languages.regular import RegularLanguage
from lfl.languages.reversibility import is_reversible
from lfl.languages.words import all_words
from lfl.learners.enumeration import ByEnumeration
from lfl.learners.merging import Merging
from lfl.learners.standard import standard_learner
from lfl.properties.learners.evaluation.codings import pair_code, set_code

AB = ("a", "b")
words = st.lists(st.sampled_from(AB), max_size=6).map(tuple)
texts = st.lists(words, max_size=6)
CLASSES = [
    ("Finite",),
    ("Co", 2),
    ("SL", 1),
    ("SL", 3),
    ("SP", 2),
    ("Precedence",),
    ("Reversible", 0),
    ("Reversible", 2),
]


def learner(name, *sizes):
    return standard_learner(Family(name, sizes, AB))


def partitions(items):
    if not items:
        yield {}
        return
    for blocks in partitions(items[1:]):
        for block in range(len(set(blocks.values())) + 1):
            yield {**blocks, items[0]: block}


@given(st.lists(st.lists(st.sampled_from(AB), max_size=3).map(tuple), min_size=1, max_size=2), st.integers(0, 2))
def test_the_guess_is_the_least_reversible_superset(sample, k):
    guess = learner("Reversible", k)(sample)
    assert is_reversible(guess, k) and all(word in guess for word in sample)
    prefixes = sorted({word[:cut] for word in sample for cut in range(len(word) + 1)})
    for block in islice(partitions(prefixes), 250):
        arcs = [(block[prefix[:-1]], prefix[-1], block[prefix]) for prefix in prefixes if prefix]
        other = RegularLanguage.from_automaton(Automaton.build([block[()]], [block[word] for word in sample], arcs))
        assert guess <= other or not is_reversible(other, k)


@given(texts, st.integers(0, 3))
def test_batch_and_incremental_merging_agree(text, k):
    guess = learner("Reversible", k)(text)
    assert Merging.of_prefix_tree(text, k, AB).guess() == guess
    assert is_reversible(guess, k)


def test_merging_goes_forward_as_well_as_backward():
    assert learner("Reversible", 0)([("a",), ("b", "a"), ("b", "b")]) == RegularLanguage.everything(AB)


@pytest.mark.parametrize("name", CLASSES)
@given(texts)
def test_the_flags_that_the_kernel_trusts(name, text):
    phi = learner(*name)
    trace = phi.trace([None, *text])
    guess = trace.first_guess
    for step in trace.steps[1:]:
        assert step.changed == (step.item not in guess) == (step.guess != guess)
        guess = step.guess
    assert all(word in guess for word in text)
    assert phi(sorted(set(text))) == guess == phi(text)


@pytest.mark.parametrize("family", [Family("SL", (2,), AB), Family("SP", (2,), AB), Family("Precedence", (), AB)])
def test_collecting_guesses_the_least_member(family):
    everything = list(members(family))
    for sample in combinations(all_words(AB, 2), 2):
        guess = standard_learner(family)(sample)
        assert guess in everything
        assert all(guess <= member for member in everything if all(word in member for word in sample))


def test_a_trace_counts_mind_changes():
    trace = learner("Co", 1).trace([("b",), (), None, ("a",), ("b",)])
    assert (trace.mind_changes, trace.convergence_point) == (2, 4)
    assert trace.steps[-1].guess == RegularLanguage.from_regex("aa", AB).complement(AB)


def test_what_has_no_learner_or_guess():
    for attempt in (lambda: learner("Regular"), lambda: learner("SL", None), lambda: learner("SL", 2)([("c",)])):
        with pytest.raises(NoValue):
            attempt()


def test_codings_are_bijections():
    for code, word in enumerate(all_words(("x", "y", "z"), 4)):
        assert codings.nth_string(code, ("x", "y", "z")) == word
        assert codings.string_code(word, ("x", "y", "z")) == code
        assert pair_code(*codings.nth_pair(code)) == code == set_code(codings.nth_set(code))
    assert {codings.nth_pair(code) for code in range(15)} == {p for p in product(range(5), repeat=2) if sum(p) < 5}
    assert codings.nth_set(11) == {0, 1, 3}


def test_enumeration_learns_total_functions():
    def line(index):
        slope, height = codings.nth_pair(index)
        return lambda x: slope * x + height

    phi = ByEnumeration.of_functions(line)
    assert codings.nth_pair(phi.index([(2, 11), None, (0, 5), (1, 8)])) == (3, 5)
    with pytest.raises(NoValue):
        ByEnumeration.of_functions([abs])([(1, 2)])
