"""The side conditions of the theorems on learning: a text is countable, and so are a learner's guesses."""

from fractions import Fraction
from typing import Any

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.classes import FlatClass, Part, flat_class
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import small_listing
from lfl.evaluator.procedures import satisfy
from lfl.evaluator.values import Listed
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import number, substitute, subterms, variable
from lfl.kernel.typed.types import BOOL, INT, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.terms import variables_of
from lfl.properties.elasticity.evaluation.classes import is_discrete, lies_in, operands, point_of

HANDLERS = Handlers()

_SPACING = number(Fraction(1, 10**9))

REAL_PARAMETERS = "tell-tales prove nothing here: with real parameters there may be uncountably many members"


@HANDLERS.operation("definition has_countable_members")
def need_countable_universe(ev: Evaluator, collection: Any) -> bool:
    """Raise `Unsettled` unless each member is evidently countable."""
    if not all(_has_countable_universe(ev, each) for each in operands(collection)):
        raise Unsettled("a text lists only countably many elements, and the members may have more")
    return True


@HANDLERS.operation("definition countable")
def is_countable(ev: Evaluator, members: Any) -> Any:
    """True, or else `NotImplemented`."""
    require_defined_sets(ev, members)
    if not ev.term_of(members).type.is_class:
        return _is_countable(ev, members) or NotImplemented
    described = [e for e in operands(members) if not (isinstance(e, frozenset | Listed) or lies_in(e, "ContextFree"))]
    return all(has_countably_many_members(flat_class(ev, each)) for each in described) or NotImplemented


def _has_countable_universe(ev: Evaluator, operand: Any) -> bool:
    if isinstance(operand, frozenset) or ev.term_of(operand).type.element.element == STRING:
        return True
    if isinstance(operand, Listed):
        return all(_is_countable(ev, each) for each in operand.items)
    flat = flat_class(ev, operand)
    return is_discrete(*flat.coordinates) or (is_discrete(*flat.whole.parameters) and _is_spaced(ev, flat))


def _is_countable(ev: Evaluator, members: Any) -> bool:
    if small_listing(ev, members) is not None or is_discrete(*variables_of(point_of(ev, members))):
        return True
    return _is_spaced(ev, flat_class(ev, Listed((members,))))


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
        return is_discrete(*flat.coordinates) and sorts <= {BOOL, INT, REAL} and f.is_linear(flat.universe, part.member)

    return all(is_discrete(*part.parameters) or is_presburger(part) for part in flat.parts)
