"""Each decision against the syntactic semigroup or the definition, and each witness against what it asserts."""

import math
import random
from collections import Counter
from itertools import islice, product
from unittest.mock import Mock

import pytest

from lfl.classes.enumerations import least_member, members
from lfl.classes.families import Family
from lfl.kernel.limits import TooLarge
from lfl.languages import factors
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular import counting, machine, threshold
from lfl.languages.subregular.local import forbidden_factors, locality, tier_locality
from lfl.languages.subregular.machine import machine_of
from lfl.languages.subregular.piecewise import forbidden_pieces, missing_piece, piecewise_twins
from lfl.languages.subregular.swaps import swap_twins
from lfl.languages.subregular.testable import local_twins, tour_in_one_component
from lfl.languages.subregular.threshold import threshold_twins
from lfl.languages.words import all_words

AB, ABC = ("a", "b"), ("a", "b", "c")


def random_language(rng):
    """Random tables are seldom star-free, so most of these are built from tests on factors and pieces."""
    alphabet = rng.choice([AB, AB, ABC])

    def word():
        return [rng.choice(alphabet) for _ in range(rng.randint(1, 2))]

    def test():
        parts = ["".join(word()) for _ in range(rng.choice([1, 1, 2]))]
        if rng.random() < 0.3:
            parts = parts[:1] * 2
        pattern = (
            rng.choice([".*", ".*", ""]) + rng.choice([".*", ".*", "a*"]).join(parts) + rng.choice([".*", ".*", ""])
        )
        language = RegularLanguage.from_regex(pattern, alphabet)
        return language if rng.random() < 0.5 else language.complement(alphabet)

    kind = rng.random()
    if kind < 0.35:
        size = rng.randint(3, 7)
        table = [[min(size - 1, max(0, state + rng.randint(-1, 2))) for _ in alphabet] for state in range(size)]
        return RegularLanguage.from_table(table, [rng.random() < 0.5 for _ in table], alphabet)
    if kind < 0.5:
        family = Family(rng.choice(["SL", "SP"]), (rng.randint(2, 3),), alphabet)
        return least_member(family, [(*word(), *word(), *word()) for _ in range(2)])
    return test() & test() if kind < 0.75 else test() | test()


def sample(seed, number):
    rng = random.Random(seed)
    return [language for language in (random_language(rng) for _ in range(number)) if language.dfa.size <= 12]


LANGUAGES = [*islice(members(Family("DFA", (3,), AB)), 0, None, 5), *sample(1, 300)]


def then(*actions):
    result = actions[0]
    for action in actions[1:]:
        result = tuple(action[state] for state in result)
    return result


def semigroup(language):
    letters = list(zip(*language.dfa.rows, strict=True))
    elements = list(set(letters))
    seen = set(elements)
    for element in elements:
        fresh = {then(element, letter) for letter in letters} - seen
        seen |= fresh
        elements += fresh
        if len(elements) > 60:
            return None
    return elements


def varieties(elements):
    idempotents = [e for e in elements if then(e, e) == e]
    aperiodic = all(then(*[x] * 12) == then(*[x] * 13) for x in elements)
    hom = {(e, f): {then(e, x, f) for x in elements} for e in idempotents for f in idempotents}
    local = all(then(x, x) == x and then(x, y) == then(y, x) for e in idempotents for x in hom[e, e] for y in hom[e, e])
    threshold = aperiodic and all(
        then(x, y, z) == then(z, y, x) for e, f in hom for x, z, y in product(hom[e, f], hom[e, f], hom[f, e])
    )
    monoid = [tuple(range(len(elements[0]))), *elements]
    right = {x: {then(x, y) for y in monoid} for x in monoid}
    left = {x: {then(y, x) for y in monoid} for x in monoid}
    trivial = all(len(set(map(frozenset, ideals.values()))) == len(ideals) for ideals in (left, right))
    return aperiodic, local, threshold, trivial


def test_varieties_agree_with_the_semigroup():
    outcomes = Counter()
    for language in LANGUAGES:
        if elements := semigroup(language):
            tests = counting.counter, local_twins, threshold_twins, piecewise_twins
            found = tuple(test(language) is None for test in tests)
            assert found == varieties(elements), language.dfa.rows
            outcomes[found] += 1
    assert len(outcomes) == 7


def test_images_find_each_counter_that_short_strings_do(monkeypatch):
    expected = [counting.counter(language) is None for language in LANGUAGES]
    monkeypatch.setattr(counting, "SHORT_LOOPS", 0)
    assert [counting.counter(language) is None for language in LANGUAGES] == expected


def test_the_graph_of_pairs_finds_each_loop_that_short_strings_do(monkeypatch):
    def decided():
        machine._machine.cache_clear()
        return [(locality(language).width, local_twins(language) is None) for language in LANGUAGES]

    expected = decided()
    monkeypatch.setattr(machine.Machine, "short_loop", lambda *_: None)
    assert decided() == expected
    for language in LANGUAGES:
        if splice := locality(language).splice:
            assert [word in language for word in splice.strings()] == [True, True, False]


