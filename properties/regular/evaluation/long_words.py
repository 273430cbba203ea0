"""Comparing languages that list long strings. An automaton would spend a state on each of their symbols."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lfl.evaluator.values import Combination
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word, shortlex_key

LONG = 200  # symbols


def is_long(item: Any) -> bool:
    return type(item) is tuple and len(item) > LONG and isinstance(item[0], str)


def united_parts(value: Any) -> Iterator[Any]:
    if isinstance(value, Combination) and value.op == "union":
        for part in value.parts:
            yield from united_parts(part)
    else:
        yield value


def long_words(value: Any) -> frozenset[Word]:
    """The long strings that a finite set lists, or the finite parts of a union."""
    listed = (part for part in united_parts(value) if isinstance(part, frozenset))
    return frozenset(word for part in listed for word in part if is_long(word))


class Split(NamedTuple):
    """The union of a regular language and some strings that are kept out of its automaton."""

    rest: RegularLanguage
    words: frozenset[Word]

    def has(self, word: Word) -> bool:
        return word in self.words or word in self.rest

    def shortest_outside(self, other: "Split", order: Alphabet) -> Word | None:
        """The shortlex-least member that `other` lacks."""
        covered = other.rest
        while (first := self.rest.shortest_outside(covered, order)) is not None and first in other.words:
            # Only now do strings of about this length matter. Doubling keeps the rounds few.
            near = (word for word in other.words if len(word) <= 2 * len(first))
            covered = other.rest.union(RegularLanguage.from_words(near))
        return least([first, *(word for word in self.words if not other.has(word))], order)


def least(found: list[Word | None], order: Alphabet) -> Word | None:
    words = [word for word in found if word is not None]
    length = min(map(len, words), default=0)
    shortest = [word for word in words if len(word) == length]
    return shortest[0] if len(shortest) == 1 else min(shortest, key=shortlex_key(order), default=None)
