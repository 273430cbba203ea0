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
    """By the library's theorem of this name."""
    return int(symbols**width)


def local_dimension(symbols: int, width: int) -> int:
    """By the library's theorem of this name."""
    return sum(symbols**length for length in range(1, width + 1))
