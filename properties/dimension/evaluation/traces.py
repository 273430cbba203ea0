"""The labellings that any kind of class gives to points that are written out."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from lfl.classes.enumerations import least_member
from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.listings import small_listing, without_repeats
from lfl.evaluator.values import Described, Listed, is_number, is_plain, ordered
from lfl.kernel.checkers.dimension.table import Table
from lfl.kernel.limits import NoValue, OutOfTime, Unsettled, check_deadline
from lfl.kernel.typed.types import STRING
from lfl.languages.regular import RegularLanguage
from lfl.properties.dimension.evaluation.definition import Labelling
from lfl.properties.dimension.evaluation.described import credit, described
from lfl.properties.dimension.evaluation.labelling import Labeller
from lfl.properties.dimension.evaluation.languages import features_of, holding, product_of
from lfl.properties.dimension.evaluation.tabulation import labellings, restricted

# For a labelling of the first few points: None if no member gives it, or else a way to get such a member.
Giver = Callable[[Labelling], Callable[[], Any] | None]


def written_points(ev: Evaluator, collection: Any) -> list[Any] | None:
    """The different points of a finite set, in order, or None if it cannot be listed."""
    listing = small_listing(ev, ev.as_set(collection))
    if listing is None:
        return None
    points = list(listing)
    if all(map(is_plain, points)):
        return ordered(set(points), ev.alphabet)
    require_written(points)
    return without_repeats(ev, points)


def require_written(points: Iterable[Any]) -> None:
    for point in points:
        if type(point) is tuple:
            require_written(point)
        elif not (is_plain(point) or is_number(point)):
            raise Unsettled("a point must be made of numbers, truth values, strings and listed sets of rationals")


def giver(ev: Evaluator, collection: Any, points: Sequence[Any]) -> Giver:
    if isinstance(collection, Family):
        return _built_in(ev, collection, points)
    if isinstance(collection, frozenset | Listed):
        return _listed(ev, collection, points)
    try:
        return _solved(ev, collection, points)
    except (NoValue, OutOfTime):
        raise
    except Unsettled:
        if small_listing(ev, collection) is None:
            raise
    return _listed(ev, collection, points)


def _solved(ev: Evaluator, collection: Any, points: Sequence[Any]) -> Giver:
    shape = described(ev, collection)
    labeller = Labeller(shape.definition, [shape.values(point) for point in points])
    credit(ev, shape.definition)

    def give(labelling: Labelling) -> Callable[[], Any] | None:
        values = labeller.member(labelling)
        return None if values is None else partial(shape.member, values)

    return give


def _listed(ev: Evaluator, collection: Any, points: Sequence[Any]) -> Giver:
    members = list(ev.elements(collection) or ())
    if isinstance(collection, frozenset) and all(map(is_plain, points)):
        holds = [[point in member for point in points] for member in members]
    else:
        holds = [[bool(ev.contains(member, point)) for point in points] for member in members]
    return _tabled(Table.of(points, members, np.array(holds, dtype=bool).reshape(len(members), len(points))))


def _tabled(table: Table) -> Giver:
    by_length: dict[int, dict[Labelling, Any]] = {}

    def give(labelling: Labelling) -> Callable[[], Any] | None:
        check_deadline()
        if len(labelling) not in by_length:
            by_length[len(labelling)] = labellings(table, range(len(labelling)))
        found = by_length[len(labelling)]
        return partial(found.get, labelling) if labelling in found else None

    return give


def _built_in(ev: Evaluator, family: Family, points: Sequence[Any]) -> Giver:
    foreign = [not set(point) <= set(family.alphabet) for point in points]
    if features := features_of(family):
        ev.rely("own features")
        found = [features(point) for point in points]

        def collect(labelling: Labelling) -> Callable[[], Any] | None:
            check_deadline()
            allowed = frozenset().union(*compress(found, labelling))
            if any(
                (own <= allowed and not out) != label
                for own, out, label in zip(found, foreign, labelling, strict=False)
            ):
                return None
            return partial(least_member, family, list(compress(points, labelling)))

        return collect
    if product := product_of(ev, family):
        ev.rely("automata")
        holds = np.array([holding(product, point) for point in points], dtype=bool).reshape(-1, len(product.members))
        return _tabled(Table.of(points, product.members, holds.T))

    def choose(labelling: Labelling) -> Callable[[], Any] | None:
        check_deadline()
        if any(compress(foreign, labelling)):
            return None
        outside = [point for point, out, label in zip(points, foreign, labelling, strict=False) if not (label or out)]
        member = _extreme_member(ev, family, list(compress(points, labelling)), outside)
        return None if member is None else lambda: member

    return choose


def _extreme_member(ev: Evaluator, family: Family, inside: list[Any], outside: list[Any]) -> RegularLanguage | None:
    """A member that holds one list of strings and avoids the other, or None if there is none."""
    alphabet = family.alphabet
    for language in (
        RegularLanguage.from_words(inside, alphabet),
        RegularLanguage.from_words(outside, alphabet).complement(alphabet),
    ):
        if ev.contains(family, language):
            return language
    if family.name != "Reversible" or None in family.sizes:
        raise Unsettled(f"lfl cannot tell whether a member of {family} gives these strings every labelling")
    from lfl.learners.standard import standard_learner

    ev.rely("Angluin's theorem on reversible languages")  # her learner's guess is the least member that holds the data
    least = standard_learner(family)(tuple(inside))
    return None if any(word in least for word in outside) else least


def labelling_count(ev: Evaluator, collection: Any, points: Sequence[Any]) -> int:
    """How many labellings the members give."""
    if isinstance(collection, Described) and ev.term_of(collection).type.element.element != STRING:
        shape = described(ev, collection)
        if shape.definition.arithmetic:
            table = restricted(shape.definition, shape.placed(points))
            credit(ev, shape.definition)
            return len(table.members)
    give = giver(ev, collection, points)
    given: list[Labelling] = [()] if give(()) else []
    for _ in points:
        given = [(*labelling, label) for labelling in given for label in (False, True) if give((*labelling, label))]
    return len(given)
