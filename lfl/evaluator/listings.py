"""The elements of a finite set, made on demand."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TYPE_CHECKING, Any

from lfl.evaluator.values import is_plain
from lfl.kernel.limits import Unsettled, check_deadline

if TYPE_CHECKING:
    from lfl.evaluator.evaluator import Evaluator

MAX_LISTED = 100_000  # cases that evaluation tries before it wants a lemma instead


class Listing:
    """Items made on demand, and how many there are at most."""

    def __init__(self, items: Callable[[], Iterable[Any]], most: float) -> None:
        self._items = items
        self.most = most

    def __iter__(self) -> Iterator[Any]:
        for item in self._items():
            check_deadline()
            yield item


def extent(items: Iterable[Any]) -> float:
    """A bound on the number of items, or 1 if a listing gives no hint."""
    if isinstance(items, range):
        return max(0, items.stop - items.start)
    return items.most if isinstance(items, Listing) else len(items) if isinstance(items, Sized) else 1


def without_repeats(ev: "Evaluator", listing: Iterable[Any]) -> list[Any]:
    """Each item once, however the items are described."""
    items = list(listing)
    if all(map(is_plain, items)):
        return list(dict.fromkeys(items))
    kept: list[Any] = []
    explaining, ev.explaining = ev.explaining, False
    try:
        for item in items:
            check_deadline()
            if not any(ev.equal(item, each) for each in kept):
                kept.append(item)
    finally:
        ev.explaining = explaining
    return kept


def small_listing(ev: "Evaluator", collection: Any, limit: int = MAX_LISTED) -> Iterable[Any] | None:
    items = ev.elements(collection)
    return items if items is not None and extent(items) <= limit else None


def listed(ev: "Evaluator", collection: Any) -> list[Any]:
    items = small_listing(ev, collection)
    if items is None:
        raise Unsettled("this needs a finite set that can be listed")
    return list(dict.fromkeys(items))
