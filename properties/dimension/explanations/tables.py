"""What the complete search of a finite class's table found."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.properties.dimension.evaluation.finite import FiniteClass
from lfl.properties.dimension.evaluation.tabulation import labellings
from lfl.properties.dimension.explanations import Notes, counted, upper
from lfl.properties.dimension.explanations.points import shattered

_NO_MEMBER = "the class has no member"


def _points(finite: FiniteClass, positions: Sequence[int]) -> list[Any]:
    """A search numbers only the splitters."""
    return [finite.point(finite.table.points[finite.table.splitters[each]]) for each in sorted(positions)]


def _search(finite: FiniteClass) -> str:
    return f"a search of all {counted(len(finite.table.members), 'member')}"


def vc(ev: Evaluator, finite: FiniteClass, value: int, found: Sequence[int] | None) -> Notes:
    if found is None:
        yield note("table", _NO_MEMBER, value=value)
        return
    yield from _at_least(ev, finite, found)
    yield _at_most(finite, value)


def vc_between(ev: Evaluator, finite: FiniteClass, found: Sequence[int], high: int, cuts: Sequence[float]) -> Notes:
    if min(cuts) <= len(found):
        yield from _at_least(ev, finite, found)
    if max(cuts) > high:
        yield _at_most(finite, high)


def _at_least(ev: Evaluator, finite: FiniteClass, found: Sequence[int]) -> Notes:
    given = labellings(finite.table, [finite.table.splitters[each] for each in found])
    members = {labels: partial(finite.member, member) for labels, member in given.items()}
    return shattered(ev, finite.cls, _points(finite, found), members, is_bound=True)


def _at_most(finite: FiniteClass, value: int) -> Note:
    if (count := len(finite.table.members)) < 2 << value:
        return upper(value, f"the class has only {counted(count, 'member')}")
    return upper(value, f"{_search(finite)} finds no {value + 1} shattered points")


def growth(ev: Evaluator, finite: FiniteClass, value: int, found: Sequence[int] | None) -> Notes:
    if found:
        template = f"{{points}} get {{value}} labellings, and {_search(finite)} finds none that get more"
        yield note("table", template, value=value, points=_points(finite, found))
    else:
        yield note("table", "there is no point to tell members apart" if value else _NO_MEMBER, value=value)


def littlestone(ev: Evaluator, finite: FiniteClass, value: int, found: int | None) -> Notes:
    if found is None:
        yield note("table", _NO_MEMBER if value else "the class has one member", value=value)
        return
    forced = f"asking first about {{point}} forces {counted(value, 'mistake')}"
    (point,) = _points(finite, [found])
    yield note("table", f"{forced}, and {_search(finite)} finds no way to force more", value=value, point=point)


def teaching(ev: Evaluator, finite: FiniteClass, value: int, found: tuple[int, Sequence[int]] | None) -> Notes:
    if found is None or not value:
        yield note("table", "the class has no two members to tell apart", value=value)
        return
    template = f"teaching {{member}} takes {counted(value, 'example')}, such as {{points}}, and no member takes more"
    member = finite.member(finite.table.members[found[0]])
    yield note("table", template, value=value, member=member, points=_points(finite, found[1]))


def size(ev: Evaluator, finite: FiniteClass, value: int, found: None) -> Notes:
    yield note("table", "the members were listed, and {value} of them are different sets", value=value)