def counts(word, most):
    marked = (">", *word, "<")
    return {run: min(n, most) for run, n in Counter(marked[i : i + 4] for i in range(len(marked) - 3)).items()}


@pytest.mark.parametrize(
    ("test", "view"),
    [
        (local_twins, lambda word: counts(word, 1)),
        (threshold_twins, lambda word: counts(word, 6)),
        (piecewise_twins, lambda word: factors.pieces_up_to(word, 3)),
    ],
)
def test_twins_look_alike_and_are_separated(test, view):
    for language in LANGUAGES:
        if twins := test(language):
            member, outsider = twins.member.at(13), twins.outsider.at(13)
            assert member in language and outsider not in language
            assert view(member) == view(outsider)


def test_counters_count():
    for language in LANGUAGES:
        if found := counting.counter(language):
            assert 0 < len(found.residues) < found.period
            for n in range(2 * found.period):
                assert (found.before + found.loop * n + found.after in language) == (n % found.period in found.residues)


def test_local_width_is_the_least_that_gives_the_language_back():
    for language in LANGUAGES:
        found = locality(language)
        for k in range(1, 5):
            closure = factors.allowing_factors(factors.factors_of(language, k), k, language.symbols)
            assert (closure == language) == (k >= found.width)
            if k < found.width:
                splice = found.splice.sharing(k - 1)
                assert len(splice.shared) == k - 1
                assert [word in language for word in splice.strings()] == [True, True, False]


def test_forbidden_factors_define_the_language():
    for language in LANGUAGES:
        found = tier_locality(language)
        if found.width < math.inf:
            forbidden = ["".join(factor) for factor in forbidden_factors(language, on_tier=True)]
            assert max(map(len, forbidden), default=1) == found.width
            for word in all_words(language.symbols, 4):
                marked = ">" + "".join(symbol for symbol in word if symbol in found.tier) + "<"
                assert (word in language) != any(factor in marked for factor in forbidden)


def test_tier_width_agrees_with_the_listed_class():
    listed = set(members(Family("TSL", (2,), AB)))
    for language in [*listed, *LANGUAGES]:
        if language.symbols == AB:
            assert (tier_locality(language).width <= 2) == (language in listed)


def test_piecewise_width_is_the_least_that_gives_the_language_back():
    for language in LANGUAGES:
        if missing := missing_piece(language):
            assert missing.member in language and missing.piece not in language
            assert missing.piece in factors.pieces(missing.member, len(missing.member) - 1)
            continue
        grammar = forbidden_pieces(language)
        assert factors.avoiding_pieces(RegularLanguage.from_words(grammar), language.symbols) == language
        for piece in grammar:
            assert piece == () or all(shorter in language for shorter in factors.pieces(piece, len(piece) - 1))
        assert grammar.width == max([1, *map(len, grammar)])


@pytest.mark.parametrize("ordered", [False, True])
def test_threshold_testing_does_not_list_the_semigroup(monkeypatch, ordered):
    monkeypatch.setattr("lfl.languages.subregular.threshold.MAX_ENTRIES", 2_000_000)
    counted = [RegularLanguage.from_regex(f"(.*{factor}){{4}}.*", ABC) for factor in ("aab", "bbc", "cca")]
    language = counted[0] & counted[1] & counted[2]
    if ordered:
        language &= RegularLanguage.from_regex(".*aab.*bbc.*", ABC)
    assert language.dfa.size > 400 and (threshold_twins(language) is None) != ordered


def test_the_pattern_of_states_agrees_with_the_semigroup(monkeypatch):
    monkeypatch.setattr(threshold, "swap_twins", Mock(side_effect=TooLarge))
    outcomes = Counter()
    for language in LANGUAGES:
        if tour_in_one_component(machine_of(language)) is None:
            twins = swap_twins(machine_of(language), 10**5)
            assert (twins is None) == (threshold_twins(language) is None)
            outcomes[twins is None] += 1
            if twins:
                member, outsider = twins.member.at(13), twins.outsider.at(13)
                assert member in language and outsider not in language and counts(member, 99) == counts(outsider, 99)
    assert min(outcomes[True], outcomes[False]) > 10


@pytest.mark.parametrize(("ending", "is_member"), [("(a|c)*b(a|c)*", True), ("a*ba*ca*", False)])
def test_threshold_testing_is_polynomial_where_the_semigroup_is_huge(ending, is_member):
    """Twelve layers of six states, which each symbol permutes, lead to one of two languages."""
    rng, tail = random.Random(1), RegularLanguage.from_regex(ending, ABC).dfa
    table = []
    for layer in range(1, 12):
        table += zip(*([6 * layer + each for each in rng.sample(range(6), 6)] for _ in ABC), strict=True)
    table += [[72 + (place >> letter & 1) for letter in range(3)] for place in range(6)]
    table += [[72 + target for target in row] for row in tail.rows]
    language = RegularLanguage.from_table(table, [False] * 72 + tail.finals, ABC)
    assert (threshold_twins(language) is None) == is_member
