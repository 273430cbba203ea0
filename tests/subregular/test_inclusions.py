from functools import cache
from itertools import islice, product

import pytest

from lfl.classes.enumerations import members
from lfl.classes.families import Family
from lfl.classes.inclusions import inclusion
from lfl.classes.membership import contains, least, violation
from lfl.languages import factors
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.witnesses import Lookalikes
from lfl.languages.words import all_words
from lfl.logic.limits import NoValue
from lfl.search.conjectures.languages import Languages

AB = ("a", "b")


def families(alphabet):
    plain = ["Finite", "Cofinite", "Regular", "ContextFree", "Precedence", "StarFree"]
    indexed = [(name, (k,)) for name in ("DFA", "SL", "SP", "TSL", "LT", "PT", "Co") for k in (1, 2, None)]
    indexed += [(name, (k,)) for name in ("Reversible", "TailClosed") for k in (0, 1, None)] + [("LTT", (None,))]
    indexed += [("Substitutable", sizes) for sizes in product((0, 1, None), repeat=2)]
    return [Family(name, (), alphabet) for name in plain] + [Family(*each, alphabet) for each in indexed]


@cache
def pool(alphabet):
    thin = Languages(alphabet).reordered()
    dense = islice(members(Family("DFA", (5 - len(alphabet),), alphabet)), 0, None, 1 + 4 * (len(alphabet) - 1))
    return [*dense, *(language for size in range(7) for language in thin.layer(size))]


@pytest.mark.parametrize("alphabet", [("a",), AB])
def test_no_small_language_breaks_an_inclusion(alphabet):
    inside = {
        family: {number for number, language in enumerate(pool(alphabet)) if contains(family, language)}
        for family in families(alphabet)
    }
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
