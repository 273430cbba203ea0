"""Members of a union or an intersection of classes, put together from members of each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import Term
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.definition import Definition, Labelling, Values
from lfl.search.dimension.swapping import codes_of

_MOST_PAIRS = 1 << 22


def independent_classes(definition: Definition) -> list[Definition]:
    """Classes with no parameter in common, such that a member is the union, or the intersection, of one from each."""
    holds = definition.holds
    if holds.op not in ("and", "or"):
        return []
    groups: list[frozenset[Term]] = [frozenset([each]) for each in definition.parameters]
    for part in (*holds.args, *f.conjuncts(definition.valid)):
        joined = [group for group in groups if not group.isdisjoint(part.free)]
        groups = [group for group in groups if group not in joined] + [frozenset().union(*joined)] * bool(joined)
    if len(groups) < 2:
        return []

    def about(group: frozenset[Term], parts: Sequence[Term]) -> list[Term]:
        return [part for part in parts if part.free <= {*group, *definition.point}]

    return [
        replace(
            definition,
            parameters=tuple(each for each in definition.parameters if each in group),
            valid=f.all_of(about(group, f.conjuncts(definition.valid))),
            holds=f.rebuild(holds, about(group, holds.args)),
        )
        for group in groups
    ]


def recombined(definition: Definition, found: Mapping[Definition, Mapping[Labelling, Values]]) -> list[Values]:
    """A member for each labelling that the members found for the independent classes give together."""
    combine = np.bitwise_and if definition.holds.op == "and" else np.bitwise_or
    codes = np.array([-1 if definition.holds.op == "and" else 0])
    rows: list[Values] = [()]
    for members in found.values():
        check_deadline()
        if not 0 < len(codes) * len(members) <= _MOST_PAIRS:
            return []
        own = list(members.values())
        codes, first = np.unique(combine.outer(codes, codes_of(np.array(list(members)))), return_index=True)
        rows = [rows[place // len(own)] + own[place % len(own)] for place in first.tolist()]
    order = [each for part in found for each in part.parameters]
    places = [order.index(each) for each in definition.parameters]
    return [tuple(row[place] for place in places) for row in rows]
