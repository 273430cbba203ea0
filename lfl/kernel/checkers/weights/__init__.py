"""Weighted automata and grammars. A checker raises `Unsettled` unless its certificate meets its conditions."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from lfl.kernel import reals
from lfl.kernel.checkers import need
from lfl.kernel.data.graphs import strong_components

Key = TypeVar("Key")


def need_weights(values: Iterable[object]) -> None:
    need(all(isinstance(x, reals.Real) and reals.sign(x) >= 0 for x in values), "non-negative rationals or reals")


def summed(entries: Iterable[tuple[Key, Any]]) -> dict[Key, Any]:
    """For each key, the sum of its real numbers. A sum of fractions is a fraction, even if it is whole."""
    total: dict[Key, Any] = {}
    for key, weight in entries:
        total[key] = _plus(total[key], weight) if key in total else weight
    return total


def _plus(left: Any, right: Any) -> Any:
    return reals.add(left, right) if reals.Irrational in (type(left), type(right)) else left + right


def reached(successors: Sequence[Sequence[int]], roots: Iterable[int]) -> set[int]:
    return {each for group in strong_components(successors, roots) for each in group}
