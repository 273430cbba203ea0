"""The checkers of membership: true certificates pass, forged ones never mislead, and broken algorithms give unknown."""

import math
import random
from collections import Counter
from contextlib import suppress
from functools import cache, partial

import numpy as np
import pytest

from lfl.claims.meaning.formulas import meaning, statement
from lfl.classes import membership
from lfl.classes.families import Family
from lfl.cli.commands.classify import classify
from lfl.evaluator.certificates import certificate as copied
from lfl.kernel.checkers.subregular import profiles
from lfl.kernel.checkers.subregular.graphs import reachability
from lfl.kernel.checkers.subregular.leaders import ShortEndings, ShortLeaders
from lfl.kernel.checkers.subregular.membership import Narrower, is_member
from lfl.kernel.checkers.subregular.monoids import FixedSets, Levels, NoCounter
from lfl.kernel.checkers.subregular.pairs import ENDLESS, LinkedPairs, Pasts
from lfl.kernel.checkers.subregular.refutations import (
    BrokenIdentity,
    Pump,
    SameProfile,
    SuffixSwap,
    UnsharedContext,
    UnsharedTail,
)
from lfl.kernel.data.graphs import closure
from lfl.kernel.hol.evaluation import Evaluation, forget
from lfl.kernel.limits import TooLarge, Unsettled
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular import counting, machine, piecewise, testable
from lfl.languages.subregular.machine import machine_of
from lfl.properties.families import certificates, leaders
from lfl.properties.finders import CERTIFICATES
from tests.subregular.test_decisions import AB, ABC, LANGUAGES
from tests.support import read, verdict

CLASSES = [
    *((name, (k,)) for name in ("SL", "TSL", "SP") for k in (1, 2, 3, None)),
    *((name, (k,)) for name in ("LT", "PT", "LTT") for k in (1, 2, None)),
    *(("Reversible", (k,)) for k in (0, 1, 2, 30, None)),
    *(("Substitutable", sizes) for sizes in [(0, 0), (0, 1), (1, 0), (2, 1), (None, 0), (0, None), (30, None)]),
    ("StarFree", ()),
    ("Precedence", ()),
]
SAMPLE = LANGUAGES[::3]


def regex(text, alphabet=AB):
    return RegularLanguage.from_regex(text, alphabet)


def levels_of(*numbers):
    return Levels(np.array(numbers, np.int32))


def answer(name, sizes, language, certificate):
    """None if the certificate is not accepted."""
    with suppress(Unsettled):
        return is_member(partial(copied, lambda *_: certificate), name, indices(sizes), language.for_kernel())


def indices(sizes):
    return tuple(math.inf if size is None else size for size in sizes)


def found(name, sizes, language):
    return certificates.of_membership(name, indices(sizes), language.for_kernel())


@cache
def truth(name, sizes, place):
    with suppress(Unsettled):
        return membership.contains(Family(name, sizes, SAMPLE[place].symbols), SAMPLE[place])


def test_each_answer_of_the_fast_algorithms_has_a_certificate():
    kinds = Counter()
    for place, language in enumerate(SAMPLE):
        for name, sizes in CLASSES:
            if truth(name, sizes, place) is not None:
                certificate = found(name, sizes, language)
                assert answer(name, sizes, language, certificate) == truth(name, sizes, place), (name, sizes, language)
                kinds[type(certificate)] += 1
    assert len(kinds) == 14


def test_the_profiles_agree_with_the_fast_comparison():
    for place, language in enumerate(SAMPLE):
        for name in ("LT", "PT"):
            for k in (1, 2):
                assert profiles.is_testable(language.for_kernel(), k, name == "LT") == truth(name, (k,), place)


def test_a_certificate_for_another_class_or_language_never_misleads():
    rng, accepted = random.Random(1), 0
    for place, language in enumerate(SAMPLE):
        alike = [each for each in SAMPLE if each.table.shape == language.table.shape]
        for name, sizes in CLASSES:
            others = [each for each in CLASSES if each[0] == name]
            for offered in (found(*other, each) for other, each in _sources(rng, others, language, alike)):
                got = answer(name, sizes, language, offered)
                assert got in (None, truth(name, sizes, place)) or truth(name, sizes, place) is None
                accepted += got is not None
    assert accepted > 1000


