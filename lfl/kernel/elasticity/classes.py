"""The structure of a class that the theorems need: its operands, and whether it and its members are countable."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.elasticity.scales import is_linear
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.flat import sets
from lfl.kernel.flat.classes import FlatClass, Part, flat_class
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.listings import small_listing
from lfl.kernel.procedures import satisfy
from lfl.kernel.values import Combination, Described, Listed
from lfl.logic import formulas as f
from lfl.logic.limits import NoValue, OutOfTime, Unsettled
from lfl.logic.terms import Term, number, substitute, subterms, variable, variables_of
from lfl.logic.types import BOOL, INT, REAL, STRING

_SPACING = number(Fraction(1, 10**9))
_PARTIAL = ("div", "mod", "pow", "sqrt", "ln", "log2", "index", "member", "min", "max")


def operands(collection: Any) -> list[Any]:
    """The classes of which this is the `union`."""
    if isinstance(collection, Combination) and collection.op == "union":
        return [each for part in collection.parts for each in operands(part)]
    return [collection]


def built_ins(collection: Any) -> list[Family]:
    """The built-in classes from which this one is combined, in any way."""
    if isinstance(collection, Combination):
        return [each for part in collection.parts for each in built_ins(part)]
    return [collection] if isinstance(collection, Family) else []


def union_of(parts: Sequence[Any]) -> Any:
    return parts[0] if len(parts) == 1 else Combination("union", tuple(parts))


def require_value(ev: Evaluator, collection: Any) -> None:
    """Raise `NoValue` if some member is found to have none."""
    if isinstance(collection, Combination):
        for each in collection.parts:
            require_value(ev, each)
    elif isinstance(collection, Listed):
        for each in collection.items:
            if isinstance(each, Described | Combination):
                _flattens(ev, Listed((each,)))
    elif isinstance(collection, Described) and not _flattens(ev, collection):
        # A set that the definition names is evaluated lazily, so its condition must be shown to have a value.
        for each in subterms(collection.term):
            if each.op == "comprehension" and not each.free and each is not collection.term:
                _require_condition(ev, each)


def _require_condition(ev: Evaluator, comprehension: Term) -> None:
    if any(each.op in _PARTIAL for each in subterms(comprehension)):
        flat_class(ev, Listed((ev.value(comprehension),)))


def _flattens(ev: Evaluator, collection: Any) -> bool:
    try:
        flat_class(ev, collection)
    except (NoValue, OutOfTime):
        raise
    except Unsettled:
        return False
    return True


def is_finite(ev: Evaluator, collection: Any) -> bool:
    """Whether the class evidently has finitely many members."""
    if isinstance(collection, Family):
        return collection.is_finite
    if isinstance(collection, Combination):
        finite = [is_finite(ev, part) for part in collection.parts]
        return finite[0] if collection.op == "minus" else any(finite) if collection.op == "inter" else all(finite)
    return ev.elements(collection) is not None


def is_discrete(*variables: Term) -> bool:
    """Whether the variables have countably many values, only finitely many of them below each size."""
    return all(each.type != REAL for each in variables)


def point_of(ev: Evaluator, members: Any) -> Term:
    """A flat variable, or a tuple of them, that can be any element of a set."""
    term, flattener = ev.term_of(members), Flattener(ev)
    ranges = [] if term.type.element == STRING else sets.alternatives(flattener, term)
    return sets.point_for(flattener, ranges, term.type.element)


def is_countable(ev: Evaluator, members: Any) -> bool:
    if small_listing(ev, members) is not None or is_discrete(*variables_of(point_of(ev, members))):
        return True
    return _is_spaced(ev, flat_class(ev, Listed((members,))))


def has_countable_universe(ev: Evaluator, collection: Any) -> bool:
    """Whether the union of all the members is evidently countable."""

    def countable(part: Any) -> bool:
        if isinstance(part, frozenset) or ev.term_of(part).type.element.element == STRING:
            return True
        if isinstance(part, Listed):
            return all(is_countable(ev, each) for each in part.items)
        flat = flat_class(ev, part)
        return is_discrete(*flat.coordinates) or (is_discrete(*flat.whole.parameters) and _is_spaced(ev, flat))

    return all(map(countable, operands(collection)))


def _is_spaced(ev: Evaluator, flat: FlatClass) -> bool:
    """Whether no two points of one member are very close. Then each bounded part of a member is finite."""
    other = {each: variable(each.data, each.type) for each in flat.coordinates if each.type == REAL}
    close = [f.less(f.sub(*pair), _SPACING) for each in other.items() for pair in (each, each[::-1])]
    distinct = f.not_(f.all_of(f.equal(*each) for each in other.items()))
    inside = f.all_of([flat.universe, flat.whole.member])
    return satisfy(ev, f.all_of([flat.whole.valid, inside, substitute(inside, other), distinct, *close])) is None


def has_countably_many_members(flat: FlatClass) -> bool:
    """Real parameters give only countably many sets of whole numbers, if the arithmetic is linear.

    Each such set has a definition with no real number in it (Weispfenning 1999).
    """

    def is_presburger(part: Part) -> bool:
        sorts = {each.type for each in subterms(f.all_of([flat.universe, part.member])) if each.op == "var"}
        return is_discrete(*flat.coordinates) and sorts <= {BOOL, INT, REAL} and is_linear(flat.universe, part.member)

    return all(is_discrete(*part.parameters) or is_presburger(part) for part in flat.parts)
