"""Searching a graph that is given by a function from a node to its successors."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from lfl.kernel.limits import TooLarge, check_deadline

Node = TypeVar("Node", bound=Hashable)

MAX_NODES = 5_000_000


def closure(
    starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]], limit: int = MAX_NODES
) -> Iterator[Node]:
    """Each node that the starts reach, once, and nearest first."""
    queue = list(dict.fromkeys(starts))
    seen = set(queue)
    for node in queue:
        yield node
        check_deadline()
        if len(queue) > limit:
            raise TooLarge(f"the check needs more than {limit:,} combinations of states")
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)
