"""Explanations for a student: the counterexample, without what would give the answer away.

Nothing is shown unless a rule here allows it, so a new kind of note or of claim is silent until it is listed.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from string import Formatter
from typing import Any

from lfl.advice.catalogue import prelude_name
from lfl.claims.scope import Scope
from lfl.evaluator.findings import Note
from lfl.evaluator.values import Described, is_plain, literal
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import LANGUAGE
from lfl.logic import builtins
from lfl.printing.explaining import explain
from lfl.printing.naming import name_of

MAX_CHARACTERS = 1500

_COMPARISONS = ("==", "<", "<=", ">", ">=", "approx", "subset", "proper_subset", "isomorphic", "variants")
_SCALARS = ("int", "real", "number", "string", "tuple", "vector", "bool")
_PLAIN_WORDS = re.compile(r"[\w' ]*")

# Kinds of note whose strings and points are one case on which a set, a text or a learner goes wrong.
_CASES = frozenset(
    {"counterexample", "binding", "element", "omitted", "mislabelled", "stray", "continuation", "telltale", "rival"}
    | {"defeat", "splice", "substitution", "tails", "guess", "text", "transducer", "contest"}
)
# Words for a value that is withheld, where the rest of its note is still worth saying.
_WITHHELD = {("stray", "target"): "the target", ("continuation", "guess"): "another"}


def lines(notes: Sequence[Note], scope: Scope) -> tuple[str, ...]:
    return tuple(explain(note, scope)[:MAX_CHARACTERS] for note in notes)


def _formula_parts(term: Term) -> Iterator[Term]:
    """The subterms that are not inside the definition of a set."""
    seen, pending = set(), [term]
    while pending:
        if (current := pending.pop()) not in seen and not current.type.is_set:
            seen.add(current)
            yield current
            pending += current.args


class Teller:
    """What may be said of `formula`, the part of a claim that failed. Notes `about_proof` are on the student's hints.

    `public` names the answers, and the classes that a student may use.
    """

    def __init__(self, formula: Term, answers: Collection[Term], public: Scope, about_proof: bool) -> None:
        self._answers, self._public, self._about_proof = set(answers), public, about_proof
        self._negated = formula.op == "not"
        self._atom = formula.args[0] if self._negated else formula
        self._written = {each.key for answer in answers for each in subterms(answer)}
        self._sheet_parts = {each.key for each in subterms(formula)}
        used = self._answers.intersection(subterms(formula))
        # The case on which a number or a string goes wrong is apt to be the right number or string.
        if about_proof:
            self._has_cases = formula.op != "exists"
        else:
            self._has_cases = bool(used) and not any(each.type.name in _SCALARS for each in used)
        parts = list(_formula_parts(formula))
        self._measures = any(each.op in _COMPARISONS and not each.args[0].type.is_set for each in parts)
        self._guesses = any(each.type.name == "learner" for each in parts)

    def why_wrong(self, notes: Sequence[Note]) -> tuple[Note, ...]:
        atom = self._atom
        if self._is_property_of_answers():
            template = "{part}, which should not be so" if self._negated else "it is not true that {part}"
            return tuple(notes) or (Note("claim", template, {"part": atom}),)
        told = tuple(filter(None, (self._retold(note) for note in notes if self._allows(note))))
        if not told and self._has_cases and atom.op == "in" and atom.args[1] in self._answers:
            element, collection = atom.args
            if all(each.op in ("number", "neg", "string", "tuple") for each in subterms(element)):
                template = "{element} is in {set}" if self._negated else "{element} is not in {set}"
                shown = element.data if element.op == "string" else element
                return (Note("element", template, {"element": shown, "set": collection}),)
        return told

    def why_undecided(self, notes: Sequence[Note]) -> tuple[Note, ...]:
        """What is known of an open question may bound the expected answer."""
        return tuple(notes) if self._is_property_of_answers() else ()

    def _is_property_of_answers(self) -> bool:
        """Whether the formula, like `L in SL[2]`, holds nothing that the student lacks, so its notes do not either."""
        atom = self._atom
        if self._about_proof or atom.op in _COMPARISONS or (atom.op != "in" and atom.op not in builtins.names()):
            return False
        return self._has_cases and all(map(self._is_given, atom.args))

    def _is_given(self, term: Term) -> bool:
        if term in self._answers or term.op in ("number", "wildcard") or prelude_name(term):
            return True
        if name_of(term, self._public):
            return True
        is_named = term.op == "instance" or term.op in builtins.names()
        return is_named and (term.type.is_class or term.type.name == "learner") and all(map(self._is_given, term.args))

    def _allows(self, note: Note) -> bool:
        if note.kind == "value":
            return self._is_own(note.values["part"])
        if note.kind == "rejection":
            return self._about_proof
        if not self._has_cases:
            return note.kind == "element" and self._is_written(note.values["element"])
        if self._measures and not self._about_proof:  # what lies behind a number may bound the expected one
            return note.kind == "binding" or (note.kind == "counterexample" and "at" in note.values)
        return note.kind in _CASES

    def _is_written(self, value: Any) -> bool:
        return is_plain(value) and literal(value).key in self._written

    def _is_own(self, term: Term) -> bool:
        """Whether the term is computed from the answers alone, as `states(A)` is."""
        return term in self._answers or (bool(term.args) and all(map(self._is_own, term.args)))

    def _retold(self, note: Note) -> Note | None:
        """The note with only the values that its text shows, or None if one of those cannot be shown."""
        fields = [name for _, name, _, _ in Formatter().parse(note.template) if name]
        values = {name: self._value(note.values[name], note.kind) for name in fields}
        values |= {name: _WITHHELD.get((note.kind, name)) for name in fields if values[name] is None}
        return None if any(value is None for value in values.values()) else Note(note.kind, note.template, values)

    def _value(self, value: Any, kind: str) -> Any:
        if isinstance(value, Note):
            return self._retold(value) if self._allows(value) else None
        if isinstance(value, list):
            items = [self._value(each, kind) for each in value]
            return None if any(item is None for item in items) else items
        if isinstance(value, str):  # ready-made text may hold anything
            is_safe = kind == "contest" or (kind in ("binding", "rejection") and _PLAIN_WORDS.fullmatch(value))
            return value if is_safe else None
        if isinstance(value, Described):
            value = value.term if value.written is None else value.written
        if isinstance(value, Term):
            return value if kind == "value" or self._is_known(value) else self._stand_in(value)
        if isinstance(value, frozenset):
            return value if self._about_proof or all(map(self._is_written, value)) else None
        return value if is_plain(value) else None

    def _is_known(self, term: Term) -> bool:
        """Whether the term is the student's, or built from public names and from values that the sheet lacks."""
        if term.key in self._written or name_of(term, self._public) or term.op == "var":
            return True
        if term.key in self._sheet_parts:
            return self._is_own(term)
        if term.op in ("number", "string"):
            return True
        if term.op == "member":
            return self._is_known(term.args[0]) and not any(each.type.is_set for each in term.args[1:])
        return (self._about_proof or term.op == "tuple") and bool(term.args) and all(map(self._is_known, term.args))

    def _stand_in(self, term: Term) -> str | None:
        if not term.type.is_set:
            return None
        noun = "language" if term.type.plain == LANGUAGE else "class" if term.type.is_class else "set"
        if term.key not in self._sheet_parts:
            return "the learner's guess" if self._guesses else f"the other {noun}"
        mixed = not self._answers.isdisjoint(subterms(term))
        return f"the {noun} made from the answer" if mixed else f"the expected {noun}"
