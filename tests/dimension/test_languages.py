from itertools import combinations

import pytest

from lfl.classes import features
from lfl.classes.enumerations import members
from lfl.classes.families import Family
from lfl.kernel.checkers.dimension.product import Product
from lfl.languages.factors import factors
from lfl.languages.words import all_words
from lfl.properties.dimension.explanations.strings import local_points
from tests.support import check, verdict


@pytest.mark.parametrize(
    ("alphabet", "name"),
    [("a", "SL[1]"), ("a", "SL[2]"), ("a", "SL[4]"), ("a b", "SL[1]"), ("a b", "SL[2]"), ("a b c", "SL[1]")]
    + [("a", "SP[3]"), ("a b", "SP[1]"), ("a b", "SP[2]"), ("a b", "Precedence"), ("a", "Precedence")],
)
def test_the_theorem_on_features_agrees_with_the_table(alphabet, name):
    value = check(f"alphabet {alphabet}\nshow vc({name})").text.split("\n")[0]
    for rule in ("features", "table"):
        assert verdict(f"vc({name}) == {value} by {rule}", f"alphabet {alphabet}") == "proved"


@pytest.mark.parametrize(("alphabet", "width"), [("a", 3), ("ab", 1), ("ab", 2), ("ab", 4), ("abc", 3), ("abcd", 2)])
def test_each_local_point_has_a_factor_of_its_own(alphabet, width):
    words = list(local_points(tuple(alphabet), width))
    assert len(set(words)) == len(words) == features.local_dimension(len(alphabet), width)
    assert all(features.own_features({word: factors(word, width) for word in words}).values())


@pytest.mark.parametrize("family", [Family("DFA", (2,), ("a", "b")), Family("SP", (2,), ("b", "a"))])
def test_the_product_finds_every_kind_of_string(family):
    languages = list(members(family))
    table = Product(family.alphabet, [(each.table, each.accepting) for each in languages], languages).table()
    kinds = {tuple(word in language for language in languages) for word in all_words(family.alphabet, 7)}
    assert set(map(tuple, table.holds.T.tolist())) == kinds


@pytest.mark.parametrize("name", ["SL[2]", "SP[2]", "DFA[2]"])
def test_shattering_agrees_with_listing_the_members(name):
    languages = list(members(Family(name[:-3], (2,), ("a", "b"))))
    for words in combinations(["", "b", "ab", "bab", "abab"], 3):
        shattered = len({tuple(tuple(word) in language for word in words) for language in languages}) == 8
        written = ", ".join(f'"{word}"' for word in words)
        assert verdict(f"shatters({name}, {{{written}}})", "alphabet a b") == ("proved" if shattered else "refuted")


def test_a_bound_holds_for_strings_of_every_length():
    languages = "{ /a{40}/, /a{41}/, /a{40}|a{41}/, /a/ }"
    assert verdict(f"vc({languages}) == 2", "alphabet a") == "proved"
