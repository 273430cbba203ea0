"""Each condition of the checkers for transducers has a valid case and a near miss, and no verdict trusts a search."""

import random

import numpy as np
import pytest

from lfl.claims.blocks.transducer import read
from lfl.kernel.checkers.composition import check_breadth_first, check_ranks, compose
from lfl.kernel.checkers.functionality import check_delays
from lfl.languages.transducer import Arcs
from lfl.logic.limits import Unsettled
from lfl.properties import finders
from tests.machines.test_transducers import AB, DEFINITIONS, drawn
from tests.support import find, verdict


def refused(what):
    return pytest.raises(Unsettled, match=f"failed its check: .*{what}")


def edges(*ends):
    sources, targets = np.array(ends).T
    return Arcs(sources, 0 * sources, 0 * sources, targets)


# Both ways to state 3 write b on aa, one of them late. State 4 leads to no stop.
LATE = read("start 0; final 3; 0 -a:b-> 1; 0 -a:eps-> 2; 1 -a:eps-> 3; 2 -a:b-> 3; 3 -b-> 4", 0, AB)
START, EARLIER, LATER, STOP, LOST = (LATE.states.index(name) for name in "01234")
NONE = ((), ())
DELAYS = {(state, state): NONE for state in (START, EARLIER, LATER, STOP)} | {
    (EARLIER, LATER): (("b",), ()),
    (LATER, EARLIER): ((), ("b",)),
    (LOST, LOST): None,
}


def test_valid_delays():
    check_delays(LATE, DELAYS)
    assert find("functionality", LATE, AB) == DELAYS


@pytest.mark.parametrize(
    ("pair", "delay", "what"),
    [
        ((START, START), "missing", "start"),
        ((START, START), (("b",), ()), "start"),
        ((START, START), None, "next delay"),
        ((LOST, LOST), "missing", "closed"),
        ((EARLIER, LATER), "missing", "closed"),
        ((EARLIER, LATER), (("a",), ()), "next delay"),
        ((EARLIER, LATER), ((), ("b",)), "next delay"),
        ((EARLIER, LATER), None, "next delay"),
        ((STOP, STOP), None, "stop"),
    ],
)
def test_near_misses_of_delays(pair, delay, what):
    with refused(what):
        check_delays(LATE, {key: value for key, value in (DELAYS | {pair: delay}).items() if value != "missing"})


def test_no_delay_is_left_at_a_stop():
    delays = {(0, 0): NONE, (1, 1): NONE, (2, 2): NONE, (1, 2): (("b",), ()), (2, 1): ((), ("b",))}
    check_delays(read("start 0; 0 -a:b-> 1; 0 -a:eps-> 2; final 1", 0, AB), delays)
    with refused("stop"):
        check_delays(read("start 0; 0 -a:b-> 1; 0 -a:eps-> 2; final 1 2", 0, AB), delays)


def test_a_valid_breadth_first_order():
    check_breadth_first([5], np.array([5, 7, 6]), edges((0, 7), (0, 6), (2, 5)), np.array([1, 2, 0]))


@pytest.mark.parametrize(
    ("pairs", "arcs", "places", "what"),
    [
        ([7, 5], [(1, 7)], [0], "starts first"),
        ([5, 7, 7], [(0, 7), (0, 7)], [1, 2], "distinct"),
        ([5, 7], [(0, 7), (1, 7)], [1, -1], "places"),
        ([5, 7], [(0, 7), (1, 6)], [1, 2], "places"),
        ([5, 7], [(0, 7), (1, 6)], [1, 1], "target"),
        ([5, 7], [(0, 7), (1, 7)], [1], "target"),
        ([5, 7, 6], [(0, 7)], [1], "reached"),
        ([5, 7], [(1, 7)], [1], "reached"),
        ([5, 6, 7], [(0, 7), (0, 6)], [2, 1], "order"),
    ],
)
def test_near_misses_of_a_breadth_first_order(pairs, arcs, places, what):
    with refused(what):
        check_breadth_first([5], np.array(pairs), edges(*arcs), np.array(places))


GRAPH = edges((0, 1), (1, 2), (0, 3), (3, 3))


def test_valid_ranks():
    check_ranks(4, GRAPH, np.array([2]), np.array([5, 1, 0, -1]))


@pytest.mark.parametrize(
    ("ranks", "what"),
    [
        ([5, 1, 0], "has a rank"),
        ([-1, -1, -1, -1], "has a rank"),
        ([-1, 1, 0, -1], "without a rank"),
        ([1, 1, 0, -1], "fall"),
        ([5, 1, 0, 0], "fall"),
    ],
)
def test_near_misses_of_ranks(ranks, what):
    with refused(what):
        check_ranks(4, GRAPH, np.array([2]), np.array(ranks))


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_certificate_never_changes_a_composition(seed):
    chance = random.Random(seed)
    first, second = drawn(3, chance), drawn(3, chance)
    expected = compose(find, first, second)

    def damaged(numbers):
        numbers, place = numbers.tolist(), chance.randrange(len(numbers) + 1)
        numbers[place : place + chance.randrange(2)] = chance.choices(range(-2, 11), k=chance.randrange(2))
        return np.array(numbers, np.int64)

    def careless(kind, *objects):
        found = find(kind, *objects)
        return damaged(found) if kind == "ranks" else tuple(map(damaged, found))

    refusals = 0
    for _ in range(30):
        try:
            assert compose(careless, first, second) == expected
        except Unsettled:
            refusals += 1
    assert refusals


