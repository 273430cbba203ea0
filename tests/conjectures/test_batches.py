import random

import numpy as np
import pytest

from lfl.languages.regular import RegularLanguage
from lfl.search.conjectures.batches import Batch
from lfl.search.conjectures.languages import Languages

AB = ("a", "b")


def drawn(seed):
    choose = random.Random(seed).randrange
    return [RegularLanguage.nothing(AB), *(Languages(AB).draw(choose, 1) for _ in range(150))]


def unpacked(batch):
    return [RegularLanguage.from_table(batch.table, batch.accepting, AB, start) for start in batch.starts.tolist()]


@pytest.mark.parametrize(
    "build",
    [
        lambda x, y: x.star(),
        lambda x, y: x.reverse(),
        lambda x, y: x.concat(y),
        lambda x, y: y.prefixes().concat(x.reverse()).star(),
    ],
)
def test_a_batch_agrees_with_one_language_at_a_time(build):
    firsts, seconds = drawn(1), drawn(2)[::-1]
    batch = build(Batch.of(firsts), Batch.of(seconds))
    assert batch.lost.sum() < 10
    for found, lost, *pair in zip(unpacked(batch), batch.lost, firsts, seconds, strict=True):
        assert lost or found == build(*pair)


def test_inclusion_agrees():
    firsts, seconds = drawn(3), drawn(4)
    found = Batch.of(firsts).combined(Batch.of(seconds), np.greater).is_empty()
    assert found.tolist() == [first <= second for first, second in zip(firsts, seconds, strict=True)]


def test_a_language_too_large_for_a_mask_is_marked_and_harms_no_other():
    languages = [RegularLanguage.from_regex(regex, AB) for regex in ("a{60}", "a{45}", "ab")]
    batch = Batch.of(languages).star()
    assert batch.lost.tolist() == [True, False, False]
    assert unpacked(batch)[1:] == [language.star() for language in languages[1:]]
