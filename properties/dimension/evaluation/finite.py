"""The measures of a finite class, from its table. A class of listed finite sets needs no lemma."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from lfl.classes import enumerations
from lfl.classes.families import Family
from lfl.evaluator.certificates import certificate
from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bound, Bounds, Question
from lfl.evaluator.findings import Explained, Rejected, evidence
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Described, ordered
from lfl.kernel.checkers.dimension.searches import Shattering, Symmetry, check_teaching, deepest_tree, most_labelled
from lfl.kernel.checkers.dimension.table import Table
from lfl.kernel.typed.terms import Term
from lfl.properties.dimension.evaluation.described import credit, described
from lfl.properties.dimension.evaluation.languages import product_of
from lfl.properties.dimension.evaluation.sizes import has_table, is_large, size_by_parameters
from lfl.properties.dimension.evaluation.tabulation import labellings, tabulate
from lfl.properties.dimension.evaluation.upper import at_most

HANDLERS = Handlers()

_FEW_LISTED = 1000  # elements, over all the sets of a class


def _same(value: Any) -> Any:
    return value


class FiniteClass(NamedTuple):
    """A table, and how to show its points and members."""

    table: Table
    cls: Term | None = None
    point: Callable[[Any], Any] = _same
    member: Callable[[Any], Any] = _same


def finite_class(ev: Evaluator, collection: Any) -> FiniteClass:
    """Raises `Unsettled` if the class is not seen to be finite, or is too large."""
    term = ev.term_of(collection)
    return ev.remembered(("finite class", term, ev.alphabet), partial(_finite_class, ev, collection, term))


def _finite_class(ev: Evaluator, collection: Any, term: Term) -> FiniteClass:
    if isinstance(collection, frozenset):
        return FiniteClass(listed_table(ev, collection), term)
    if product := product_of(ev, collection):
        ev.rely("automata")
        return FiniteClass(product.table(), term)
    shape = described(ev, collection)
    table = tabulate(shape.definition)
    credit(ev, shape.definition)
    return FiniteClass(table, term, shape.point, shape.member)


def is_small(sets: frozenset[frozenset[Any]]) -> bool:
    """Then the exact value of a measure is cheap, and explains more than a bound."""
    return sum(map(len, sets)) < _FEW_LISTED


def listed_table(ev: Evaluator, sets: frozenset[frozenset[Any]]) -> Table:
    def table() -> Table:
        return Table.of_sets(ordered(sets, ev.alphabet), ordered(frozenset().union(*sets), ev.alphabet))

    return table() if is_small(sets) else ev.remembered(("listed table", sets, ev.alphabet), table)


def symmetries(ev: Evaluator, table: Table) -> list[Symmetry]:
    offered: list[Symmetry] = certificate(ev.find, "symmetries", list[Symmetry], table)
    return offered


def _search(ev: Evaluator, op: str, finite: FiniteClass, *rest: Any) -> Bounds:
    """A point that splits the members as an earlier one does, or not at all, changes no measure."""
    table, size = finite.table, whole(rest[0], "the number of points", 0) if rest else 0
    found: Any = None
    if op == "size" or not table.members:
        value = len(table.members) - (op in ("vc", "littlestone"))
    elif op == "vc":
        value = len(found := Shattering(table.splits, symmetries(ev, table)).largest(math.inf))
    elif op == "growth":
        value, found = most_labelled(table.splits, size, symmetries(ev, table))
    elif op == "littlestone":
        value, found = deepest_tree(table.splits)
    else:
        lessons, hardest = certificate(ev.find, "teaching sets", tuple[list[list[int]], int], table.splits)
        check_teaching(table.splits, lessons, hardest)
        value, found = len(lessons[hardest]), (hardest, lessons[hardest])
    return Bounds(value, value, (evidence(f"dimension.tables.{op}", finite=finite, value=value, found=found),))


def measured(ev: Evaluator, question: Question) -> Bounds:
    def search() -> Bounds:
        return _search(ev, question.op, finite_class(ev, question.args[0]), *question.args[1:])

    return ev.remembered(("table", question.term, ev.alphabet), search)


@HANDLERS.proof_rule("table", basis="complete search")
def by_table(ev: Evaluator, question: Question) -> Any:
    return measured(ev, question) if question.term.args[0].type.is_class else NotImplemented


def _add_handler(op: str) -> None:
    @HANDLERS.operation(op, frozenset, basis="complete search")
    def of_listed_sets(ev: Evaluator, sets: frozenset[frozenset[Any]], *rest: Any) -> Explained:
        bounds = _search(ev, op, FiniteClass(listed_table(ev, sets)), *rest)
        return Explained(bounds.low, bounds.notes)


for _op in ("vc", "growth", "littlestone", "teaching"):
    _add_handler(_op)


@HANDLERS.operation("vc at cuts", frozenset)
def _vc_at_cuts(ev: Evaluator, sets: frozenset[frozenset[Any]], cuts: Iterable[Bound]) -> Any:
    """Search only for the sizes that a comparison asks about. Three shattered points may be found at once, while the
    exact dimension takes hours."""
    if is_small(sets):
        return NotImplemented
    finite = FiniteClass(listed_table(ev, sets))
    search = Shattering(finite.table.splits, symmetries(ev, finite.table))
    high = len(finite.table.members).bit_length() - 1
    shattered: tuple[int, ...] = ()
    for cut in sorted(cuts):
        if 0 < cut <= high:
            if (found := search.find(cut)) is None:
                high = cut - 1
            else:
                shattered = found
    why = evidence("dimension.tables.vc_between", finite=finite, found=shattered, high=high, cuts=tuple(cuts))
    return Explained(Bounds(len(shattered), high), (why,))


@HANDLERS.operation("growth at cuts", frozenset)
def _growth_at_cuts(ev: Evaluator, sets: frozenset[frozenset[Any]], size: Any, cuts: Iterable[Bound]) -> Any:
    """A comparison needs no search if the first points get enough labellings or the class has too few members."""
    if is_small(sets):
        return NotImplemented
    table = listed_table(ev, sets)
    chosen = table.splitters[: whole(size, "the number of points", 0)].tolist()
    count, members = len(labellings(table, chosen)), len(table.members)
    if max(cuts) <= count:
        why = evidence("dimension.points.labelled", points=[table.points[each] for each in chosen], count=count)
        return Explained(Bounds(count, members), (why,))
    if min(cuts) > members:
        return Explained(Bounds(count, members), at_most(members, "the class has no more members").notes)
    return NotImplemented


@HANDLERS.operation("size", Family, basis="complete enumeration")
def _size_of_family(ev: Evaluator, family: Family) -> Any:
    """Each built-in class that is not finite has a member for every length of string."""
    if family.is_finite:
        return enumerations.count(family)
    return math.inf if family.alphabet else NotImplemented


@HANDLERS.operation("size", Described, basis="complete search")
def _size_by_table(ev: Evaluator, collection: Described) -> Any:
    """Comparing a few members pair by pair would ask the solver about each pair."""
    if not has_table(ev, collection):
        return NotImplemented
    if is_large(ev, collection):
        try:
            bounds = size_by_parameters(ev, collection)
        except Rejected:
            return NotImplemented
    else:
        bounds = _search(ev, "size", finite_class(ev, collection))
    return Explained(bounds.low, bounds.notes)