@pytest.mark.parametrize(
    ("kind", "answer", "claim"),
    [
        ("functionality", ("a", "b"), "functional(Guessing)"),
        ("functionality", {}, "functional(Any)"),
        ("functionality", None, "functional(Any)"),
        ("functionality", {(0, 0): NONE}, "functional(Any)"),
        ("equivalence", ("a", "a"), "equivalent(Early, Late)"),
        ("equivalence", None, "equivalent(Early, restrict(Any, /(aa)*/))"),
        ("equivalence", None, "equivalent(restrict(Early, /aa/), restrict(Any, /aa/))"),
        ("equivalence", {}, "equivalent(Early, restrict(Any, /(aa)*/))"),
        ("product", (np.arange(0), np.arange(0)), "states(compose(Early, Any)) == 0"),
        ("product", (np.array([0]), np.array([0])), 'compose(Early, inverse(Early))("aa") == "aa"'),
        ("product", (np.array([0, 99]), np.array([0])), "states(compose(Early, Any)) == 2"),
        ("ranks", np.array([-1]), "states(compose(Any, Any)) == 0"),
    ],
)
def test_a_wrong_search_gives_no_verdict(kind, answer, claim, monkeypatch):
    assert verdict(claim, DEFINITIONS) in ("proved", "refuted")
    honest = finders.finder
    monkeypatch.setattr(finders, "finder", lambda name: (lambda *_: answer) if name == kind else honest(name))
    assert verdict(claim, DEFINITIONS) == "unknown"


def verdict_with(search, kind, claim, monkeypatch):
    honest = finders.finder
    monkeypatch.setattr(finders, "finder", lambda name: search if name == kind else honest(name))
    return verdict(claim, DEFINITIONS)


class ClaimsEveryPair(dict):
    def __contains__(self, pair):
        return True

    def __missing__(self, pair):
        return None


@pytest.mark.parametrize(
    ("kind", "claim"),
    [("functionality", "functional(Any)"), ("equivalence", "equivalent(Early, restrict(Any, /(aa)*/))")],
)
def test_delays_are_read_as_a_plain_dictionary(kind, claim, monkeypatch):
    delays = ClaimsEveryPair({(0, 0): NONE} if kind == "equivalence" else {})
    monkeypatch.setattr(ClaimsEveryPair, "__len__", lambda _: 1)
    assert verdict_with(lambda *_: delays, kind, claim, monkeypatch) == "unknown"


@pytest.mark.parametrize("answer", [None, 7, "ab", [[1], 2], {"a": 1}, iter([]), np.array([0.5])])
@pytest.mark.parametrize(
    ("kind", "claim"),
    [
        ("functionality", "functional(Any)"),
        ("equivalence", "equivalent(Early, restrict(Any, /(aa)*/))"),
        ("product", "states(compose(Early, Any)) == 2"),
        ("ranks", "states(compose(Early, Any)) == 2"),
    ],
)
def test_a_certificate_of_another_shape_gives_no_verdict(kind, claim, answer, monkeypatch):
    assert verdict_with(lambda *_: answer, kind, claim, monkeypatch) == "unknown"


def test_a_search_that_uses_the_starts_as_its_queue_adds_no_start(monkeypatch):
    honest = finders.finder("product")

    def search(starts, *rest):
        pairs, places = honest(starts, *rest)
        starts[:] = pairs.tolist()
        return pairs, places

    claim = '"a" in inputs(compose(Early, inverse(Late)))'
    assert verdict_with(search, "product", claim, monkeypatch) == "refuted"


def test_a_search_that_overwrites_the_arcs_changes_no_composition(monkeypatch):
    def search(goals, sources, targets, size):
        targets[:] = goals[0]
        return np.where(np.arange(size) == goals[0], 0, 1)

    claim = '"a" in inputs(compose(Early, inverse(Late)))'
    assert verdict_with(search, "ranks", claim, monkeypatch) in ("refuted", "unknown")


def test_a_search_that_reuses_its_arrays_changes_no_composition():
    given = []

    def remembering(kind, *objects):
        found = find(kind, *objects)
        given.extend(found if kind == "product" else [found])
        return found

    swap = read("start 0; final 0; 0 -a:b-> 1; 1 -b:a-> 0", 0, AB)
    copy = read("start 0; final 0; 0 -a, b-> 0", 0, AB)
    composition = compose(remembering, swap, copy)
    for each in given:
        each[:] = 0
    assert composition == compose(find, swap, copy)
