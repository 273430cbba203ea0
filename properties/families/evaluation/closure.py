"""The rule for claims that a built-in class is closed under some operations."""

from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

from lfl.classes.closures import argument_classes, is_closed
from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Note, Rejected, evidence, note, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import LANGUAGES, STRING, TRANSDUCER
from lfl.logic.terms import quantified
from lfl.properties.families.evaluation.inclusions import why_included
from lfl.properties.regular.evaluation.languages import homomorphism

HANDLERS = Handlers()

MAX_CLAUSES = 1000
BASIS = "closure and inclusion theorems"

Reasons = list[Note]
Membership = tuple[Term, Family]
Clause = list[tuple[Membership, bool]]


class Fixed(NamedTuple):
    """The language has no variable, and is in the class."""

    term: Term
    family: Family


class Assumed(NamedTuple):
    """The language is known to be in its own class, which is within the other."""

    term: Term
    own: Family
    family: Family


class Undone(NamedTuple):
    """A reverse or a complement is assumed to be in a class that is closed under it."""

    term: Term
    family: Family
    operation: str


class Applied(NamedTuple):
    """The operation takes members of the classes to a member of `result`, which is within `family`."""

    term: Term
    operation: str
    classes: tuple[Family, ...]
    result: Family
    family: Family


Step = Fixed | Assumed | Undone | Applied


class Derived(NamedTuple):
    alphabet: tuple[str, ...]
    taken: list[Step]
    finding: Finding


def _family(ev: Evaluator, term: Term) -> Family:
    value = None if term.free else ev.value(term)
    if not isinstance(value, Family):
        raise Rejected(note("rejection", "{part} is not a fixed built-in class of languages", part=term))
    return value


def _clauses(ev: Evaluator, formula: Term, truth: bool) -> list[Clause]:
    """The formula has this truth value if in each clause some membership has the truth value beside it."""
    check_deadline()
    op, args = formula.op, formula.args
    if op == "not":
        return _clauses(ev, args[0], not truth)
    if op == "iff":
        cases = ([_clauses(ev, args[0], first), _clauses(ev, args[1], first != truth)] for first in (False, True))
        return [clause for parts in cases for clause in _either(parts)]
    if op in ("and", "or", "implies"):
        parts = [_clauses(ev, part, truth != (op == "implies" and not place)) for place, part in enumerate(args)]
        return [clause for part in parts for clause in part] if truth == (op == "and") else _either(parts)
    require(op == "in", "{part} does not say that a language is in a class", part=formula)
    return [[((args[0], _family(ev, args[1])), truth)]]


def _either(parts: list[list[Clause]]) -> list[Clause]:
    clauses: list[Clause] = []
    for choice in product(*parts):
        clauses.append([literal for clause in choice for literal in clause])
        require(len(clauses) <= MAX_CLAUSES, "the claim has more than {most} cases", most=MAX_CLAUSES)
    return clauses


@HANDLERS.proof_rule("closure", basis=BASIS)
def closure(ev: Evaluator, question: Question) -> Finding:
    """Proves `forall L in C, ...: F`, or refutes `exists`, where F joins memberships of languages in built-in classes.

    The theorems are in `lfl.classes.closures` and `lfl.classes.inclusions`.
    """
    return derived(ev, question.term).finding


@HANDLERS.operation("by_theorem", basis=BASIS)
def _before_listing(ev: Evaluator, formula: Term) -> Any:
    if formula.args[0].type != LANGUAGES:
        return NotImplemented
    try:
        return derived(ev, formula).finding
    except OutOfTime:
        raise
    except (Rejected, Unsettled):
        return NotImplemented


