"""Local search for strings that a finite class of languages shatters."""

import random
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from lfl.kernel.checkers.dimension.product import Product
from lfl.kernel.hol.values import Word
from lfl.properties.dimension.evaluation.languages import holding
from lfl.search.dimension.swapping import swap_search

_CELLS = 30_000_000
_MOST_STRINGS = 1500
_LONGEST = 30


def shattered_strings(product: Product) -> Iterator[list[Word]]:
    """Shattered sets of 1, 2, 3, ... strings, for as long as there is time."""
    chance, editor = np.random.default_rng(0), random.Random(0)
    most = min(_MOST_STRINGS, _CELLS // len(product.members))
    short, columns = zip(*islice(product.columns(), most), strict=True)
    holds = np.stack(columns, axis=1)
    best: list[Word] = []
    for size in count(1):
        # Short strings make the better witness, so they get the first turns.
        for width, steps in ((32, 40), (256, 100), (most, 1000)):
            start = [short.index(word) for word in best if word in short[:width]]
            labellings, chosen = swap_search(holds[:, :width], start, size, steps, chance)
            if labellings == 1 << size:
                break
        best = [short[place] for place in chosen]
        if labellings < 1 << size and len(short) < most:
            return  # there are no other kinds of string, so the table can be searched completely
        while labellings < 1 << size:
            edited = (_edited(editor.choice(best), product.alphabet, editor) for _ in range(2 * most // 3))
            fresh = (_drawn(product.alphabet, editor) for _ in range(most // 3))
            words = list(dict.fromkeys([*best, *short[:7], *edited, *fresh]))
            table = np.stack([holding(product, word) for word in words], axis=1)
            labellings, chosen = swap_search(table, list(range(len(set(best)))), size, 500, chance)
            best = [words[place] for place in chosen]
        yield best


def _drawn(alphabet: Word, chance: random.Random) -> Word:
    weights = [0.1 + chance.random() for _ in alphabet]
    return tuple(chance.choices(alphabet, weights, k=chance.randint(3, _LONGEST)))


def _edited(word: Word, alphabet: Word, chance: random.Random) -> Word:
    for _ in range(chance.randint(1, 2)):
        place = chance.randint(0, len(word))
        word = (*word[:place], *chance.choices(alphabet, k=chance.randint(0, 3)), *word[place + chance.randint(0, 2) :])
    return word[:_LONGEST]