def _sources(rng, classes, language, alike):
    usable = [each for each in classes if each[0] != "LTT" or each[1] == (None,)]
    return [
        (rng.choice(usable), language),
        (rng.choice(usable), rng.choice(alike)),
        (rng.choice(CLASSES[:18]), language),
    ]


@pytest.mark.parametrize("name", ["LT", "PT", "StarFree", "LTT"])
def test_a_proof_that_is_built_for_a_language_outside_the_class_is_refused(name):
    """Such a proof has true bounds and closed sets, so only the class's own condition can refuse it."""
    sizes, refused = (() if name == "StarFree" else (None,)), 0
    for language in LANGUAGES:
        automaton, family = machine_of(language), Family(name, sizes, language.symbols)
        levels, pasts = certificates._levels(automaton), certificates._pasts(testable.inner_pairs(automaton))
        if name == "LTT" and not membership.contains(Family("StarFree", (), language.symbols), language):
            continue
        match name:
            case "LT":
                offers = [LinkedPairs(pasts, testable.followed_pairs(automaton)[1])]
                offers.append(LinkedPairs(pasts, (pasts.lengths == ENDLESS) & automaton.reaches))
            case "PT":
                offers = [levels]
            case "StarFree":
                offers = [NoCounter(levels, counting.ranked_images(automaton)), NoCounter(levels, pasts)]
            case _:
                parts = certificates._no_counter(automaton), *certificates.fixed_sets(automaton)
                offers = [FixedSets(*parts, False), FixedSets(*parts, True)]
        answers = [answer(name, sizes, language, each) for each in offers]
        if membership.contains(family, language):
            assert all(answers) if name == "LTT" else answers[0]
        else:
            assert answers == [None] * len(offers), language
            refused += 1
    assert refused > 20


def test_random_strings_refute_only_what_is_false():
    rng, refuted = random.Random(2), Counter()
    for place, language in enumerate(SAMPLE):

        def word(symbols=language.symbols):
            return tuple(rng.choices(symbols, k=rng.choice([0, 0, 1, 1, 2])))

        for _ in range(15):
            v, u = (Pump(word(), word() * (rng.random() < 0.3), word()) for _ in range(2))
            offers = {
                ("SL", "TSL"): SuffixSwap(word(), word(), v, word(), word()),
                ("Reversible",): UnsharedTail(word(), word(), v, word(), word()),
                ("Substitutable",): UnsharedContext(word(), word(), v, word(), word(), u, word(), word()),
                ("LT", "PT"): SameProfile(word() + word(), word() + word()),
                ("LT", "PT", "LTT", "StarFree"): BrokenIdentity({variable: word() for variable in "efxyz"}),
            }
            for names, offer in offers.items():
                for name, sizes in CLASSES:
                    if name in names and answer(name, sizes, language, offer) is False:
                        assert not truth(name, sizes, place), (name, sizes, language, offer)
                        refuted[type(offer)] += 1
    assert len(refuted) == 5


A, B, E = ("a",), ("b",), ()
SWAP = SuffixSwap(A, B, Pump(A), A, B)  # for aaa|bab
ENDLESS_SWAP = SuffixSwap(A, B, Pump(E, A), A, B)  # for aa*a|ba*b, once one a has been read
TAIL = UnsharedTail(A, B, Pump(A), E, B)  # for aa|ba|aab
CONTEXT = UnsharedContext(E, B, Pump(A), E, A, Pump(B), E, E)  # for ab|aab|bab


