from functools import cache
from itertools import islice, product

import pytest

from lfl.classes.enumerations import members
from lfl.classes.families import Family
from lfl.classes.inclusions import inclusion
from lfl.classes.membership import contains, least, violation
from lfl.kernel.limits import NoValue
from lfl.languages import factors
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.witnesses import Lookalikes
from lfl.languages.words import all_words
from lfl.search.conjectures.languages import Languages

AB, ABC = ("a", "b"), ("a", "b", "c")


def families(alphabet):
    plain = ["Finite", "Cofinite", "Regular", "ContextFree", "Precedence", "StarFree"]
    indexed = [(name, (k,)) for name in ("DFA", "SL", "SP", "TSL", "LT", "PT", "Co") for k in (1, 2, None)]
    indexed += [(name, (3,)) for name in ("SL", "SP", "TSL")] + [("DFA", (4,))]
    indexed += [(name, (k,)) for name in ("Reversible", "TailClosed") for k in (0, 1, 2, None)] + [("LTT", (None,))]
    indexed += [("Substitutable", sizes) for sizes in product((0, 1, None), repeat=2)]
    return [Family(name, (), alphabet) for name in plain] + [Family(*each, alphabet) for each in indexed]


@cache
def pool(alphabet):
    thin = Languages(alphabet).reordered()
    states, stride = {1: (5, 1), 2: (3, 5), 3: (3, 401)}[len(alphabet)]
    dense = islice(members(Family("DFA", (states,), alphabet)), 0, None, stride)
    sparse = [language for size in range(6 if alphabet == ABC else 7) for language in thin.layer(size)]
    short = [{()}, {("a",)}, {(), ("a",)}, {("a",), alphabet[-1:] * 2}]
    return [*dense, *sparse, *(RegularLanguage.from_words(each, alphabet).complement(alphabet) for each in short)]


@cache
def pool_by_class(alphabet):
    return {family: [each for each in pool(alphabet) if contains(family, each)] for family in families(alphabet)}


@pytest.mark.parametrize("alphabet", [("a",), AB, ABC])
def test_no_small_language_breaks_an_inclusion(alphabet):
    inside = {family: set(map(id, languages)) for family, languages in pool_by_class(alphabet).items()}
    claimed = [(small, large) for small, large in product(inside, repeat=2) if inclusion(small, large) is not None]
    assert len(claimed) > 300
    assert [(str(small), str(large)) for small, large in claimed if not inside[small] <= inside[large]] == []


def test_classes_over_different_alphabets_are_not_compared():
    assert inclusion(Family("SL", (2,), AB), Family("SL", (3,), ("b", "a"))) is not None
    assert inclusion(Family("SL", (2,), AB), Family("SL", (3,), ("a",))) is None


@pytest.mark.parametrize(("name", "profile"), [("LT", factors.factors), ("PT", factors.pieces_up_to)])
@pytest.mark.parametrize("k", [1, 2])
def test_testable_at_one_width_agrees_with_the_definition(name, profile, k):
    groups = {}
    for word in all_words(AB, 6):
        groups.setdefault(profile(word, k), []).append(word)
    family = Family(name, (k,), AB)
    for language in pool(AB):
        expected = all(len({word in language for word in group}) == 1 for group in groups.values())
        found = violation(family, language)
        assert (found is None) == expected
        if isinstance(found, Lookalikes):
            assert found.member in language and found.outsider not in language
            assert profile(found.member, k) == profile(found.outsider, k)


@pytest.mark.parametrize(("name", "pattern", "k"), [("LT", "a{30}", 31), ("PT", "a{30}", 31), ("PT", "abc", 2)])
def test_a_sparse_language_has_few_profiles(name, pattern, k):
    language = RegularLanguage.from_regex(pattern, ABC)
    for each in (language, language.complement(ABC)):
        assert least(Family(name, (None,), ABC), each, limit=5000) == k


@pytest.mark.parametrize("name", ["Precedence", "SP", "SL", "DFA"])
def test_membership_agrees_with_the_list_of_members(name):
    family = Family(name, () if name == "Precedence" else (2,), AB)
    listed = set(members(family))
    assert all(contains(family, language) == (language in listed) for language in [*listed, *pool(AB)])


def test_the_alphabet_is_that_of_the_class():
    language = RegularLanguage.from_regex("a*", ("a",))
    assert least(Family("DFA", (None,), ("a",)), language) == 1
    assert least(Family("DFA", (None,), AB), language) == 2
    with pytest.raises(NoValue):
        contains(Family("Regular", (), ("b",)), language)
