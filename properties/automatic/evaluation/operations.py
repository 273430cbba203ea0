"""Automata as one of the evaluator's decision procedures. The tables need numpy, so they are loaded only when used."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.procedures import require_defined
from lfl.evaluator.values import Described
from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import Term, subterms, variable
from lfl.kernel.typed.types import NAT_SET, REAL, STRING
from lfl.logic.formulas import block

HANDLERS = Handlers()

if TYPE_CHECKING:
    from lfl.languages.regular import RegularLanguage

_SHARE_BEFORE_THE_SOLVER = 1 / 4
_FEW_VARIABLES = 3
_QUANTIFIERS = ("forall", "exists")


def regular_language(ev: Evaluator, value: Any) -> "RegularLanguage":
    from lfl.properties.regular.evaluation.languages import regular

    language = regular(ev, value)
    if language is None:
        raise Unsettled("a language here is not known to be regular")
    return language


def languages(ev: Evaluator) -> Callable[[Term], "RegularLanguage"]:
    return lambda term: regular_language(ev, ev.value(term))


@HANDLERS.operation("as_regular", Described, basis="automata")
def _from_condition(ev: Evaluator, described: Described) -> Any:
    """A set of strings given by a condition, or as the values of an expression."""
    if described.op not in ("comprehension", "family") or described.term.type.element != STRING:
        return NotImplemented
    from lfl.properties.automatic.evaluation.constraints import NotAutomatic
    from lfl.properties.automatic.evaluation.procedures import language_of

    def compiled() -> "RegularLanguage":
        flattener, word = Flattener(ev), variable("w", STRING)
        formula, defined = flattener.formula(lambda: flattener.member(word, described.term))
        require_defined(ev, flattener, defined, ())
        return language_of(formula, word, languages(ev))

    try:
        return ev.remembered(("as_regular", described), compiled)
    except NotAutomatic:
        return NotImplemented


@HANDLERS.operation("satisfy", basis="automata")
def _by_automata(ev: Evaluator, formula: Term, variables: Sequence[Term]) -> Any:
    """Takes strings and finite sets, and has a first try at whole numbers where the solver may stall."""
    parts = list(subterms(formula))
    sorts = {each.type for each in parts if each.op == "var"}
    needed = NAT_SET in sorts or any(each.type == STRING for each in parts)
    if REAL in sorts or not (needed or _suits_automata(parts)):
        return NotImplemented
    from lfl.properties.automatic.evaluation.procedures import least_model

    wanted = [each for each in variables if each in formula.free]
    try:
        with time_limit(seconds_left() * (1 if needed else _SHARE_BEFORE_THE_SOLVER)):
            return least_model(formula, wanted, languages(ev))
    except OutOfTime:
        check_deadline()
        return NotImplemented


def _suits_automata(parts: Sequence[Term]) -> bool:
    """Automata mind many variables at once, and the solver minds quantifiers that are nested or over remainders."""
    quantified = [each for each in parts if each.op in _QUANTIFIERS]
    hard = {inner.op for each in quantified for inner in subterms(block(each)[1])} & {*_QUANTIFIERS, "mod", "floor"}
    return bool(quantified) and (bool(hard) or max(len(each.free) for each in parts) <= _FEW_VARIABLES)
