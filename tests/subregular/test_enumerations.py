from itertools import chain, combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.classes.enumerations import count, least_member, members
from lfl.classes.families import Family
from lfl.kernel.checkers.subregular.listings import listing
from lfl.kernel.limits import TooLarge
from lfl.languages import factors
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import all_words

AB = ("a", "b")
words = st.lists(st.sampled_from(AB), max_size=6).map(tuple)


def subsets(items):
    items = sorted(items)
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def by_definition(name, k, alphabet):
    """Each grammar's language, cut off at a length that tells any two apart."""
    strings = list(all_words(alphabet, 6))
    tiers = list(subsets(alphabet)) if name == "TSL" else [alphabet]
    parts_of = {"SP": factors.pieces_up_to, "Precedence": factors.pieces}.get(name, factors.factors)
    found = set()
    for tier in tiers:
        parts = {word: parts_of(tuple(symbol for symbol in word if symbol in tier), k) for word in strings}
        for grammar in map(set, subsets(set().union(*parts.values()))):
            found.add(frozenset(word for word in strings if parts[word] <= grammar))
    return found


@pytest.mark.parametrize(
    ("name", "k", "alphabet"),
    [(name, k, AB) for name in ("SL", "SP", "TSL") for k in (1, 2)]
    + [("SL", 4, ("a",)), ("TSL", 3, ("a",)), ("SP", 3, ("a",)), ("SL", 2, ()), ("Precedence", 2, AB)],
)
def test_grammar_classes_list_each_language_once(name, k, alphabet):
    family = Family(name, () if name == "Precedence" else (k,), alphabet)
    listed = [frozenset(language.words(max_length=6)) for language in members(family)]
    assert len(listed) == len(set(listed)) == count(family)
    assert set(listed) == by_definition(name, k, alphabet)


@pytest.mark.parametrize(("states", "alphabet"), [(3, AB), (4, ("a",)), (2, ("a", "b", "c")), (2, ())])
def test_automata_are_listed_once_and_minimal(states, alphabet):
    rows = list(product(range(states), repeat=len(alphabet)))
    expected = {
        (language.table.tobytes(), language.accepting.tobytes())
        for table in product(rows, repeat=states)
        for finals in product([False, True], repeat=states)
        for language in [RegularLanguage.from_table(table, finals, alphabet)]
    }
    family = Family("DFA", (states,), alphabet)
    listed = [(language.table.tobytes(), language.accepting.tobytes()) for language in members(family)]
    assert sorted(listed) == sorted(expected)
    assert count(family) == len(expected)


@pytest.mark.parametrize("name", ["DFA", "SL", "SP", "TSL"])
@pytest.mark.parametrize("size", [50, 10**9])
def test_a_huge_class_is_refused_at_once(name, size):
    with pytest.raises(TooLarge):
        members(Family(name, (size,), AB))


@given(words, st.integers(0, 7))
def test_pieces_are_subsequences(word, k):
    assert factors.pieces(word, k) == set(combinations(word, k))
    assert factors.pieces_up_to(word, k) == {piece for size in range(k + 1) for piece in combinations(word, size)}


@given(st.lists(words, max_size=3), st.integers(1, 4), st.sampled_from(["SL", "SP"]))
def test_least_member_allows_just_what_was_seen(sample, k, name):
    parts_of = factors.factors if name == "SL" else factors.pieces_up_to
    seen = {part for word in sample for part in parts_of(word, k)}
    language = least_member(Family(name, (k,), AB), sample)
    assert set(language.words(max_length=7)) == {word for word in all_words(AB, 7) if parts_of(word, k) <= seen}
    if name == "SL":
        assert factors.factors_of(language, k) == seen
    else:
        assert factors.pieces_of(language, k) == {piece for piece in seen if len(piece) == k}


@pytest.mark.parametrize(
    ("name", "sizes", "symbols"),
    [
        *((name, (k,), "ab") for name in ("DFA", "SL", "SP", "TSL") for k in (1, 2)),
        *((name, (3,), symbols) for name in ("DFA", "SL", "SP", "TSL") for symbols in ("", "a")),
        ("Precedence", (), "ab"),
        ("Co", (0,), "ab"),
    ],
)
def test_the_kernel_lists_the_same_members_once_each(name, sizes, symbols):
    descriptions, build = listing(name, tuple(symbols), *sizes)
    listed = [RegularLanguage.from_kernel(build(each).minimal) for each in descriptions]
    assert len(set(listed)) == len(listed)
    assert set(listed) == set(members(Family(name, sizes, tuple(symbols))))
