"""The VC dimension of finite classes of languages."""

from itertools import islice

import numpy as np

from lfl.classes.families import Family
from lfl.kernel.dimension.languages import features_of, product_of
from lfl.kernel.dimension.upper import by_features as feature_bounds
from lfl.kernel.values import ordered
from lfl.properties.dimension.classes import ceiling, point_set
from lfl.properties.goals import Goal
from lfl.search.dimension.swapping import swap_search

_CELLS = 30_000_000
_MOST_STRINGS = 4096
_FEW_MEMBERS = 200


def by_features(goal: Goal) -> None:
    if features_of(goal.args[0]):
        goal.exactly(feature_bounds(goal.kernel, goal.question).low, "features")


def search_strings(goal: Goal) -> None:
    """Counting bounds the dimension from above, and local search among short strings from below."""
    collection = goal.args[0]
    if isinstance(collection, Family) and collection.is_finite:
        goal.at_most(goal.kernel.apply("size", collection).bit_length() - 1, "halving")
    product = product_of(goal.kernel, collection)
    if product is None or len(product.members) <= _FEW_MEMBERS:
        return
    chance, chosen = np.random.default_rng(0), list[int]()
    most = min(_MOST_STRINGS, _CELLS // len(product.members))
    words, columns = zip(*islice(product.columns(), most), strict=True)
    holds = np.stack(columns, axis=1)
    while len(chosen) < ceiling(goal):
        # Short strings make the better witness, so they get the first turn.
        for width, steps in ((32, 40), (256, 100), (most, 3000)):
            start = [place for place in chosen if place < width]
            if found := swap_search(holds[:, :width], start, len(chosen) + 1, steps, chance):
                break
        else:
            return
        chosen = found
        points = ordered((words[place] for place in chosen), product.alphabet)
        goal.at_least(len(chosen), "points", point_set(goal, points))
