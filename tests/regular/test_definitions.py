"""Reversibility, substitutability and the shape of automata, against their definitions."""

import math
import random
from collections import defaultdict
from itertools import permutations

import pytest

from lfl.claims.blocks.automaton import read
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.kernel.data.regular.structure import isomorphism, nondeterminism, prefix_tree, redundancy
from lfl.languages.describe import regex_text, short_regex
from lfl.languages.minimise import minimise
from lfl.languages.regular import RegularLanguage
from lfl.languages.reversibility import backward_ambiguity, is_reversible, least_reversible, tail_violation
from lfl.languages.structure import canonical
from lfl.languages.subsets import determinise, project
from lfl.languages.substitutability import is_substitutable, substitution_violation
from lfl.languages.words import all_words, shortlex_key

AB = ("a", "b")


def random_language(seed, alphabet=AB):
    rng = random.Random(seed)
    if seed % 3 == 0:
        return RegularLanguage.from_words(rng.sample(list(all_words(alphabet, 3)), rng.randint(1, 4)), alphabet)
    size = rng.randint(2, 4)
    rows = [[min(rng.randrange(size + 2), size) for _ in alphabet] for _ in range(size)] + [[size] * len(alphabet)]
    return RegularLanguage.from_table(rows, [rng.random() < 0.5 for _ in range(size)] + [False], alphabet)


def language(text):
    return RegularLanguage.from_regex(text, AB)


def forced(found, splits):
    """The strings that three short members force, when parts in one group that share a context share them all."""
    contexts = defaultdict(lambda: defaultdict(set))
    for word in found.words(AB, 6):
        for group, part, context in splits(word):
            contexts[group][part].add(context)
    return {
        (*left, *other, *right)
        for parts in contexts.values()
        for (_, known), (other, own) in permutations(parts.items(), 2)
        if known & own
        for left, right in known - own
    }


def check(found, violation, strings):
    missing = [word for word in strings if word not in found]
    if violation is None:
        assert not missing
    else:
        assert all(member.word() in found for member in violation.members)
        assert violation.missing.word() not in found
    return min(missing, key=shortlex_key(AB), default=None)


def is_least(violation, least):
    """Brute force sees only short members, so longer ones may force a smaller string."""
    missing = violation.missing.word()
    if all(len(member.word()) <= 6 for member in violation.members):
        return missing == least
    return least is None or shortlex_key(AB)(missing) <= shortlex_key(AB)(least)


@pytest.mark.parametrize("seed", range(90))
def test_reversibility(seed):
    found = random_language(seed)
    for k in range(3):

        def splits(word, k=k):
            return [(word[cut - k : cut], word[:cut], ((), word[cut:])) for cut in range(k, len(word) + 1)]

        violation = tail_violation(found, k)
        least = check(found, violation, forced(found, splits))
        assert (violation is None) == is_reversible(found, k) == (least_reversible(found) <= k)
        assert (violation is None) == (backward_ambiguity(canonical(found), k) is None)
        if violation:
            assert len(violation.v.word()) == k
            assert is_least(violation, least)


@pytest.mark.parametrize("seed", range(60))
def test_groups_of_states_agree_with_pairs(seed, monkeypatch):
    found = random_language(seed).concat(random_language(seed + 500))
    least = least_reversible(found)
    monkeypatch.setattr("lfl.languages.reversibility._PAIRWISE_UP_TO", 0)
    assert least_reversible(found) == least
    for k in (1, 2, 5, math.inf):
        violation = tail_violation(found, k)
        assert (violation is None) == is_reversible(found, k) == (least <= k and least < math.inf)
        check(found, violation, [])


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize(("left", "right"), [(0, 0), (1, 0), (0, 1), (1, 2)])
def test_substitutability(seed, left, right):
    def splits(word):
        for begin in range(len(word)):
            for end in range(begin + max(1, left + right), len(word) + 1):
                part = word[begin:end]
                yield (part[:left], part[len(part) - right :]), part, (word[:begin], word[end:])

    found = random_language(seed)
    violation = substitution_violation(found, left, right)
    least = check(found, violation, forced(found, splits))
    assert (violation is None) == is_substitutable(found, left, right)
    if violation:
        first, second = violation.first.word(), violation.second.word()
        assert min(len(first), len(second)) >= max(1, left + right)
        assert first[:left] == second[:left] and first[::-1][:right] == second[::-1][:right]
        assert is_least(violation, least)


