"""Explanations for a student: the counterexample, without what would give the answer away."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any

from lfl.claims.explaining import explain
from lfl.claims.scope import Scope
from lfl.kernel.findings import Note
from lfl.kernel.values import Described, is_number, is_plain, literal
from lfl.logic.terms import Term, subterms
from lfl.logic.types import LANGUAGE

MAX_CHARACTERS = 1500

_COMPARISONS = ("==", "<", "<=", ">", ">=", "approx")
_SET_COMPARISONS = ("==", "subset", "proper_subset", "in", "isomorphic", "variants")
_SCALARS = ("int", "real", "number", "string", "tuple", "vector", "bool")
_WRITTEN_SET = re.compile(r"/.+/|\{")


def lines(notes: Sequence[Note], scope: Scope) -> tuple[str, ...]:
    return tuple(explain(note, scope)[:MAX_CHARACTERS] for note in notes)


def discreet(
    notes: Sequence[Note], formula: Term, answers: Mapping[str, Term], public: Scope, about_proof: bool
) -> tuple[Note, ...]:
    """The notes that show only strings and points, the student's own values and the names in `public`.

    `formula` is the part of the claim that failed. Notes `about_proof` are on the student's own hints.
    """
    censor = _Censor(set(answers.values()), public, formula, about_proof)
    relevant = notes if about_proof else _harmless_kinds(notes, formula, censor.answers)
    shown = tuple(filter(None, map(censor.note, relevant)))
    if shown or relevant is not notes or about_proof or formula.op not in ("not", "in"):
        return shown
    negated = formula.op == "not"
    template = "{part}, which should not be so" if negated else "it is not true that {part}"
    plain = censor.note(Note("claim", template, {"part": formula.args[0] if negated else formula}))
    return (plain,) if plain else ()


def _harmless_kinds(notes: Sequence[Note], formula: Term, answers: set[Term]) -> Sequence[Note]:
    parts = list(_formula_parts(formula))
    quantified = any(each.op in ("forall", "exists") for each in parts)
    if quantified and all(each.type.name in _SCALARS for each in answers.intersection(subterms(formula))):
        return []  # the counterexample to "no string is shorter than w" is the answer itself
    if any(each.op in _COMPARISONS and not each.args[0].type.is_set for each in parts):
        # Either side of such a comparison may be the answer, and so may a bound or a witness behind it.
        return [each for each in notes if each.kind == "value" or (quantified and each.kind == "counterexample")]
    return notes


def _formula_parts(term: Term) -> Iterator[Term]:
    """The subterms that are not inside the definition of a set."""
    seen, pending = set(), [term]
    while pending:
        if (current := pending.pop()) not in seen and not current.type.is_set:
            seen.add(current)
            yield current
            pending += current.args


class _Censor:
    def __init__(self, answers: set[Term], public: Scope, formula: Term, about_proof: bool) -> None:
        self.answers = answers
        self._public = public
        self._about_proof = about_proof
        # Where sets are compared, any set in the explanation may be the expected one, spelled another way.
        self._shows_sets = about_proof or not any(each.op in _SET_COMPARISONS for each in _formula_parts(formula))
        self._sheet_sets = {each.key for each in subterms(formula) if each.type.is_set and (each.args or each.data)}
        self._written = {each.key for answer in answers for each in subterms(answer)}

    def note(self, note: Note) -> Note | None:
        """The note with only the values that its text shows, or None if one of those is secret."""
        part = note.values.get("part")
        if note.kind == "value" and not (isinstance(part, Term) and self._is_own(part)):
            return None
        fields = [name for _, name, _, _ in Formatter().parse(note.template) if name]
        is_witness = self._about_proof or note.kind in ("counterexample", "binding", "value")
        values = {name: self._value(note.values[name], is_witness) for name in fields}
        return None if any(value is None for value in values.values()) else Note(note.kind, note.template, values)

    def _is_own(self, term: Term) -> bool:
        """Whether the term is computed from the answers alone, as `states(A)` is."""
        return term in self.answers or (bool(term.args) and all(map(self._is_own, term.args)))

    def _value(self, value: Any, is_witness: bool) -> Any:
        if isinstance(value, Note):
            return self.note(value)
        if isinstance(value, list):
            items = [self._value(each, is_witness=True) for each in value]
            return None if any(item is None for item in items) else items
        if isinstance(value, str):
            return None if _WRITTEN_SET.search(value) else value
        if isinstance(value, Described):
            value = value.term if value.written is None else value.written
        if isinstance(value, Term):
            return value if self._is_public(value) else self._stand_in(value)
        if not is_plain(value):
            return None
        # Outside a witness, a number or a set may be the size or the content of what is expected.
        is_secret = not is_witness and (is_number(value) or isinstance(value, frozenset))
        return None if is_secret and literal(value).key not in self._written else value

    def _is_public(self, term: Term) -> bool:
        if term.key in self._written or self._public.name_of(term):
            return True
        if term.op in ("number", "string", "bool", "var", "wildcard"):
            return True
        if self._shows_sets:
            return term.key not in self._sheet_sets and all(map(self._is_public, term.args))
        if term.op in ("set", "lambda", "loaded") or (not term.args and term.data is not None):
            return False
        if term.type.is_set and not term.type.is_class and term.args:
            return self._is_own(term)
        return all(map(self._is_public, term.args))

    def _stand_in(self, term: Term) -> str | None:
        if not term.type.is_set:
            return None
        noun = "language" if term.type.plain == LANGUAGE else "class" if term.type.is_class else "set"
        return f"the expected {noun}" if term.key in self._sheet_sets else f"the other {noun}"
