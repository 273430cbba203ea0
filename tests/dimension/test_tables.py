from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lfl
from lfl.classes import symmetry, teaching
from lfl.classes.rankings import wins
from lfl.classes.symmetry import likely_symmetries
from lfl.kernel.checkers.dimension import searches
from lfl.kernel.checkers.dimension.searches import Shattering, check_teaching, deepest_tree, most_labelled
from lfl.kernel.checkers.dimension.table import Table
from lfl.kernel.limits import Unsettled
from tests.support import check

POINTS = range(6)
classes = st.sets(st.frozensets(st.sampled_from(POINTS)), min_size=1, max_size=30)


def traces(sets, points):
    return len({member & frozenset(points) for member in sets})


def brute_vc(sets, points):
    size = 0
    while any(traces(sets, chosen) == 2 ** (size + 1) for chosen in combinations(points, size + 1)):
        size += 1
    return size


def brute_littlestone(sets):
    splits = [([m for m in sets if x in m], [m for m in sets if x not in m]) for x in POINTS]
    return max((1 + min(map(brute_littlestone, split)) for split in splits if all(split)), default=0)


def teaches(sets, member, points):
    return all(other == member or (other ^ member) & set(points) for other in sets)


def largest_shattered(table):
    return table.splitters[list(Shattering(table.splits, likely_symmetries(table)).largest(99))].tolist()


@given(classes)
def test_vc_agrees_with_brute_force(sets):
    found = largest_shattered(Table.of_sets(sets, POINTS))
    assert traces(sets, found) == 2 ** len(found)
    assert len(found) == brute_vc(sets, POINTS)


@given(classes, st.integers(0, 7))
def test_growth_agrees_with_brute_force(sets, size):
    count, points = most_labelled(Table.of_sets(sets, POINTS).holds, size, [])
    assert len(points) <= size
    assert count == traces(sets, points) == max(traces(sets, chosen) for chosen in combinations(POINTS, min(size, 6)))


@given(classes)
def test_littlestone_agrees_with_brute_force(sets):
    depth, root = deepest_tree(Table.of_sets(sets, POINTS).holds)
    assert depth == brute_littlestone(sets)
    for label in (False, True) if depth else ():
        assert brute_littlestone([member for member in sets if (root in member) == label]) >= depth - 1


def brute_teaching(sets):
    def least(member):
        return next(n for n in range(7) if any(teaches(sets, member, chosen) for chosen in combinations(POINTS, n)))

    return max(map(least, sets))


@given(classes)
def test_teaching_agrees_with_brute_force(sets):
    holds = Table.of_sets(sets, POINTS).holds
    lessons, hardest = teaching.lessons(holds)
    check_teaching(holds, lessons, hardest)
    assert len(lessons[hardest]) == brute_teaching(sets)


@given(classes, st.integers(0, 30), st.permutations(POINTS))
def test_only_the_teaching_dimension_is_accepted(sets, hardest, order):
    """Each lesson is the first points of an order that teach the member: sound, and often too long."""
    table = Table.of_sets(sets, POINTS)
    lessons = [next(order[:n] for n in range(7) if teaches(sets, each, order[:n])) for each in table.members]
    hardest %= len(lessons)
    size = len(lessons[hardest])
    is_least = not any(
        teaches(sets, table.members[hardest], each) for n in range(size) for each in combinations(POINTS, n)
    )
    try:
        check_teaching(table.holds, lessons, hardest)
    except Unsettled:
        assert not is_least or size < max(map(len, lessons))
    else:
        assert size == brute_teaching(sets)


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (([[0, 1], [0], [1]], 0), "proved"),
        (([[0, 1], [0], [1]], 1), "unknown"),
        (([[0, 1], [0], [1]], 3), "unknown"),
        (([[0], [0], [1]], 0), "unknown"),
        (([[0], [0]], 0), "unknown"),
        (([[0, 1, 1], [0], [1]], 0), "unknown"),
        (([[0, 1, 7], [0], [1]], 0), "unknown"),
        (([[-1], [0], [1]], 0), "unknown"),
    ],
)
def test_wrong_teaching_sets_give_no_verdict(monkeypatch, found, verdict):
    def in_the_order_asked(holds):
        """The sets above are for the rows {}, {1} and {2}."""
        rows = [1 + row.argmax() if row.any() else 0 for row in holds]
        return [found[0][row] for row in rows if row < len(found[0])], [*rows, 3].index(found[1])

    monkeypatch.setattr(teaching, "lessons", in_the_order_asked)
    assert check("claim teaching({{}, {1}, {2}}) == 2", search=False).verdict == verdict


def test_the_empty_class():
    text = (
        "let C = {{1}} - {{1}}\nclaim vc(C) == -1 and littlestone(C) == -1 and teaching(C) == 0 and growth(C, 2) == 0"
    )
    assert lfl.check(text)


CUBE = list(product((False, True), repeat=4))


@given(st.lists(st.frozensets(st.sampled_from(CUBE)), min_size=1, max_size=3), st.integers(2, 4))
def test_symmetry_and_pairing_lose_no_shattered_set(seeds, moved):
    orders = [(*order, *range(moved, 4)) for order in permutations(range(moved))]
    sets = {frozenset(tuple(x[i] for i in order) for x in seed) for seed in seeds for order in orders}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(searches, "_PAIRED", range(99))
        patch.setattr(symmetry, "MIN_SPLITTERS", 0)
        assert len(largest_shattered(Table.of_sets(sets, CUBE))) == brute_vc(sets, CUBE)


@given(
    classes, st.lists(st.permutations(POINTS) | st.lists(st.sampled_from(POINTS), min_size=6, max_size=6)), st.data()
)
def test_a_guess_that_is_no_symmetry_loses_no_shattered_set(sets, images, data):
    flips = st.lists(st.booleans(), min_size=6, max_size=6)
    offered = [(image, np.array(data.draw(flips))) for image in images]
    assert len(Shattering(Table.of_sets(sets, POINTS).holds, offered).largest(6)) == brute_vc(sets, POINTS)


def test_a_false_symmetry_changes_no_verdict(monkeypatch):
    """The first point is in no shattered pair, and the guess says that all points are alike."""
    monkeypatch.setattr(symmetry, "likely_symmetries", lambda table: [([1, 2, 0], np.zeros(3, dtype=bool))])
    assert check("claim vc({{1}, {}, {2}, {3}, {2, 3}}) == 2", search=False).verdict == "proved"


def test_a_symmetry_that_changes_after_its_check_changes_no_verdict(monkeypatch):
    def changing(table):
        image = [0, 1, 2]
        yield image, np.zeros(3, dtype=bool)
        image[:] = [1, 2, 0]

    monkeypatch.setattr(symmetry, "likely_symmetries", changing)
    assert check("claim vc({{1}, {}, {2}, {3}, {2, 3}}) == 2", search=False).verdict == "unknown"


@pytest.mark.parametrize("array", ["holds", "splits", "splitters"])
def test_a_search_cannot_change_the_table(array):
    with pytest.raises(ValueError, match="read-only"):
        getattr(Table.of_sets([frozenset(), frozenset({1})], [1]), array)[0] = 0


def test_rankings_of_five_constraints():
    points, orders = list(product((-1, 0, 1), repeat=5)), list(permutations(range(5)))
    table = Table.of(points, orders, np.array([[wins(order, x) for x in points] for order in orders]))
    assert len(largest_shattered(table)) == 4
