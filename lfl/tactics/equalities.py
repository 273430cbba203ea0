"""Steps that carry a fact from one spelling of a formula to another."""

from collections.abc import Iterator, Sequence

from lfl.kernel.hol import solver
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.casts import cast
from lfl.kernel.hol.definitions import is_use
from lfl.kernel.hol.rules import rewritten
from lfl.kernel.hol.terms import Term, function, make, replaced
from lfl.kernel.hol.types import REAL
from lfl.kernel.limits import OutOfTime, Unsettled
from lfl.tactics.derivation import Derivation

_ARITHMETIC = ("_extended", "_abs", "_ceil", "_mod", "_log2", "sign")
_LONG_LIST = 100


def computed(steps: Derivation, goal: Term, facts: Sequence[int] = (), rule: str = "evaluate") -> int:
    """The goal, which computes to true once each fact is put in."""
    left = rewritten(goal, [steps.formula(each) for each in facts])
    if left.free:
        raise Unsettled("a variable is left")
    place = steps.step(rule, left)
    if steps.formula(place) is not left:
        raise Unsettled("the kernel computes that the formula is false")
    return place if left is goal else steps.step("replace", goal, place, *facts)


def exhibited(steps: Derivation, goal: Term, values: Sequence[Term]) -> int:
    """`exists x in D, ...: F`, where F is decided at these values."""
    if not values:
        return computed(steps, goal, (), "decide")
    if goal.op != "not" or goal.args[0].op != "forall":
        raise Unsettled("the formula asks for no witness")
    instance = steps.instance(goal.args[0], cast(values[0], goal.args[0].args[0].type.args[0]))
    guard, denial = steps.formula(instance).args[1].args
    facts = computed(steps, guard, (), "decide"), exhibited(steps, make("not", denial), values[1:])
    return steps.step("solve", goal, instance, *facts)


def respelt(steps: Derivation, fact: int, goal: Term) -> int:
    """The goal, from a fact that differs from it only in closed parts that compute to equal values."""
    if steps.formula(fact) is goal:
        return fact
    equations = _equations(steps, goal, steps.formula(fact))
    if rewritten(goal, [steps.formula(each) for each in equations]) is steps.formula(fact):
        return steps.step("replace", goal, fact, *equations)
    return solved(steps, goal, [fact, *equations])


def _equations(steps: Derivation, left: Term, right: Term) -> list[int]:
    if left is right:
        return []
    if left.type != right.type:
        raise Unsettled("two spellings have different types")
    is_alike = (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args))
    if is_alike and left.op != "defined" and left.args:
        try:
            return [each for pair in zip(left.args, right.args, strict=True) for each in _equations(steps, *pair)]
        except OutOfTime:
            raise
        except Unsettled:
            pass
    if left.loose or right.loose:
        raise Unsettled("two spellings differ under a quantifier")
    return [computed(steps, make("==", left, right), rule="decide")]


def solved(steps: Derivation, goal: Term, facts: Sequence[int]) -> int:
    """The goal, from the facts by connectives, equality and arithmetic, which may be on numbers that are infinite."""
    known, seen = list(facts), set[Term]()
    pending = [goal, *map(steps.formula, known)]
    while pending:
        for part in _open_parts(pending.pop(), seen):
            if (place := _arithmetic_fact(steps, part)) is not None:
                known.append(place)
                pending.append(steps.formula(place))
    formulas = [*map(steps.formula, known), make("not", goal)]
    lists = {each: fresh(each.type) for each in seen if _is_long_list(each)}  # the solver need not see their items
    if not solver.is_contradictory([replaced(each, lists) for each in formulas] if lists else formulas):
        raise Unsettled("the formula does not follow from the facts by arithmetic")
    if lists:
        general = function([*lists.values()], replaced(make("not", make("and", *formulas)), lists))
        known.append(steps.arithmetic(general, [*lists]))
    return steps.step("solve", goal, *known)


def _is_long_list(term: Term) -> bool:
    return term.op in ("set", "sequence") and len(term.args) > _LONG_LIST


def _open_parts(term: Term, seen: set[Term]) -> Iterator[Term]:
    """The parts that the solver sees."""
    if term not in seen and term.op not in ("lambda", "defined"):
        seen.add(term)
        yield term
        for each in () if _is_long_list(term) else term.args:
            yield from _open_parts(each, seen)


def _arithmetic_fact(steps: Derivation, term: Term) -> int | None:
    if not is_use(term) or term.args[0].op != "defined":
        return None
    if term.args[0].data[0].startswith(_ARITHMETIC):
        return steps.step("unfold", term)
    if term.type == REAL and not term.free:
        try:
            return steps.step("evaluate", term)
        except OutOfTime:
            raise
        except Unsettled:
            pass
    return None
