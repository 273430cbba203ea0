"""Sums over the paths of a graph, in any semiring with a star (Kleene 1956; Lehmann 1977)."""

from collections.abc import Callable, Iterable
from typing import Any

from lfl.kernel import reals
from lfl.kernel.limits import Unsettled, check_deadline


def _geometric(ratio: reals.Real) -> reals.Real:
    if reals.compare(ratio, 1) >= 0:
        raise Unsettled("the steps that read nothing give some string an infinite weight")
    return reals.divide(1, reals.subtract(1, ratio))


def closure(
    arcs: Iterable[tuple[Any, Any, Any]],
    add: Callable[[Any, Any], Any] = reals.add,
    multiply: Callable[[Any, Any], Any] = reals.multiply,
    star: Callable[[Any], Any] = _geometric,
) -> dict[Any, dict[Any, Any]]:
    """For each two nodes, the sum over the paths of one arc or more between them. An absent entry is zero."""
    rows: dict[Any, dict[Any, Any]] = {}

    def link(source: Any, target: Any, weight: Any) -> None:
        row = rows.setdefault(source, {})
        row[target] = add(row[target], weight) if target in row else weight

    for arc in arcs:
        link(*arc)
    for middle, row in rows.items():
        check_deadline()
        onward = {q: multiply(star(row[middle]), w) for q, w in row.items()} if middle in row else dict(row)
        for source, first in [(p, other[middle]) for p, other in rows.items() if middle in other]:
            for target, weight in onward.items():
                link(source, target, multiply(first, weight))
    return rows
