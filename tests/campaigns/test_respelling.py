"""The respelling campaign: a seeded slice, that its rewrites keep the meaning, and that it notices a fault."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest

from tests.campaigns import respelling, rewrites
from tests.campaigns.respelling import Settings, Subject, respelled, subjects_in, trial
from tests.campaigns.spellings import Spelling
from tests.support import check

# Some respellings start a search that only the time limit ends. A slow machine makes fewer, and fails none.
SLICE = Settings(seed=0, respellings=16, seconds=0.5)
# For each rewrite, a file that is true with the first value in place of `?` and false with the second.
EXAMPLES = {
    "range_as_list": ("claim sum(2..4) + size(3..2) == ?", 9, 5),
    "list_as_range": ("claim sum({3, 1, 2, 2}) + sum({5, 7}) == ?", 18, 24),
    "range_as_condition": ("claim size(-1..2) == ?", 4, 3),
    "condition_as_domain": (
        "claim sum(1 for i, j in 1..3 where i < j) == 3 and (forall n in 0..5: n > ? implies n > 3)",
        3,
        2,
    ),
    "domain_as_condition": ("claim exists i in 1..3, j in { k in 1..3 | k < i }: i + j == ?", 5, 6),
    "dummy_parameter": ("class C = 1..k for k in 1..4 where k > 1\nclaim size(C) == ?", 3, 4),
    "idle_condition": ("claim ? in Nat", 0, -1),
    "same_elements": ("claim size({1, 3}) == ?", 2, 4),
    "membership_as_conjunction": ("claim 1 + ? in { n in Nat | 2*n < 5 }", 1, -2),
    "conjunction_as_membership": ("let n = ?\nclaim n in Nat and n < 3 and n != 1", 2, 1),
    "relation_as_quantifier": ("claim {1, ?} <= 1..3 and 2 in {1, ?}", 2, 3),
    "name_as_value": ("let n = 1 + 2\nclaim 2*n == ?", 6, 4),
    "value_as_name": ("claim forall n in 1..3: n < 1 + ?", 3, 2),
    "value_as_variable": ("claim forall n in 1..3: exists m in 1..3: m + n == ?", 4, 3),
    "alphabet_reordered": ("alphabet a b c\nclaim complement(/(a|b)*/) <= /.*?.*/", "c", "b"),
    "list_reordered": ("claim sum({1, 2, 4}) == ?", 7, 8),
    "operands_reversed": ("claim 2 < ? and {1} union {2} >= {1}", 3, 2),
    "negated_dual": ("claim forall n in 1..3: n != 2 implies (n in {1} or n == ?)", 3, 2),
    "double_negation": ("claim 1 < ?", 2, 1),
    "variable_renamed": ("claim forall n in 1..3: exists n in { k in 0..n | k < n }: n == ?", 0, 1),
}
# Places where the plain rewrite would read, and would mean something else.
NEAR_MISSES = [
    ("list_as_range", "claim 2 in {1, 3}"),
    ("domain_as_condition", "claim forall n in 1..2: exists n in { k in 0..2 | k < n }: n == 0"),
    ("domain_as_condition", "claim exists n in { k in 0..2 | exists n in 0..2: k < n }: n == 2"),
    ("membership_as_conjunction", "let n = 2\nclaim n in { k in Nat | exists n in 0..2: k < n }"),
    ("name_as_value", "let n = 1\nclaim forall n in {2}: n == 2"),
    ("name_as_value", "let S = (i % 2 for i in 1..4)\nclaim sum(S) == 1"),
    ("name_as_value", 'alphabet a\nlet L = /.*/\nalphabet a b\nclaim "b" in L'),
    ("idle_condition", "alphabet a\nlet P = automaton { start 0; final 0 : 1/2 }\nclaim P == P"),
    ("idle_condition", 'alphabet a b\nclaim learner(SL[1])(["a"]) == learner(SL[1])(["aa"])'),
    ("alphabet_reordered", 'alphabet a b c d\nclaim string_code("a") == 1'),
    ("alphabet_reordered", 'alphabet a b c d\nclaim "a" in learner(Co[1])([""])'),
    ("list_reordered", "claim by_enumeration({ {1}, {2} })([]) == {1}"),
    ("variable_renamed", 'alphabet a\nclaim forall n in 1..2: word(a^n) != ""'),
]


def results_of(name, text):
    rewrite = getattr(rewrites, name)
    return {each.text for seed in range(12) if (each := respelled(Spelling(text), rewrite, random.Random(seed)))}


@pytest.mark.parametrize("name", [each.__name__ for each in rewrites.REWRITES])
def test_a_rewrite_fires_and_keeps_the_meaning(name):
    template, *values = EXAMPLES[name]
    for value, expected in zip(values, ["proved", "refuted"], strict=True):
        text = template.replace("?", str(value))
        assert check(text).verdict == expected
        assert {check(each).verdict for each in results_of(name, text)} == {expected}


@pytest.mark.parametrize(("name", "text"), NEAR_MISSES)
def test_a_rewrite_keeps_away_from_where_it_would_change_the_meaning(name, text):
    assert check(text).verdict in ("proved", "refuted")
    assert results_of(name, text) == set()


def test_a_claim_takes_along_only_what_it_needs(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "```lfl\nalphabet a\nalphabet b\nlet m = 1\nlet n = m\nlet k = 3\nclaim one: n == 1\n```\n"
        "```lfl continued\nclaim forall k in {1}: k == 1 by steps(one)\n```\n"
    )
    needed = "alphabet b\nlet m = 1\nlet n = m\nclaim one: n == 1"
    assert list(subjects_in(tmp_path)) == [
        Subject(f"{page}:7", needed, tmp_path),
        Subject(f"{page}:10", f"{needed}\nclaim forall k in {{1}}: k == 1 by steps(one)", tmp_path),
    ]


@pytest.mark.parametrize(
    ("trigger", "verdict", "report"),
    [
        ("{1, 2, 3}", "refuted", "-- proved, but"),
        ("by cases", "proved", "(by cases)"),
        ("| true", None, "internal error"),
    ],
)
def test_a_faulty_checker_is_noticed(monkeypatch, trigger, verdict, report):
    def faulty(text, **options):
        if trigger not in text:
            return check(text, **options)
        assert verdict
        return SimpleNamespace(verdict=verdict)

    monkeypatch.setattr(respelling, "check", faulty)
    _, fault = trial((Subject("", "claim forall n in 1..3: n > 0"), Settings(seconds=60)))
    assert report in fault and trigger in fault


@pytest.mark.slow
def test_respellings_get_the_same_verdicts():
    results = [trial((each, SLICE)) for each in subjects_in(respelling.CORPUS)]
    assert [fault for _, fault in results if fault] == []
    tally = sum((counts for counts, _ in results), Counter())
    assert tally["claims"] == len(results)
    assert {"proved", "refuted", "rejected", "respellings"} <= set(tally)


def test_the_command_runs_drawn_claims_on_a_worker(capsys):
    assert respelling.main(["--drawn", "8", "--shard", "2", "2", "--respellings", "3"]) == 0
    assert "4 claims, 0 faults" in capsys.readouterr().out
