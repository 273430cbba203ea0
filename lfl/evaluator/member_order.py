"""The order of a listed class whose members are not written out in place: smallest first, however they are stored."""

import math
from collections.abc import Sequence
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.listings import small_listing, without_repeats
from lfl.evaluator.values import Combination, Described, Listed, is_plain, ordered
from lfl.kernel.limits import Unsettled

NO_ORDER = (
    "a learner needs the members of its class in an order, and a variable gives one only to finitely many members, "
    "all but one of them finite; write the class itself in place of the variable"
)


def comes_from_lists(ev: Evaluator, collection: Any) -> bool:
    """Whether the class is a list or a powerset, or is picked or joined from those. Any other has parameters."""
    if isinstance(collection, Combination) and collection.op in ("union", "inter", "minus"):
        sources = collection.parts if collection.op == "union" else collection.parts[:1]
        return all(comes_from_lists(ev, each) for each in sources)
    if isinstance(collection, Described) and collection.op == "comprehension":
        return comes_from_lists(ev, ev.value(collection.term.args[0]))
    return isinstance(collection, frozenset | Listed) or (
        isinstance(collection, Described) and collection.op == "powerset"
    )


def smallest_first(ev: Evaluator, collection: Any, alphabet: Sequence[str], written: bool = True) -> list[Any]:
    """The finite members by size and then by their elements, and after them the infinite ones.

    Those stay in the order written. If the class was not `written`, two of them have no order.
    """
    listing = small_listing(ev, collection)
    if listing is None:
        raise Unsettled(NO_ORDER)
    members = list(listing)
    if len(members) < 2:
        return members
    finite, infinite = {}, []
    for member in members:
        if (elements := _elements(ev, member)) is None:
            infinite.append(member)
        else:
            finite[elements] = member
    if not written and len(without_repeats(ev, infinite)) > 1:
        raise Unsettled(NO_ORDER)
    return [*(finite[each] for each in ordered(finite, alphabet)), *infinite]


def _elements(ev: Evaluator, member: Any) -> frozenset[Any] | None:
    """None if the member is proved infinite."""
    listing = small_listing(ev, member)
    if listing is not None and all(map(is_plain, items := list(listing))):
        return frozenset(items)
    size = ev.attempt("size", member)
    if size is NotImplemented:
        size = getattr(ev.attempt("by counting", ev.question("size", (member,))), "low", None)
    if size != math.inf:
        raise Unsettled("a member of a listed class could be neither listed nor shown infinite, so it has no place")
    return None
