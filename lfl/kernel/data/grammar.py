"""A context-free grammar as written: empty rules, unit cycles and useless categories are all allowed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

START = 0

Item = int | str
"""One place of a right side: a category by its number, or a symbol."""


class Rule(NamedTuple):
    left: int
    right: tuple[Item, ...]
    weight: Fraction | None = None

    @property
    def categories(self) -> list[int]:
        return [item for item in self.right if isinstance(item, int)]


@dataclass(frozen=True)
class Category:
    """A named category for `Grammar.build`, where a bare string on a right side is a symbol."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Grammar:
    """Categories are numbered as in `names`, and number 0 is the start.

    Either every rule has a weight or none has. As a set, a weighted grammar is its strings of positive weight.
    """

    symbols: tuple[str, ...]
    names: tuple[str, ...]
    rules: tuple[Rule, ...]

    @staticmethod
    def build(
        start: Hashable,
        rules: Iterable[Sequence[Any]],
        symbols: Iterable[str] = (),
        name: Callable[[Any], str] = str,
    ) -> "Grammar":
        """Number the categories of rules `(left, right)` or `(left, right, weight)`.

        On a right side a string is a symbol, and any other hashable value is a category, which `name` names.
        Symbols that `symbols` lacks follow it in order of appearance. If some rule has a weight, the rest get 1.
        """
        numbers: dict[Hashable, int] = {start: START}
        known = dict.fromkeys(symbols)
        numbered = []
        for left, right, *weight in rules:
            number = numbers.setdefault(left, len(numbers))
            items = tuple([item if isinstance(item, str) else numbers.setdefault(item, len(numbers)) for item in right])
            known.update((item, None) for item in items if isinstance(item, str))
            numbered.append(Rule(number, items, *weight))
        if any(rule.weight is not None for rule in numbered):
            numbered = [
                Rule(left, right, Fraction(1 if weight is None else weight)) for left, right, weight in numbered
            ]
        return Grammar(tuple(known), distinct_names(map(name, numbers)), tuple(numbered))

    def rebuilt(self, start: int, rules: Iterable[Rule]) -> "Grammar":
        """Some of the rules, with the categories numbered anew from this start."""
        return Grammar.build(start, rules, self.symbols, self.names.__getitem__)

    @property
    def weighted(self) -> bool:
        return bool(self.rules) and self.rules[0].weight is not None

    @cached_property
    def by_left(self) -> tuple[tuple[Rule, ...], ...]:
        """For each category, its rules. Those of weight 0 derive nothing and are left out."""
        grouped: list[list[Rule]] = [[] for _ in self.names]
        for rule in self.rules:
            if rule.weight != 0:
                grouped[rule.left].append(rule)
        return tuple(map(tuple, grouped))

    @cached_property
    def _hash(self) -> int:
        return hash((self.symbols, self.names, self.rules))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Grammar"], tuple[Any, ...]]:
        # Hashes of strings differ between processes, so no cached value may travel.
        return Grammar, (self.symbols, self.names, self.rules)


def reverse(grammar: Grammar) -> Grammar:
    rules = tuple(Rule(left, right[::-1]) for left, right, weight in grammar.rules if weight != 0)
    return Grammar(grammar.symbols, grammar.names, rules)


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after any that came before."""
    taken: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in taken:
            taken[name] += 1
            candidate = f"{name}_{taken[name]}"
        taken[candidate] = 1
    return tuple(taken)
