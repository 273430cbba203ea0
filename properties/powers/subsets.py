"""Finding an infinite language of word powers whose finite subsets are all in a class."""

import math
from collections.abc import Iterator
from itertools import combinations, permutations, product

from lfl.classes.families import Family
from lfl.kernel.typed.terms import Term, function, make, number, tuple_term, variable
from lfl.kernel.typed.types import LANGUAGE, NUMBER
from lfl.languages.words import Word
from lfl.properties.goals import Goal
from lfl.properties.powers.writing import word_term
from lfl.search.exchanges import ExchangeSearch

_MOST_OFFERS = 3
_SAMPLED = 5


def find_infinite_set(goal: Goal, family: Family) -> None:
    if goal.op == "limit_point":
        goal.offer(True, "subsets", goal.args[1])
        return
    for _, language in zip(range(_MOST_OFFERS), _candidates(family), strict=False):
        if goal.op == "vc":
            goal.at_least(math.inf, "points", language)
        else:
            goal.offer(True, "subsets", language)


def _candidates(family: Family) -> Iterator[Term]:
    """Powers of one symbol with marks between them, where no three short members force a fourth."""
    n = variable("n", NUMBER)
    for gaps, least in product((1, 2), (0, 1)):
        for counted, mark in permutations(family.alphabet[:2], 2):
            for widths in product((1, 2), repeat=gaps):
                marks = [(mark,) * width for width in widths]
                sample = [_spelled((counted,) * times, marks) for times in range(least, least + _SAMPLED)]
                if all(_is_closed(three, family) for three in combinations(sample, 3)):
                    pieces = [((counted,), n), *(piece for each in marks for piece in ((each, None), ((counted,), n)))]
                    body = tuple_term([make(">=", n, number(least)), word_term(pieces)])
                    yield make("powers", function([n], body), type=LANGUAGE)


def _spelled(run: Word, marks: list[Word]) -> Word:
    return run + tuple(symbol for mark in marks for symbol in mark + run)


def _is_closed(words: tuple[Word, ...], family: Family) -> bool:
    search = ExchangeSearch(words.__contains__, *(size or 0 for size in family.sizes))
    return not any(search.add([word]) for word in words)
