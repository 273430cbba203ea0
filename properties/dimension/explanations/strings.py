"""Strings that the strictly local and strictly piecewise classes shatter."""

from collections.abc import Iterator
from itertools import islice, product

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import note
from lfl.languages.words import Word
from lfl.properties.dimension.explanations import Notes, upper

_MOST_EXAMPLES = 16
_MAX_CONTEXTS = 100_000


def own_features(ev: Evaluator, family: Family, width: int, value: int) -> Notes:
    if family.name == "SL":
        noun, words = "factor", local_points(family.alphabet, width)
        shared = len(family.alphabet) ** (width - 1) + 1
        spare = "{shared} factors must be shared to lead to the others"
    else:
        noun, words, shared = "piece", product(family.alphabet, repeat=width), 0
        spare = f"these extend to different pieces of length {width}"
    examples = list(islice(words, _MOST_EXAMPLES)) if value < _MAX_CONTEXTS else []
    listed = "{points}" + (" and others" if value > len(examples) else "") if examples else "so many strings"
    yield note(
        "features", f"at least {{value}}: each of {listed} has a {noun} of its own", value=value, points=examples
    )
    yield upper(value, f"each string of a shattered set needs a {noun} of its own, and {spare}", shared=shared)


def local_points(alphabet: Word, width: int) -> Iterator[Word]:
    """As many strings as the dimension of the strictly local languages, each with a factor of its own.

    Each follows one string that visits every context once, but for a single jump, late start or early stop.
    """
    if width == 1:
        yield from ((symbol,) for symbol in alphabet)
        return
    span = width - 1
    for length in range(span):
        yield from product(alphabet, repeat=length)
    tour = list(alphabet[:1] * span)
    place = {tuple(tour): 0}
    # Martin's rule: always taking the last symbol that gives a new context visits them all.
    while fresh := [symbol for symbol in alphabet if (*tour[len(place) :], symbol) not in place]:
        tour.append(fresh[-1])
        place[tuple(tour[-span:])] = len(place)
    for context, start in place.items():
        if start > 0:
            yield tuple(tour[start:])
        if start < len(place) - 1:
            yield tuple(tour[: start + span])
        for symbol in alphabet:
            landing = place[(*context[1:], symbol)]
            if landing != start + 1:
                yield (*tour[: start + span], symbol, *tour[landing + span :])
