from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.classes import shattering
from lfl.classes.online import hardest_to_teach, littlestone
from lfl.classes.rankings import wins
from lfl.classes.shattering import largest_shattered, most_labelled
from lfl.classes.symmetry import symmetries
from lfl.classes.table import Table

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


@given(classes)
def test_vc_agrees_with_brute_force(sets):
    found = largest_shattered(Table.of_sets(sets, POINTS))
    assert traces(sets, found) == 2 ** len(found)
    assert len(found) == brute_vc(sets, POINTS)


@given(classes, st.integers(0, 7))
def test_growth_agrees_with_brute_force(sets, size):
    count, points = most_labelled(Table.of_sets(sets, POINTS), size)
    assert len(points) <= size
    assert count == traces(sets, points) == max(traces(sets, chosen) for chosen in combinations(POINTS, min(size, 6)))


@given(classes)
def test_littlestone_agrees_with_brute_force(sets):
    def realised(tree, members, depth):
        if depth == 0:
            return bool(members)
        inside = {member for member in members if tree.point in member}
        return realised(tree.inside, inside, depth - 1) and realised(tree.outside, members - inside, depth - 1)

    depth, tree = littlestone(Table.of_sets(sets, POINTS))
    assert depth == brute_littlestone(sets)
    assert realised(tree, sets, depth)


@given(classes)
def test_teaching_agrees_with_brute_force(sets):
    def least(member):
        return next(n for n in range(7) if any(teaches(sets, member, chosen) for chosen in combinations(POINTS, n)))

    table = Table.of_sets(sets, POINTS)
    member, examples = hardest_to_teach(table)
    assert teaches(sets, table.members[member], examples)
    assert len(examples) == least(table.members[member]) == max(map(least, sets))


def test_the_empty_class():
    table = Table.of_sets([], POINTS)
    assert (largest_shattered(table), hardest_to_teach(table)) == (None, None)
    assert (littlestone(table)[0], most_labelled(table, 2)[0]) == (-1, 0)


CUBE = list(product((False, True), repeat=4))


@given(st.lists(st.frozensets(st.sampled_from(CUBE)), min_size=1, max_size=3), st.integers(2, 4))
def test_symmetry_and_pairing_lose_no_shattered_set(seeds, moved):
    orders = [(*order, *range(moved, 4)) for order in permutations(range(moved))]
    sets = {frozenset(tuple(x[i] for i in order) for x in seed) for seed in seeds for order in orders}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shattering, "MIN_PAIRED", 0)
        assert len(largest_shattered(Table.of_sets(sets, CUBE))) == brute_vc(sets, CUBE)


def test_a_guess_that_is_no_symmetry_is_dropped():
    square = [(1, 2), (2, 1), (1, 1), (2, 2)]
    assert symmetries(Table.of_sets([frozenset({(1, 2)}), frozenset({(1, 1)})], square)) == []
    assert symmetries(Table.of_sets([frozenset({(1, 2)}), frozenset({(2, 1)}), frozenset()], square)) == [[1, 0]]


def test_rankings_of_five_constraints():
    points, orders = list(product((-1, 0, 1), repeat=5)), list(permutations(range(5)))
    table = Table.of(points, orders, np.array([[wins(order, x) for x in points] for order in orders]))
    assert len(largest_shattered(table)) == 4
