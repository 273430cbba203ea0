import math
from itertools import chain, permutations, product

import pytest

from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import canonical
from lfl.search.conjectures.bounded import Problem, Search
from lfl.search.conjectures.finite_classes import FiniteClasses
from lfl.search.conjectures.guessing import by_hypothesis
from lfl.search.conjectures.languages import FiniteLanguages, Languages
from lfl.search.conjectures.ordered import Listing, Variable
from lfl.search.conjectures.spaces import Collections, Listed, Numbers, Strings, TextsOver, Tuples

AB = ("a", "b")


def up_to(space, size):
    return list(chain.from_iterable(space.layer(each) for each in range(space.smallest, size + 1)))


def free(space):
    return Variable(space, lambda value: True)


@pytest.mark.parametrize(
    ("space", "size", "number"),
    [
        (Strings(AB), 3, 15),
        (Numbers(signed=True, fractions=True), 3, 15),
        (Listed(list(range(6))), 3, 6),
        (Tuples([Strings(AB), Numbers()]), 2, 11),
        (Collections(Numbers(), "numbers"), 6, 14),
        (TextsOver(Numbers()), 3, 21),
        (FiniteLanguages(AB), 3, 10),
        (Languages(AB), 2, 26),
        (FiniteClasses(), 3, 256),
    ],
)
def test_layers_hold_each_value_once(space, size, number):
    values = up_to(space, size)
    assert len(values) == len(set(values)) == number


def test_the_order_by_arcs_lists_the_same_languages_in_minimal_form():
    def size(language):
        return canonical(language).size + len(canonical(language).arcs)

    thin = up_to(Languages(AB).reordered(), 5)
    assert len(thin) == len(set(thin))
    assert set(thin) >= {language for language in up_to(Languages(AB), 3) if size(language) <= 5}
    for language in thin:
        assert size(language) <= 5
        assert RegularLanguage.from_table(language.table, language.accepting, AB).dfa.rows == language.dfa.rows


@pytest.mark.parametrize("alphabet", [("a", "b", "c"), ("a", "b", "c", "d")])
def test_each_language_has_a_representative(alphabet):
    space = Languages(alphabet)
    languages = up_to(space, 2)
    kept = [language for language in languages if space.is_representative(language)]
    renamings = [dict(zip(alphabet, zip(names), strict=True)) for names in permutations(alphabet)]
    assert {language.image(names) for language in kept for names in renamings} == set(languages)
    assert len(kept) < len(languages) / 2


def test_finite_classes_are_listed_up_to_renaming():
    space = FiniteClasses()
    assert sum(map(space.is_representative, up_to(space, 3))) < 100
    kept = filter(space.is_representative, up_to(space, 3))
    renamed = {
        frozenset(frozenset(names[point - 1] for point in member) for member in each)
        for each in kept
        for names in permutations((1, 2, 3))
    }
    assert len(renamed) == 256


def test_what_is_reported_as_exhausted_was_listed():
    spaces = [Strings(AB), Numbers(), Strings(("a",))]
    listing, seen = Listing([free(space) for space in spaces], False, math.inf), set()
    for _ in range(12):
        seen |= {next(listing.steps) for _ in range(100)}
        assert seen >= set(product(*map(up_to, spaces, listing.exhausted())))
    assert min(listing.exhausted()) >= 2


def test_a_guess_is_shrunk_to_the_least_witness():
    problem = Problem([free(Strings(AB))], lambda values: values[0].count("b") >= 12)
    assert Search(problem).run() == (("b",) * 12,)


def test_a_bound_stops_the_search():
    search = Search(Problem([free(Strings(AB))], lambda values: len(values[0]) > 3), bound=3)
    assert (search.run(), search.exhausted, search.tried) == (None, (3,), 15)


def test_hypothesis_is_repeatable_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = [free(Strings(AB))] * 2
    found = [by_hypothesis(variables, lambda pair: len(pair[0] + pair[1]) > 6, 50, 1) for _ in range(2)]
    assert found[0] == found[1] and len(found[0][0] + found[0][1]) > 6
    assert list(tmp_path.iterdir()) == []
