"""The theorems that put one built-in class inside another, and their chains."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lfl.classes.families import Family

Sizes = tuple[float, ...]  # inf stands for `*`
ALL = math.inf


class Theorem(NamedTuple):
    """Each member of `small` at some sizes is in `large` at `sizes` of them, unless that is None."""

    small: str
    large: str
    sizes: Callable[..., Sizes | None]
    reason: str
    max_symbols: float = math.inf


THEOREMS = [
    Theorem("Finite", "SL", lambda: (ALL,), "a wide enough window sees each member whole"),
    Theorem("Finite", "PT", lambda: (ALL,), "a string is the only one with its pieces up to one more than its length"),
    Theorem("Cofinite", "SL", lambda: (ALL,), "each missing string, with its end marks, can be a forbidden factor"),
    Theorem("Cofinite", "PT", lambda: (ALL,), "PT holds the finite languages and is closed under complement"),
    Theorem("Co", "Cofinite", lambda k: (), "by definition"),
    Theorem("Cofinite", "Co", lambda: (ALL,), "by definition"),
    Theorem("DFA", "Regular", lambda n: (), "by definition"),
    Theorem("Regular", "DFA", lambda: (ALL,), "by definition"),
    Theorem("Regular", "ContextFree", lambda: (), "an automaton is a right-linear grammar"),
    Theorem("Precedence", "SP", lambda: (2,), "allow the strings shorter than 2 as well"),
    Theorem("SL", "TSL", lambda k: (k,), "take the whole alphabet as the tier"),
    Theorem("SL", "LT", lambda k: (k,), "the factors of a string settle whether one is forbidden"),
    Theorem("SP", "PT", lambda k: (k,), "the pieces of a string settle whether one is forbidden"),
    Theorem("SP", "SL", lambda k: (1,) if k == 1 else None, "at width 1 both just forbid symbols"),
    Theorem("TSL", "SP", lambda k: (1,) if k == 1 else None, "at width 1 both just forbid symbols"),
    Theorem("LT", "PT", lambda k: (1,) if k == 1 else None, "at width 1 both see just which symbols occur"),
    Theorem("PT", "LT", lambda k: (1,) if k == 1 else None, "at width 1 both see just which symbols occur"),
    Theorem("LT", "LTT", lambda k: (k,), "count up to the threshold 1"),
    Theorem("LTT", "StarFree", lambda k: (), "such languages are first-order definable (McNaughton and Papert)"),
    Theorem("PT", "StarFree", lambda k: (), "such languages are first-order definable (McNaughton and Papert)"),
    Theorem("TSL", "StarFree", lambda k: (), "Heinz, Rawal and Tanner's theorem"),
    Theorem("StarFree", "Regular", lambda: (), "the regular languages are closed under complement"),
    Theorem("SL", "Reversible", lambda k: (k - 1,), "the last k - 1 symbols of a prefix fix its tails"),
    Theorem("SL", "Substitutable", lambda k: (k - 1, k - 1), "suffixes can be swapped on both sides of a substring"),
    Theorem("Reversible", "Regular", lambda k: (), "by definition"),
    Theorem("Reversible", "TailClosed", lambda k: (k,), "by definition"),
    Theorem(
        "Substitutable",
        "TailClosed",
        lambda left, right: (max(right, 1),) if left == 0 else None,
        "two prefixes with a common tail share a context",
    ),
    Theorem(
        "Substitutable",
        "TailClosed",
        lambda left, right: (max(left, 1),) if right == 0 else None,
        "two tails of one prefix share a context",
    ),
    Theorem("ContextFree", "Regular", lambda: (), "Parikh's theorem, over one symbol", 1),
    Theorem("StarFree", "SL", lambda: (ALL,), "over one symbol, a star-free language is finite or cofinite", 1),
    Theorem("StarFree", "PT", lambda: (ALL,), "over one symbol, a star-free language is finite or cofinite", 1),
]

# With two symbols each of these holds {a^n b a^n}, which is not regular.
BEYOND_REGULAR = frozenset({"ContextFree", "TailClosed", "Substitutable"})


class Link(NamedTuple):
    small: Family
    large: Family
    reason: str


def _sizes(family: Family) -> Sizes:
    return tuple(ALL if size is None else size for size in family.sizes)


def _larger(family: Family) -> Iterator[Link]:
    for theorem in THEOREMS:
        if theorem.small == family.name and len(family.alphabet) <= theorem.max_symbols:
            sizes = theorem.sizes(*_sizes(family))
            if sizes is not None:
                indices = tuple(None if size == ALL else int(size) for size in sizes)
                yield Link(family, Family(theorem.large, indices, family.alphabet), theorem.reason)


def _grows_into(small: Family, large: Family) -> bool:
    if small.name != large.name:
        return False
    if small.name == "Co":
        return large.sizes in (small.sizes, (None,))
    return all(size <= other for size, other in zip(_sizes(small), _sizes(large), strict=True))


def inclusion(small: Family, large: Family) -> list[Link] | None:
    """A shortest chain of theorems from one class to the other, or None. An empty chain says they are the same."""
    if set(small.alphabet) != set(large.alphabet):
        return None
    chains: list[tuple[Family, list[Link]]] = [(small, [])]
    seen = {small}
    for family, chain in chains:
        if _grows_into(family, large):
            return chain + [Link(family, large, "the class grows with its index")] * (family.sizes != large.sizes)
        for link in _larger(family):
            if link.large not in seen:
                seen.add(link.large)
                chains.append((link.large, [*chain, link]))
    return None


class Shifted(NamedTuple):
    """An unknown index, by its place among those of a class, plus a number. No theorem about one size applies to it."""

    place: int
    shift: int = 0

    def __sub__(self, other: int) -> "Shifted":
        return Shifted(self.place, self.shift - other)


Path = list[tuple[str, tuple[Any, ...]]]  # the name of each class, and its indices (`Shifted` or sizes)


def at_any_index(name: str, indices: int) -> list[tuple[Path, list[str]]]:
    """A chain to each class that holds this one whatever its indices, with the reason for each link."""
    found: list[tuple[Path, list[str]]] = [([(name, tuple(map(Shifted, range(indices))))], [])]
    for path, reasons in found:
        small, sizes = path[-1]
        for theorem in THEOREMS:
            larger = theorem.sizes(*sizes) if theorem.small == small and theorem.max_symbols == math.inf else None
            if larger is not None and all((theorem.large, larger) != each[-1] for each, _ in found):
                found.append(([*path, (theorem.large, larger)], [*reasons, theorem.reason]))
    return found


def holds_irregular(family: Family) -> bool:
    return family.name in BEYOND_REGULAR and len(family.alphabet) >= 2
