"""The rule for claims that a built-in class is closed under some operations."""

from collections.abc import Iterable

from lfl.classes.closures import is_closed
from lfl.classes.families import Family
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.families.inclusions import why_included
from lfl.kernel.findings import Finding, Note, Rejected, note, require
from lfl.kernel.registry import proof_rule
from lfl.logic.limits import check_deadline
from lfl.logic.terms import Term, quantified

Reasons = list[Note]

_OPERATION_NAMES = {"inter": "intersection", "minus": "difference", "concat": "concatenation", "reverse": "reversal"}


def _conjuncts(formula: Term) -> list[Term]:
    return [part for each in formula.args for part in _conjuncts(each)] if formula.op == "and" else [formula]


def _family(ev: Evaluator, term: Term) -> Family:
    value = None if term.free else ev.value(term)
    if not isinstance(value, Family):
        raise Rejected(note("rejection", "{part} is not a fixed built-in class of languages", part=term))
    return value


def _membership(ev: Evaluator, formula: Term) -> tuple[Term, Family]:
    require(formula.op == "in", "{part} does not say that a language is in a class", part=formula)
    return formula.args[0], _family(ev, formula.args[1])


@proof_rule("closure", basis="closure and inclusion theorems")
def closure(ev: Evaluator, question: Question) -> Finding:
    """`forall L in C, ...: [L in D and ... implies] E in F and ...`, where each E is built by operations on languages.

    The theorems are in `lfl.classes.closures` and `lfl.classes.inclusions`.
    """
    binders, body = quantified(question.term)
    known = [(variable, _family(ev, domain)) for variable, domain in binders]
    while body.op == "implies":
        premises = [_membership(ev, each) for each in _conjuncts(body.args[0])]
        known, body = known + premises, body.args[1]
    wanted = [_membership(ev, each) for each in _conjuncts(body)]
    alphabets = {frozenset(family.alphabet) for _, family in (*known, *wanted)}
    require(len(alphabets) == 1, "the classes are over different alphabets")
    reasons: Reasons = []
    for term, family in wanted:
        found = _Derivation(ev, known).of(term, family)
        if found is None:
            raise Rejected(note("rejection", "no theorem of lfl puts {part} in {family}", part=term, family=family))
        reasons += [each for each in found if each not in reasons]
    return Finding(True, tuple(reasons) or (note("theorem", "this is what was assumed"),))


class _Derivation:
    def __init__(self, ev: Evaluator, known: list[tuple[Term, Family]]) -> None:
        self._ev, self._known = ev, known
        self._found: dict[tuple[Term, Family], Reasons | None] = {}

    def of(self, term: Term, family: Family) -> Reasons | None:
        if (term, family) not in self._found:
            check_deadline()
            self._found[term, family] = self._derived(term, family)
        return self._found[term, family]

    def _derived(self, term: Term, family: Family) -> Reasons | None:
        if not term.type.is_set or set(term.alphabet or family.alphabet) != set(family.alphabet):
            return None
        if not term.free:
            return [] if self._ev.contains(family, self._ev.value(term)) else None
        if term.op == "var":
            chains = (why_included(own, family) for variable, own in self._known if variable is term)
            return next((chain for chain in chains if chain is not None), None)
        languages = term.args[:1] if term.op == "tails" else term.args
        if term.op == "tails" and (term.args[1].free or not set(self._ev.value(term.args[1])) <= set(family.alphabet)):
            return None
        for inner in self._tried_inside(family):
            chain = why_included(inner, family)
            if chain is not None and is_closed(inner, term.op):
                parts = [self.of(each, inner) for each in languages]
                if None not in parts:
                    name = _OPERATION_NAMES.get(term.op, term.op)
                    step = note("theorem", "{family} is closed under {operation}", family=inner, operation=name)
                    return [*(each for part in parts for each in part or ()), step, *chain]
        return None

    def _tried_inside(self, family: Family) -> Iterable[Family]:
        wide = [Family(name, (None,), family.alphabet) for name in ("SP", "LT", "PT")]
        plain = [Family(name, (), family.alphabet) for name in ("Finite", "StarFree", "Regular")]
        return dict.fromkeys([family, *(own for _, own in self._known), *wide, *plain])