@pytest.mark.parametrize("k", [25, 101, math.inf])
def test_long_leaders_are_pumped(k):
    found = language("a(ab)*b|b(abab)*b")
    for violation in (
        tail_violation(found, k),
        substitution_violation(found, k, 1),
        substitution_violation(found, 0, k),
    ):
        for n in (0, 3):
            assert all(member.word(n) in found for member in violation.members)
            assert violation.missing.word(n) not in found
    assert k == math.inf or len(tail_violation(found, k).v.word()) == k


def test_large_parameters():
    assert least_reversible(language("b{300}b*")) == 300
    assert least_reversible(language("ab*a|b(bb)*a")) == math.inf
    assert tail_violation(language("ab*a|b(bb)*a"), 10**400)
    assert substitution_violation(language("a{1,9}"), 10**400, 10**400) is None
    assert is_substitutable(language("(a{30})+")) and is_substitutable(language("(ab){200}"))


@pytest.mark.parametrize("seed", range(120))
def test_short_regexes_denote_the_language(seed):
    found = random_language(seed).union(random_language(seed + 1000))
    assert RegularLanguage.from_regex(short_regex(found, AB, 5000), AB) == found


@pytest.mark.parametrize(
    "text", ["a*b*", "ab+", "(ab)*", ".*a..", "a{1,40}", "b{0,900}", "∅", "eps", ".*", "(aa)+", "a?b"]
)
def test_familiar_regexes_come_back(text):
    assert regex_text(language(text)) == f"/{text}/"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("start 0 1", "starts"),
        ("start 0; 0 -eps-> 1", "empty arc"),
        ("start 0; 0 -a-> 0; 0 -a-> 1", "fork"),
        ("start 0; final 0 1", "unreachable"),
        ("start 0; final 0; 0 -a-> 1; 0 -b-> 2", "equivalent"),
        ("start 0; final 0; 0 -a-> 0; 0 -a-> 0", None),
        ("start 0; final 0; 0 -a-> 0; 0 -b-> 1; 1 -a,b-> 1", None),
    ],
)
def test_flaws(text, kind):
    flaw = redundancy(read(text, 0, AB))
    assert (flaw and flaw.kind) == kind
    assert (nondeterminism(read(text, 0, AB)) is None) == (kind in (None, "unreachable", "equivalent"))


@pytest.mark.parametrize("seed", range(60))
def test_isomorphism_agrees_with_trying_every_renaming(seed):
    rng = random.Random(seed)

    def renamed(automaton, new):
        arcs = sorted({Arc(new[source], symbol, new[target]) for source, symbol, target, _ in automaton.arcs})
        return Automaton(AB, "012", [new[q] for q in automaton.starts], [new[q] for q in automaton.finals], arcs)

    arcs = [Arc(q, symbol, rng.randrange(3)) for q in range(3) for symbol in (AB if seed % 2 else "aa")]
    first = Automaton(AB, "012", [0], [rng.randrange(3)], arcs)
    arcs[0] = arcs[0]._replace(target=rng.randrange(3))
    second = renamed(Automaton(AB, "012", [0], first.finals, arcs), rng.sample(range(3), 3))
    renaming = isomorphism(first, second)
    assert (renaming is not None) == any(renamed(first, new) == second for new in permutations(range(3)))
    assert renaming is None or renamed(first, renaming) == second


@pytest.mark.parametrize("seed", range(20))
def test_canonical_automata_and_prefix_trees(seed):
    found = random_language(seed)
    assert RegularLanguage.from_automaton(canonical(found)) == found
    assert redundancy(canonical(found)) is None
    words = list(found.words(AB, 3))
    assert prefix_tree(words).size == len({word[:cut] for word in words for cut in range(len(word) + 1)})
    assert list(RegularLanguage.from_automaton(prefix_tree(words, AB)).words()) == words


@pytest.mark.parametrize("seed", range(20))
def test_projection_agrees_with_the_subset_construction(seed):
    dfa = random_language(seed, ("a", "b", "c", "d")).dfa
    arcs = [(state, letter % 2, target) for state, row in enumerate(dfa.rows) for letter, target in enumerate(row)]
    expected = minimise(determinise(2, [0], [state for state, final in enumerate(dfa.finals) if final], arcs))
    projected = minimise(project(dfa, [[0, 2], [1, 3]]))
    assert (projected.rows, projected.finals) == (expected.rows, expected.finals)