@pytest.mark.parametrize(
    ("name", "sizes", "language", "certificate", "expected"),
    [
        ("SL", (2,), "aaa|bab", SWAP, False),
        ("SL", (3,), "aaa|bab", SWAP, None),
        ("SL", (None,), "aaa|bab", SWAP, None),
        ("SL", (2,), "bab", SWAP, None),
        ("SL", (2,), "aaa", SWAP, None),
        ("SL", (2,), "aaa|bab|aab", SWAP, None),
        ("SL", (2,), "aaa|bab", SWAP._replace(v=Pump(("c",))), None),
        ("SL", (2,), "aaa|bab", SWAP._replace(v=Pump(E, E, ("c",))), None),
        ("SL", (None,), "a+b|ba*", SuffixSwap(A, B, Pump(E, A), B, E), False),
        ("SL", (None,), "aa|bb", ENDLESS_SWAP, None),  # The loop does not return.
        ("TSL", (2,), "aaa|bab", SWAP, False),
        ("SL", (2,), "a*ba*", SuffixSwap(E, B, Pump(A), B, E), False),
        ("TSL", (2,), "a*ba*", SuffixSwap(E, B, Pump(A), B, E), None),  # a is off the tier.
        ("Reversible", (1,), "aa|ba|aab", TAIL, False),
        ("Reversible", (2,), "aa|ba|aab", TAIL, None),
        ("Reversible", (1,), "ba|aab", TAIL, None),
        ("Reversible", (1,), "aa|aab", TAIL, None),
        ("Reversible", (1,), "aa|ba", TAIL, None),
        ("Reversible", (1,), "aa|ba|aab|bab", TAIL, None),
        ("Substitutable", (1, 1), "ab|aab|bab", CONTEXT, False),
        ("Substitutable", (2, 1), "ab|aab|bab", CONTEXT, None),
        ("Substitutable", (1, 2), "ab|aab|bab", CONTEXT, None),
        ("Substitutable", (1, 1), "aab|bab", CONTEXT, None),
        ("Substitutable", (1, 1), "ab|bab", CONTEXT, None),
        ("Substitutable", (1, 1), "ab|aab", CONTEXT, None),
        ("Substitutable", (1, 1), "ab|aab|bab|baab", CONTEXT, None),
        ("Substitutable", (0, 0), "a?|b", UnsharedContext(E, B, Pump(E), E, A, Pump(E), E, E), None),  # y is empty.
        ("LT", (2,), "aa", SameProfile(A * 2, A * 3), False),
        ("LT", (3,), "aa", SameProfile(A * 2, A * 3), None),
        ("LT", (None,), "aa", SameProfile(A * 2, A * 3), None),
        ("LT", (2,), "aa+", SameProfile(A * 2, A * 3), None),
        ("LT", (2,), "a", SameProfile(A * 2, A * 3), None),
        ("LT", (2,), "aba", SameProfile(A + B + A, B + A + B), None),  # The ends differ.
        ("PT", (2,), "aa", SameProfile(A * 2, A * 3), False),
        ("PT", (3,), "aa", SameProfile(A * 2, A * 3), None),
        ("PT", (2,), "a", SameProfile(A, B), None),  # The shorter pieces differ.
        ("StarFree", (), "(aa)*", BrokenIdentity({"e": A, "f": A}), False),
        ("StarFree", (), "(aa)*", BrokenIdentity({"e": B, "f": B}), None),
        ("StarFree", (), "(aa)*", BrokenIdentity({"e": ("c",), "f": A}), None),
        ("LT", (None,), "a*ba*", BrokenIdentity({"e": A, "f": A, "x": B}), False),
        ("LT", (None,), "b", BrokenIdentity({"f": A, "x": B}), None),  # e is empty.
        ("LTT", (None,), "(a|b)*ab", BrokenIdentity({"e": A, "x": B, "z": A}), None),  # f is empty.
        ("LTT", (None,), "a*ba*", BrokenIdentity({"e": A, "f": A, "x": B}), None),
        ("LT", (2,), "a*ba*|b", Narrower(2, False, True, None), None),
        ("LT", (None,), "ab", None, True),
        ("PT", (None,), "...+", None, True),
        ("LT", (2,), "aaa", None, None),
        ("PT", (1,), ".*a.*", Narrower(1, True, True, None), True),
        ("PT", (1,), ".*a.*", Narrower(1, False, True, None), None),
        ("SL", (1,), ".*a.*", Narrower(1, True, True, None), None),  # SL is not closed under complement.
        ("LT", (2,), "a*b*a*", Narrower(2, False, True, None), None),
        ("PT", (2,), "a?", Narrower(2, False, True, None), True),
        ("PT", (1,), "a?", Narrower(2, False, True, None), None),
        ("PT", (2,), "a?", Narrower(1, False, False, None), None),
        ("PT", (2,), "a?", Narrower(1.5, False, True, None), None),
        ("PT", (2,), "a*", Narrower(0, False, False, None), None),
        ("LT", (None,), "a*ba*", None, None),
    ],
)
def test_near_misses(name, sizes, language, certificate, expected):
    assert answer(name, sizes, regex(language), certificate) is expected


