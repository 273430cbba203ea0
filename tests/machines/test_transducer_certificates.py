"""Each condition of the checkers for transducers has a valid case and a near miss, and no verdict trusts a search."""

import numpy as np
import pytest

from lfl.claims.blocks.transducer import read
from lfl.kernel.checkers.regular.functionality import check_delays
from lfl.kernel.limits import Unsettled
from lfl.properties import finders
from tests.machines.test_transducers import AB, DEFINITIONS
from tests.support import confirms, find


def refused(what):
    return pytest.raises(Unsettled, match=f"failed its check: .*{what}")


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
    ],
)
def test_a_wrong_search_gives_no_verdict(kind, answer, claim, monkeypatch):
    assert confirms(claim, DEFINITIONS)
    assert not confirms_with(lambda *_: answer, kind, claim, monkeypatch)


def confirms_with(search, kind, claim, monkeypatch):
    honest = finders.finder
    monkeypatch.setattr(finders, "finder", lambda name: search if name == kind else honest(name))
    return confirms(claim, DEFINITIONS)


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
    assert not confirms_with(lambda *_: delays, kind, claim, monkeypatch)


@pytest.mark.parametrize("answer", [None, 7, "ab", [[1], 2], {"a": 1}, iter([]), np.array([0.5])])
@pytest.mark.parametrize(
    ("kind", "claim"),
    [
        ("functionality", "functional(Any)"),
        ("equivalence", "equivalent(Early, restrict(Any, /(aa)*/))"),
    ],
)
def test_a_certificate_of_another_shape_gives_no_verdict(kind, claim, answer, monkeypatch):
    assert not confirms_with(lambda *_: answer, kind, claim, monkeypatch)
