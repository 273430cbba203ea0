"""Breadth-first search of a graph whose nodes are numbers: by numpy while the frontier is wide."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable

import numpy as np

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.dfa import Numbers

_DENSE = 1 << 24  # Up to here a flag for every number is cheaper than a set.
BATCH = 1 << 13  # nodes
_WIDE = 24  # nodes
_MOST_MATCHES = 8_000_000


class Seen:
    """A set of numbers below a bound."""

    def __init__(self, bound: int) -> None:
        self._flags = np.zeros(bound, np.bool_) if bound <= _DENSE else None
        self._view = None if self._flags is None else self._flags.view(np.uint8).data
        self._members: set[int] = set()

    def add(self, number: int) -> bool:
        """Whether the number is new."""
        if self._view is None:
            if number in self._members:
                return False
            self._members.add(number)
        elif self._view[number]:
            return False
        else:
            self._view[number] = 1
        return True

    def add_many(self, numbers: Numbers) -> Numbers:
        """The places where new numbers first occur, in order."""
        if self._flags is None:
            known = np.frombuffer(bytes(map(self._members.__contains__, numbers.tolist())), np.bool_)
        else:
            known = self._flags.take(numbers)
        places = np.flatnonzero(~known)
        # Sorting each number with its place as the low digits puts first occurrences first.
        shift = len(numbers).bit_length()
        keys = np.sort(numbers.take(places) << shift | places)
        fresh = keys >> shift
        first = np.ones(len(keys), np.bool_)
        first[1:] = fresh[1:] != fresh[:-1]
        if self._flags is None:
            self._members.update(fresh.tolist())
        else:
            self._flags[fresh] = True
        return np.sort(keys[first] & (1 << shift) - 1)


def reachable(
    starts: Iterable[int],
    bound: int,
    after_one: Callable[[int], Iterable[int]],
    after_many: Callable[[Numbers], Numbers],
) -> Numbers:
    """The nodes, all below the bound, that the starts reach, in the order in which they are found."""
    seen = Seen(bound)
    nodes, done = array("q", filter(seen.add, starts)), 0
    while done < len(nodes):
        if len(nodes) - done < _WIDE:
            if not done & 255:
                check_deadline()
            nodes.extend(filter(seen.add, after_one(nodes[done])))
            done += 1
        else:
            check_deadline()
            frontier = np.array(nodes[done : done + BATCH])
            targets = after_many(frontier)
            nodes.frombytes(targets.take(seen.add_many(targets)).tobytes())
            done += len(frontier)
    return np.array(nodes)


class Index:
    """The places in a list that have each key. Keys are below a bound."""

    def __init__(self, keys: Numbers, bound: int) -> None:
        # Sparse keys are replaced by their ranks, and one more rank stands for all that do not occur.
        self._known = None if bound <= (1 << 20) + 8 * len(keys) else np.append(np.sort(keys), bound)
        slots = self._slots(keys)
        self._counts = np.bincount(slots, minlength=bound if self._known is None else len(self._known))
        self._firsts = self._counts.cumsum() - self._counts
        self._order = np.argsort(slots, kind="stable")
        self._views = self._order.data, self._firsts.data, self._counts.data
        self.is_unique = np.count_nonzero(self._counts) == len(keys)

    def _slots(self, keys: Numbers) -> Numbers:
        if self._known is None:
            return keys
        ranks = np.searchsorted(self._known, keys)
        return np.where(self._known.take(ranks) == keys, ranks, len(self._known) - 1)

    def of_one(self, key: int) -> Iterable[int]:
        if self._known is not None:
            known = self._known.data
            key = rank if known[rank := bisect_left(known, key)] == key else -1
        order, firsts, counts = self._views
        return order[firsts[key] : firsts[key] + counts[key]]

    def of_many(self, keys: Numbers) -> tuple[Numbers, Numbers]:
        """For each match: which of these keys it has, and its place in the list."""
        slots = self._slots(keys)
        counts, firsts = self._counts.take(slots), self._firsts.take(slots)
        if self.is_unique:
            owners = counts.astype(np.bool_).nonzero()[0]
            return owners, self._order.take(firsts.take(owners))
        ends = counts.cumsum()
        if len(ends) and ends[-1] > _MOST_MATCHES:
            raise TooLarge(f"one step of the search has more than {_MOST_MATCHES:,} arcs")
        owners = np.arange(len(keys)).repeat(counts)
        return owners, self._order.take((firsts - ends + counts).take(owners) + np.arange(len(owners)))


def numbering(nodes: Numbers, bound: int) -> Callable[[Numbers], Numbers]:
    """Gives the places of some of these distinct nodes in their list."""
    if bound > _DENSE:
        index = Index(nodes, bound)
        return lambda some: index.of_many(some)[1]
    places = np.empty(bound, np.int64)
    places[nodes] = np.arange(len(nodes))
    return places.take


def ranks(goals: Numbers, sources: Numbers, targets: Numbers, bound: int) -> Numbers:
    """For each node below the bound: 0 at a goal, -1 if no edges lead to one, or else more than at some next node."""
    found = np.full(bound, -1)
    found[goals] = 0
    if found.any():
        doubtful = found.take(sources) < 0
        sources, entering = sources[doubtful], Index(targets[doubtful], bound)

        def before_one(node: int) -> Iterable[int]:
            return map(sources.data.__getitem__, entering.of_one(node))

        def before_many(nodes: Numbers) -> Numbers:
            return sources.take(entering.of_many(nodes)[1])

        order = reachable(before_many(goals).tolist(), bound, before_one, before_many)
        found[order] = np.arange(len(order)) + 1
    return found