class AlwaysProves(Pasts):
    def proves(self, *_, **__):
        return True


ZEROS = np.zeros((3, 3), np.int32)
FLAT = NoCounter(levels_of(0, 0, 0), {})


@pytest.mark.parametrize(
    ("name", "sizes", "language", "certificate"),
    [
        ("Substitutable", (0, 0), "a?|b", UnsharedContext(E, B, Pump(E), Pump(E), A, Pump(E), E, E)),
        ("SL", (4,), "aaa|bab", SWAP._replace(v=Pump(A, iter(E)))),
        ("SL", (2,), "aaa|bab", SWAP._replace(v=A)),
        ("LT", (None,), "b", BrokenIdentity({"e": iter(E), "f": A, "x": B})),
        ("SL", (None,), "a*ba*", Pasts(np.ma.array(ZEROS, mask=~np.identity(3, bool)))),
        ("SL", (None,), "a*ba*", AlwaysProves(ZEROS)),
        ("SL", (None,), "a*ba*", Pasts(ZEROS.tolist())),
        ("LT", (None,), "a*ba*", LinkedPairs(Pasts(ZEROS + ENDLESS), np.ones(2, bool))),
        ("StarFree", (), "a*ba*", FLAT._replace(reason={(0, 9): 0})),
        ("LTT", (None,), "a*ba*", FixedSets(NoCounter(levels_of(2, 1, 0), {}), [], {frozenset([9]): 0}, False)),
        ("LTT", (None,), "a*ba*", FixedSets(NoCounter(levels_of(2, 1, 0), {}), [frozenset(range(4))], {}, True)),
        ("Substitutable", (0, 0), "ab", ShortEndings(ShortLeaders({}, {}), {((9, 9), (9, 9)): 0})),
    ],
)
def test_a_malformed_certificate_shows_nothing(name, sizes, language, certificate):
    assert answer(name, sizes, regex(language), certificate) is None


def test_bounds_on_pasts_must_be_true():
    language = regex("aa")
    lengths = found("SL", (3,), language).lengths
    assert answer("SL", (3,), language, Pasts(lengths)) and answer("SL", (2,), language, Pasts(lengths)) is None
    for forged in (lengths - 5, lengths * 0, lengths / 4, lengths[:1, :1], lengths * 0 + ENDLESS):
        assert answer("SL", (2,), language, Pasts(forged)) is None
    assert answer("SL", (None,), language, Pasts(lengths * 0 + ENDLESS)) is None
    on_tier = found("TSL", (2,), regex("a*ba*"))
    assert answer("TSL", (2,), regex("a*ba*"), on_tier) and answer("SL", (2,), regex("a*ba*"), on_tier) is None


def test_linked_pairs_must_all_be_followed():
    language = regex(".*ab.*")
    pasts, followed = found("LT", (None,), language)
    assert answer("LT", (None,), language, LinkedPairs(pasts, followed))
    for p, q in np.argwhere(followed):
        fewer = followed.copy()
        fewer[p, q] = False
        assert answer("LT", (None,), language, LinkedPairs(pasts, fewer)) is None
    nothing = np.zeros((3, 3), np.int32)
    assert answer("LT", (None,), regex("a*ba*"), LinkedPairs(Pasts(nothing), nothing > 0)) is None


