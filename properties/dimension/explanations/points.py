"""What a class does to points that are written out."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import note
from lfl.evaluator.values import finite_set
from lfl.kernel.typed.terms import Term
from lfl.properties.dimension.evaluation.definition import Labelling
from lfl.properties.dimension.evaluation.labelling import all_labellings
from lfl.properties.dimension.evaluation.lower import Members
from lfl.properties.dimension.evaluation.traces import giver
from lfl.properties.dimension.explanations import MOST_SHOWN, Notes

_MOST_LISTED = 8  # points for whose every labelling the evidence names a member


def shattered(ev: Evaluator, cls: Term | None, points: Sequence[Any], members: Members, is_bound: bool) -> Notes:
    lead = f"at least {len(points)}: " * is_bound
    if not points:
        yield note("shattered", lead + "the class has a member, {member}", member=members[()](), points=[], cls=cls)
        return
    listed = sorted(members, reverse=True) if len(points) <= _MOST_LISTED else []
    values = {"points": list(points), "members": [(each, members[each]()) for each in listed], "cls": cls}
    if len(points) <= MOST_SHOWN:
        yield note("shattered", lead + "shatters {points}", **values)
    else:
        first, more = list(points[:MOST_SHOWN]), len(points) - MOST_SHOWN
        yield note("shattered", lead + "shatters {first} and {more} more", **values, first=first, more=more)


def omitted(ev: Evaluator, points: Sequence[Any], labelling: Labelling, collection: Any) -> Notes:
    """Of many points, only so many are named as already miss their labels."""
    if collection is not None and len(points) > _MOST_LISTED:
        give = giver(ev, collection, points)
        enough = bisect_left(range(len(points)), True, key=lambda length: give(labelling[:length]) is None)
        points, labelling = points[:enough], labelling[:enough]
    inside = list(compress(points, labelling))
    outside = [point for point, label in zip(points, labelling, strict=True) if not label]
    template = {
        (True, True): "no member holds {inside} and leaves out {outside}",
        (True, False): "no member holds " + ("all of " if len(inside) > 1 else "") + "{inside}",
        (False, True): "no member leaves out " + ("all of " if len(outside) > 1 else "") + "{outside}",
        (False, False): "the class has no member",
    }[bool(inside), bool(outside)]
    yield note("omitted", template, inside=inside, outside=outside, points=list(points), labelling=list(labelling))


def unlisted(ev: Evaluator, points: Sequence[Any], members: Members) -> Notes:
    lacking = next(each for each in all_labellings(len(points)) if each not in members)
    yield note("rejection", "no listed member holds just {inside}", inside=finite_set(compress(points, lacking)))


def labelled(ev: Evaluator, points: Sequence[Any], count: int) -> Notes:
    reason = "the labellings of {points}" if points else "the class has a member" if count else "no member is needed"
    yield note("labellings", "at least {count}: " + reason, count=count, points=list(points))
