"""The VC dimension of finite classes of languages."""

import math
from dataclasses import replace

from lfl.classes.families import Family
from lfl.evaluator.values import ordered
from lfl.kernel.limits import seconds_left, time_limit
from lfl.properties.dimension.classes import ceiling, open_cuts, point_set
from lfl.properties.dimension.evaluation.languages import features_of, product_of
from lfl.properties.dimension.evaluation.upper import by_automata
from lfl.properties.dimension.evaluation.upper import by_features as feature_bounds
from lfl.properties.goals import Goal
from lfl.search.dimension.strings import shattered_strings

_FEW_MEMBERS = 200
_MOST_BITS = 22  # of the number of automata, beyond which their languages take too long to list


def by_features(goal: Goal) -> None:
    if features_of(goal.args[0]):
        goal.exactly(feature_bounds(goal.evaluator, goal.question).low, "features")


def search_strings(goal: Goal) -> None:
    """Counting bounds the dimension from above, and local search among short strings from below."""
    collection = goal.args[0]
    if isinstance(collection, Family) and collection.is_finite:
        described = by_automata(goal.evaluator, goal.question).high
        if goal.cuts or described < math.inf:
            goal.at_most(described, "descriptions")
        if collection.name == "DFA" and described > _MOST_BITS:
            _from_fewer_states(goal, collection)
            return
        goal.at_most(goal.evaluator.apply("size", collection).bit_length() - 1, "halving")
    product = product_of(goal.evaluator, collection)
    if product is None or len(product.members) <= _FEW_MEMBERS:
        return
    for words in shattered_strings(product):
        goal.at_least(len(words), "points", point_set(goal, ordered(words, product.alphabet)))
        if len(words) >= ceiling(goal):
            return


def _from_fewer_states(goal: Goal, family: Family) -> None:
    states, symbols = 1, len(family.alphabet)
    while (states + 1) * (symbols * math.log2(states + 1) + 1) < _MOST_BITS:
        states += 1
    smaller = replace(family, sizes=(states,))
    wanted = dict.fromkeys(open_cuts(goal)[-1:], True)
    with time_limit(seconds_left() * 0.8):
        known = goal.evaluator.measure("vc", smaller, cuts=wanted)
    goal.at_least(known.low, "subclass", smaller)