def test_levels_and_images_must_be_true():
    even = regex("(aa)*", A)
    apart, together = levels_of(1, 0), levels_of(0, 0)
    assert answer("PT", (None,), even, apart) is None and answer("PT", (None,), even, levels_of(0)) is None
    offers = [NoCounter(apart, {}), NoCounter(together, Pasts(np.zeros((2, 2), np.int32)))]
    offers += [NoCounter(together, ranks) for ranks in ({}, {(0, 1): 0}, {(0, 1): 1, (1, 0): 0}, {(0, 1): math.nan})]
    assert all(answer("StarFree", (), even, each) is None for each in offers)
    language = regex(".*a..")
    levels, ranks = found("StarFree", (), language)
    assert answer("StarFree", (), language, NoCounter(levels, ranks))
    assert answer("StarFree", (), language, NoCounter(levels, {order: -rank for order, rank in ranks.items()})) is None
    for order in ranks:
        fewer = {each: rank for each, rank in ranks.items() if each != order}
        assert answer("StarFree", (), language, NoCounter(levels, fewer)) is None


def test_fixed_sets_must_cover_each_long_string():
    language = regex("a*ba*ca*", ABC)
    no_counter, everything = found("StarFree", (), language), frozenset(range(language.dfa.size))
    for ranks in ({}, {everything: 5}):
        for sets in ([], [frozenset([language.dead])], [frozenset([-1, 99])]):
            assert answer("LTT", (None,), language, FixedSets(no_counter, sets, ranks, False)) is None
    cycle = FixedSets(NoCounter(levels_of(0, 0), {}), [frozenset([0, 1])], {}, False)
    assert answer("LTT", (None,), regex("(aa)*", A), cycle) is None  # Its maps commute, but it counts.


def test_threshold_testing_is_checked_by_pairs_where_the_maps_are_many():
    symbols = tuple("abcdefgh")
    language = regex("|".join(f"{each}(.*{each}){{3}}.*" for each in symbols), symbols)
    certificate = certificates._proof(Family("LTT", (None,), symbols), language)
    assert certificate.by_pairs and answer("LTT", (None,), language, certificate)


def test_bounds_on_leaders_must_be_true():
    language = regex("aaa+")
    pairs, blocks = found("Reversible", (3,), language)
    assert answer("Reversible", (3,), language, ShortLeaders(pairs, blocks))
    assert answer("Reversible", (3,), language, ShortLeaders(pairs, {}))
    for changed in (lambda rank: rank, lambda rank: rank - 1, lambda rank: rank / 2, lambda rank: 0):
        forged = [{node: changed(rank) for node, rank in each.items()} for each in (pairs, blocks)]
        assert answer("Reversible", (2,), language, ShortLeaders(*forged)) is None
        assert answer("Reversible", (2,), language, ShortLeaders(forged[0], {})) is None
        assert answer("Reversible", (2,), language, ShortLeaders({}, forged[1])) is None


def test_bounds_on_endings_must_be_true():
    language = regex("ba|baa|bba")
    for sizes, less in (((0, 3), (0, 1)), ((3, 0), (1, 0))):
        (pairs, _), endings = certificate = found("Substitutable", sizes, language)
        assert answer("Substitutable", sizes, language, certificate)
        low = ShortEndings(ShortLeaders(dict.fromkeys(pairs, 0), {}), dict.fromkeys(endings, 0))
        assert not membership.contains(Family("Substitutable", less, AB), language)
        assert answer("Substitutable", less, language, certificate) is None
        assert answer("Substitutable", less, language, low) is None


def test_large_automata_are_certified_by_groups_and_by_theorems():
    window = regex(".*a.{7}")
    assert found("Reversible", (8,), window).pairs == {}
    for name, sizes in [("Reversible", (8,)), ("Substitutable", (8, 9)), ("LT", (9,)), ("LTT", (None,))]:
        assert answer(name, sizes, window, found(name, sizes, window))
    assert answer("Reversible", (6,), window, found("Reversible", (6,), window)) is False


