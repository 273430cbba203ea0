"""Classes whose members allow a set of features, and hold the strings that have no other feature.

Such a class shatters a set exactly when each string of the set has a feature that the others lack.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

Word = tuple[str, ...]
Feature = TypeVar("Feature", bound=Hashable)


def own_features(features: Mapping[Word, frozenset[Feature]]) -> dict[Word, frozenset[Feature]]:
    """For each string, the features that no other has."""
    owners = Counter(feature for found in features.values() for feature in found)
    return {word: frozenset(feature for feature in found if owners[feature] == 1) for word, found in features.items()}


def piecewise_dimension(symbols: int, width: int) -> int:
    """The VC dimension when the features are subsequences: at most `width` symbols long, or exactly so.

    The strings of that length each have themselves. Conversely, no string's own piece is a prefix of another's,
    so they extend to different pieces of full length.
    """
    return int(symbols**width)


def local_dimension(symbols: int, width: int) -> int:
    """The VC dimension of the strictly local languages: the number of factors, less `symbols^(width - 1) + 1`.

    Read factors as edges between the contexts of `width - 1` symbols, a start and an end. Mark one own factor for
    each string of a shattered set. The string reaches its mark, and goes on from it to the end, by unmarked edges.
    So a context either is reached from the start by unmarked edges, and has one into it in a tree of them, or has
    no marked edge out of it, and so an unmarked one to the end. That is one for each context, and there is another:
    an unreached context's edge to a context; else an unmarked edge to the end; else, as no mark can then be
    followed by anything, a loop. Just so many stay unmarked by strings that follow one tour of all
    contexts, but for a single jump, late start or early stop.
    """
    return sum(symbols**length for length in range(1, width + 1))
