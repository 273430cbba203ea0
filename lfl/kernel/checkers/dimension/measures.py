"""The measures of a class whose members can be listed, from its table."""

import math

from lfl.kernel.checkers.dimension import searches
from lfl.kernel.checkers.dimension.membership import membership, points_of
from lfl.kernel.checkers.dimension.table import Table, first_of_each
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.values import Value, extended, whole
from lfl.logic.limits import Unsettled


def _table(ev: Evaluation, cls: Value) -> Table | None:
    if type(cls) is frozenset:
        return Table.of_sets(cls, list(frozenset().union(*cls)))
    members = list(ev.listed(cls))
    if (points := points_of(ev, members)) is not None:
        return Table.of(points, members, membership(ev, members, points))
    return None


def _symmetries(ev: Evaluation, table: Table) -> list[searches.Symmetry]:
    return list(ev.certificate("symmetries", list[searches.Symmetry], table))


def measure(name: str, ev: Evaluation, cls: Value, *rest: Value) -> Value:
    """A point that splits the members as an earlier one does, or not at all, changes no measure."""
    table, size = _table(ev, cls), whole(rest[0], 0) if rest else 0
    if table is None:
        if name == "size":
            return NotImplemented
        raise Unsettled("the class is not a finite table")
    if name == "size" or not table.members:
        return extended(len(table.members) - (name in ("vc", "littlestone")))
    if name == "vc":
        return extended(len(searches.Shattering(table.splits, _symmetries(ev, table)).largest(math.inf)))
    if name == "growth":
        return extended(searches.most_labelled(table.splits, size, _symmetries(ev, table))[0])
    if name == "littlestone":
        return extended(searches.deepest_tree(table.splits)[0])
    lessons, hardest = ev.certificate("teaching sets", tuple[list[list[int]], int], table.splits)
    searches.check_teaching(table.splits, lessons, hardest)
    return extended(len(lessons[hardest]))


def labellings(ev: Evaluation, cls: Value, chosen: Value) -> Value:
    """How many labellings the members give to a finite set of points."""
    return extended(len(first_of_each(membership(ev, list(ev.listed(cls)), ev.distinct(ev.listed(chosen))))))


def shatters(ev: Evaluation, cls: Value, chosen: Value) -> Value:
    if ev.elements(chosen) is None or ev.elements(cls) is None:
        return NotImplemented
    return labellings(ev, cls, chosen) == extended(1 << len(ev.distinct(ev.listed(chosen))))