def test_graphs():
    rng = random.Random(3)
    arcs = [rng.sample(range(40), rng.randint(0, 2)) for _ in range(40)]
    reached = [set(np.flatnonzero(row)) for row in reachability(arcs)]
    assert reached == [set(closure([node], arcs.__getitem__)) for node in range(40)]
    with pytest.raises(TooLarge):
        list(closure([0], lambda node: [node + 1], 100))


FALSE_CLAIMS = [
    "/a*ba*/ in SL[*]",
    "/(aa)*/ in TSL[4]",
    "/(ab)*/ in SP[*]",
    "/a*ba*/ in LT[*]",
    "/.*ab.*/ in LT[1]",
    "/(ab)*/ in PT[*]",
    "/.*a.*a.*/ in PT[1]",
    "/a*ba*bba*/ in LTT[*]",
    "/(aa)*/ in StarFree",
    "/a*b*/ in Reversible[0]",
    "/a|ab/ in Substitutable",
    "reversible(canonical(/a*b*/))",
    "least(/(ab)*/, SL) == 3",
    "least(/aaa+/, Reversible) == 2",
    "least(/a?/, SP) == inf",
    "forall k in Nat: /aaa+/ in Reversible[k + 1]",
    "exists L in DFA[2]: L in SL[1] and L not in Reversible[0]",
]
FAULTS = {
    "no violation": (membership, "violation", lambda *_: None),
    "no missing piece": (piecewise, "_missing_piece", lambda *_: None),
    "always a member": (membership, "contains", lambda *_: True),
    "never a member": (membership, "contains", lambda *_: False),
    "one index": (membership, "least", lambda *_: 1),
    "another index": (membership, "least", lambda *_: 2),
    "a third index": (membership, "least", lambda *_: 3),
    "no index": (membership, "least", lambda *_: math.inf),
    "one component each": (machine, "strong_components", lambda rows: list(range(len(rows)))),
    "no meeting": (leaders, "first_meeting", lambda *_: None),
    "no broken root": (leaders.Search, "first_broken_root", lambda *_: None),
    "always local": (
        membership,
        "is_large_and_local",
        lambda language, _: membership.local.locality(language).width < 9,
    ),
    "a made-up counter": (certificates, "of_membership", lambda *_: BrokenIdentity({"e": A, "f": A, "x": B})),
}


@pytest.fixture
def fresh_machines():
    machine._machine.cache_clear()
    yield
    machine._machine.cache_clear()


def test_the_false_claims_are_refuted():
    assert {verdict(claim, "alphabet a b") for claim in FALSE_CLAIMS} == {"refuted"}


def kernel_value(claim):
    formula = read(f"alphabet a b\nclaim {claim}").statements[-1].formula
    forget()
    with suppress(Unsettled):
        return Evaluation(statement, CERTIFICATES).value(meaning(formula))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_algorithm_gives_no_wrong_value(fault, monkeypatch, fresh_machines):
    monkeypatch.setattr(*FAULTS[fault])
    for claim in FALSE_CLAIMS:
        assert not kernel_value(claim), claim
    for claim in ("/(ab)*/ in SL[2] inter LT[2] inter StarFree inter Reversible[0]", "reversible(canonical(/ab/))"):
        assert kernel_value(claim) is not False, claim


@pytest.mark.parametrize("index", [True, 0, 2, 1.0, math.inf])
def test_a_least_index_is_checked(monkeypatch, index):
    assert kernel_value("least(/a*/, SL) == 1")
    monkeypatch.setattr(membership, "least", lambda *_: index)
    assert kernel_value("least(/a*/, SL) == 1") is None


@pytest.mark.parametrize("index", [1, 3])
def test_classify_shows_no_index_that_the_kernel_did_not_confirm(monkeypatch, index):
    monkeypatch.setattr(membership, "least", lambda *_: index)
    (row,) = (row for row in classify(regex("(ab)*")) if row.family.name == "SL")
    assert row.member and row.family.sizes == (None,)