def derived(ev: Evaluator, formula: Term) -> Derived:
    taken: list[Step] = []
    binders, body = quantified(formula)
    strings = {variable: domain for variable, domain in binders if variable.type == STRING}
    known = [(variable, _family(ev, domain)) for variable, domain in binders if variable not in strings]
    clauses = _clauses(ev, body, formula.op == "forall")
    named = [*known, *(membership for clause in clauses for membership, _ in clause)]
    require(len({frozenset(family.alphabet) for _, family in named}) == 1, "the classes are over different alphabets")
    anything = Family("ContextFree", (), named[0][1].alphabet)
    for variable, domain in strings.items():
        within = _Derivation(ev, known, [], taken).of(domain, anything) is not None
        require(within, "no theorem of lfl puts {part} in {family}", part=domain, family=anything)
        known.append((variable, Family("Finite", (), anything.alphabet)))
    reasons: Reasons = []
    for clause in clauses:
        derivation = _Derivation(ev, known, [membership for membership, holds in clause if not holds], taken)
        wanted = [membership for membership, holds in clause if holds]
        require(bool(wanted), "the theorems put languages in classes, and never outside them")
        found = next((why for each in wanted if (why := derivation.of(*each)) is not None), None)
        require(found is not None, "no theorem of lfl puts {part} in {family}", part=wanted[0][0], family=wanted[0][1])
        reasons += [each for each in found or () if each not in reasons]
    notes = tuple(reasons) or (note("theorem", "this is what was assumed"),)
    return Derived(anything.alphabet, taken, Finding(formula.op == "forall", notes))


class _Derivation:
    """Why a language is in a class, from what is known of the variables. A string stands for the set of it alone."""

    def __init__(self, ev: Evaluator, known: list[Membership], premises: list[Membership], taken: list[Step]) -> None:
        self._ev, self._known, self._taken = ev, list(known), taken
        self._found: dict[Membership, Reasons | None] = {}
        for term, family in premises:
            # These two operations undo themselves.
            while term.op in ("reverse", "complement") and is_closed(family, term.op) and _is_over(term, family):
                taken.append(Undone(term, family, term.op))
                term = term.args[0]
            self._known.append((term, family))

    def of(self, term: Term, family: Family) -> Reasons | None:
        if (term, family) not in self._found:
            check_deadline()
            self._found[term, family] = self._derived(term, family)
        return self._found[term, family]

    def _derived(self, term: Term, family: Family) -> Reasons | None:
        if not ((term.type.is_set or term.type == STRING) and _is_over(term, family)):
            return None
        if not term.free:
            value = self._ev.value(term)
            if not self._ev.contains(family, frozenset({value}) if term.type == STRING else value):
                return None
            self._taken.append(Fixed(term, family))
            return []
        for own in (own for variable, own in self._known if variable is term and term.op == "var"):
            if (chain := why_included(own, family)) is not None:
                self._taken.append(Assumed(term, own, family))
                return chain
        if term.op == "var":
            return None
        if (name := self._operation(term, family)) is None:
            return None
        languages = term.args[:1] if term.op in ("tails", "image", "preimage") else term.args
        for inner in self._tried_inside(family):
            if (chain := why_included(inner, family)) is not None:
                for classes in argument_classes(inner, name, len(languages)):
                    parts = list(map(self.of, languages, classes))
                    if None not in parts:
                        self._taken.append(Applied(term, name, classes, inner, family))
                        step = evidence("families.closed", operation=name, classes=classes, result=inner)
                        return [*(each for part in parts for each in part or ()), step, *chain]
        return None

    def _operation(self, term: Term, family: Family) -> str | None:
        """As the theorems name it. None unless its string, map or transducer keeps to the class's alphabet."""
        if term.op == "tails":
            return None if self.of(term.args[1], Family("Finite", (), family.alphabet)) is None else term.op
        if term.op not in ("image", "preimage"):
            return term.op
        if term.args[1].free:
            return None
        mapping = self._ev.value(term.args[1])
        if term.args[1].type == TRANSDUCER:
            return "transduction" if set(mapping.symbols) <= set(family.alphabet) else None
        words = homomorphism(mapping).values()
        if not all(set(word) <= set(family.alphabet) for word in words):
            return None
        return "preimage without erasing" if term.op == "preimage" and all(words) else term.op

    def _tried_inside(self, family: Family) -> Iterable[Family]:
        wide = [Family(name, (None,), family.alphabet) for name in ("SP", "LT", "PT")]
        plain = [Family(name, (), family.alphabet) for name in ("Finite", "Cofinite", "StarFree", "Regular")]
        return dict.fromkeys([family, *(own for _, own in self._known), *wide, *plain])


def _is_over(term: Term, family: Family) -> bool:
    return set(term.alphabet or family.alphabet) == set(family.alphabet)
