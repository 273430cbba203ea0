"""The measures of a finite class, from its table. A class of listed finite sets needs no lemma."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from lfl.classes import enumerations, online
from lfl.classes.families import Family
from lfl.classes.shattering import largest_shattered, most_labelled
from lfl.classes.table import Table
from lfl.kernel.core.arithmetic import whole
from lfl.kernel.dimension.described import credit, described
from lfl.kernel.dimension.languages import product_of
from lfl.kernel.dimension.lower import shattered_note
from lfl.kernel.dimension.sizes import size_by_parameters
from lfl.kernel.dimension.structure import counted
from lfl.kernel.dimension.tabulation import tabulate
from lfl.kernel.dimension.upper import at_most
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Explained, Rejected, note
from lfl.kernel.listings import extent, small_listing
from lfl.kernel.registry import operation, proof_rule
from lfl.kernel.values import Described, ordered
from lfl.logic.terms import Term
from lfl.logic.types import STRING

_FEW_MEMBERS = 5000


def _same(value: Any) -> Any:
    return value


class FiniteClass(NamedTuple):
    """A table, and how to show its points and members."""

    table: Table
    cls: Term | None = None
    point: Callable[[Any], Any] = _same
    member: Callable[[Any], Any] = _same

    def points(self, positions: tuple[int, ...]) -> list[Any]:
        return [self.point(self.table.points[position]) for position in positions]

    @property
    def searched(self) -> str:
        return f"a search of all {counted(len(self.table.members), 'member')} finds no"


def finite_class(ev: Evaluator, collection: Any) -> FiniteClass:
    """Raises `Unsettled` if the class is not seen to be finite, or is too large."""
    term = ev.term_of(collection)
    return ev.remembered(("finite class", term, ev.alphabet), partial(_finite_class, ev, collection, term))


def _finite_class(ev: Evaluator, collection: Any, term: Term) -> FiniteClass:
    if isinstance(collection, frozenset):
        return FiniteClass(_listed_table(ev, collection), term)
    if product := product_of(ev, collection):
        ev.rely("automata")
        return FiniteClass(product.table(), term)
    shape = described(ev, collection)
    table = tabulate(shape.definition)
    credit(ev, shape.definition)
    return FiniteClass(table, term, shape.point, shape.member)


def _listed_table(ev: Evaluator, sets: frozenset[frozenset[Any]]) -> Table:
    return Table.of_sets(ordered(sets, ev.alphabet), ordered(frozenset().union(*sets), ev.alphabet))


def _exactly(value: int, template: str, /, **values: Any) -> Bounds:
    return Bounds(value, value, (note("table", template, value=value, **values),))


def _vc(finite: FiniteClass) -> Bounds:
    chosen = largest_shattered(finite.table)
    if chosen is None:
        return _exactly(-1, "the class has no member")
    size, count = len(chosen), len(finite.table.members)
    members = {labels: partial(finite.member, member) for labels, member in finite.table.labellings(chosen).items()}
    lower = shattered_note(finite.cls, finite.points(chosen), members, f"at least {size}: ")
    if count < 2 << size:
        reason = f"the class has only {counted(count, 'member')}"
    else:
        reason = f"{finite.searched} {size + 1} shattered points"
    return Bounds(size, size, (lower, *at_most(size, reason).notes))


def _growth(finite: FiniteClass, size: Any) -> Bounds:
    count, chosen = most_labelled(finite.table, whole(size, "the number of points", 0))
    if not chosen:
        return _exactly(count, "there is no point to tell members apart" if count else "the class has no member")
    return _exactly(
        count,
        f"{{points}} get {{value}} labellings, and {finite.searched}ne that get more",
        points=finite.points(chosen),
    )


def _littlestone(finite: FiniteClass) -> Bounds:
    depth, tree = online.littlestone(finite.table)
    if tree is None:
        return _exactly(depth, f"the class has {'one' if depth == 0 else 'no'} member")
    template = (
        f"asking first about {{point}} forces {counted(depth, 'mistake')}, and {finite.searched} way to force more"
    )
    return _exactly(depth, template, point=finite.points((tree.point,))[0])


def _teaching(finite: FiniteClass) -> Bounds:
    hardest = online.hardest_to_teach(finite.table)
    if hardest is None or not hardest[1]:
        return _exactly(0, "the class has no two members to tell apart")
    row, examples = hardest
    template = (
        f"teaching {{member}} takes {counted(len(examples), 'example')}, such as {{points}}, and no member takes more"
    )
    return _exactly(
        len(examples), template, member=finite.member(finite.table.members[row]), points=finite.points(examples)
    )


def _size(finite: FiniteClass) -> Bounds:
    return _exactly(len(finite.table.members), "the members were listed, and {value} of them are different sets")


_MEASURES: dict[str, Callable[..., Bounds]] = {
    "vc": _vc,
    "growth": _growth,
    "littlestone": _littlestone,
    "teaching": _teaching,
    "size": _size,
}


def measured(ev: Evaluator, question: Question) -> Bounds:
    def search() -> Bounds:
        return _MEASURES[question.op](finite_class(ev, question.args[0]), *question.args[1:])

    return ev.remembered(("table", question.term, ev.alphabet), search)


@proof_rule("table", basis="complete search")
def by_table(ev: Evaluator, question: Question) -> Any:
    return measured(ev, question) if question.term.args[0].type.is_class else NotImplemented


def _register(op: str) -> None:
    @operation(op, frozenset)
    def of_listed_sets(ev: Evaluator, sets: frozenset[frozenset[Any]], *rest: Any) -> Explained:
        bounds = _MEASURES[op](FiniteClass(_listed_table(ev, sets)), *rest)
        return Explained(bounds.low, bounds.notes)


for _op in ("vc", "growth", "littlestone", "teaching"):
    _register(_op)


@operation("size", Family, basis="complete enumeration")
def _size_of_family(ev: Evaluator, family: Family) -> Any:
    """Each built-in class that is not finite has a member for every length of string."""
    if family.is_finite:
        return enumerations.count(family)
    return math.inf if family.alphabet else NotImplemented


@operation("size", Described, basis="complete search")
def _size_by_table(ev: Evaluator, collection: Described) -> Any:
    """Comparing a few members pair by pair would ask the solver about each pair."""
    members = collection.term.type.element
    if collection.op != "family" or not members.is_set or members.element == STRING:
        return NotImplemented
    listing = small_listing(ev, collection)
    if listing is None:
        return NotImplemented
    if extent(listing) > _FEW_MEMBERS:
        try:
            bounds = size_by_parameters(ev, collection)
        except Rejected:
            return NotImplemented
    else:
        bounds = _size(finite_class(ev, collection))
    return Explained(bounds.low, bounds.notes)
