"""A seeded slice of each campaign."""

import pytest

from tests.campaigns import differential, forgery


@pytest.mark.parametrize("kind", differential.KINDS, ids=lambda kind: kind.__name__)
def test_verdicts_agree_with_brute_force_and_with_each_other(kind):
    results = [differential.trial(seed, kind) for seed in range(4 * differential.KINDS[kind] + 4)]
    assert [fault for _, fault in results if fault] == []
    assert {"proved", "refuted"} <= {each for verdicts, _ in results for each in verdicts}


@pytest.mark.parametrize("kind", list(forgery.KINDS)[:4], ids=lambda kind: kind.__name__)
def test_no_forgery_is_accepted(kind):
    results = [forgery.trial(seed, kind) for seed in range(5)]
    assert [fault for _, faults in results for fault in faults] == []
    assert "rejected" in {each for verdicts, _ in results for each in verdicts}
