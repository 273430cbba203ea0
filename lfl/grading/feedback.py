"""Explanations for a student: the counterexample, without what would give the answer away."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any

from lfl.claims.explaining import explain
from lfl.claims.scope import Scope
from lfl.kernel.findings import Note
from lfl.kernel.values import Described, is_plain
from lfl.logic.terms import Term, subterms
from lfl.logic.types import LANGUAGE

MAX_CHARACTERS = 1500
_SET_COMPARISONS = ("==", "subset", "proper_subset")
_COMPARISONS = ("==", "<", "<=", ">", ">=", "approx")
_SCALARS = ("int", "real", "number", "string", "tuple", "vector", "bool")
_WRITTEN_LANGUAGE = re.compile(r"/.+/|\{")


def with_sides_named(notes: Sequence[Note], formula: Term, answers: Mapping[str, Term]) -> tuple[Note, ...]:
    """A student does not see the claim, so "the first" and "the second" become the answer and what is expected."""
    names = {term: name for name, term in answers.items()}
    comparisons = [each for each in subterms(formula) if each.op in _SET_COMPARISONS and each.args[0].type.is_set]
    sides = {tuple(names.get(side, f"the expected {_noun(side)}") for side in each.args) for each in comparisons}
    if len(sides) != 1 or len(set(pair := sides.pop())) != 2:
        return tuple(notes)

    def renamed(note: Note) -> Note:
        template = note.template.replace("in the first", "in {first_side}").replace("in the second", "in {second_side}")
        return Note(note.kind, template, {**note.values, "first_side": pair[0], "second_side": pair[1]})

    return tuple(renamed(note) if note.kind == "counterexample" else note for note in notes)


def _noun(side: Term) -> str:
    return "language" if side.type.plain == LANGUAGE else "class" if side.type.is_class else "set"


def full(notes: Sequence[Note], scope: Scope) -> list[str]:
    return [explain(note, scope)[:MAX_CHARACTERS] for note in notes]


def discreet(notes: Sequence[Note], formula: Term | None, answers: Mapping[str, Term], public: Scope) -> list[str]:
    """The notes that show only strings, points and numbers, the student's own values and the names in `public`.

    `formula` is the part of the claim that failed, or None if it was the student's proof that did.
    """
    return [explain(note, public)[:MAX_CHARACTERS] for note in _Censor(answers, public).notes(notes, formula)]


def _formula_parts(term: Term) -> Iterator[Term]:
    """The subterms that are not inside the definition of a set."""
    seen, pending = set(), [term]
    while pending:
        if (current := pending.pop()) not in seen and not current.type.is_set:
            seen.add(current)
            yield current
            pending += current.args


class _Censor:
    def __init__(self, answers: Mapping[str, Term], public: Scope) -> None:
        self._answers = answers
        self._public = public
        self._own = {each.key for answer in answers.values() for each in subterms(answer)}

    def notes(self, notes: Sequence[Note], formula: Term | None) -> Iterator[Note]:
        parts = [] if formula is None else list(_formula_parts(formula))
        quantified = any(each.op in ("forall", "exists") for each in parts)
        used = [] if formula is None else set(subterms(formula)).intersection(self._answers.values())
        if quantified and all(each.type.name in _SCALARS and not each.type.is_set for each in used):
            notes = []  # the counterexample to "no string is shorter than w" is the answer itself
        elif any(each.op in _COMPARISONS and not each.args[0].type.is_set for each in parts):
            # Either side of such a comparison may be the answer, and so may a bound or a witness behind it.
            notes = [each for each in notes if each.kind == "value" or (quantified and each.kind == "counterexample")]
        yield from filter(None, map(self._note, notes))

    def _note(self, note: Note) -> Note | None:
        part = note.values.get("part")
        if note.kind == "value" and not (isinstance(part, Term) and self._is_own(part)):
            return None
        values = {name: self._value(note.values[name]) for _, name, _, _ in Formatter().parse(note.template) if name}
        return None if any(value is None for value in values.values()) else Note(note.kind, note.template, values)

    def _is_own(self, term: Term) -> bool:
        """Whether the term is computed from the answers alone, as `states(A)` is."""
        return term in self._answers.values() or (bool(term.args) and all(map(self._is_own, term.args)))

    def _value(self, value: Any) -> Any:
        """The value as it may be shown, or None."""
        if isinstance(value, Note):
            return self._note(value)
        if isinstance(value, list):
            items = list(map(self._value, value))
            return None if any(item is None for item in items) else items
        if isinstance(value, str):
            return None if _WRITTEN_LANGUAGE.search(value) else value
        if isinstance(value, Described):
            value = value.term if value.written is None else value.written
        if isinstance(value, Term):
            return value if self._is_public(value) else "the expected set" if value.type.is_set else None
        return value if is_plain(value) else None

    def _is_public(self, term: Term) -> bool:
        if term.key in self._own or self._public.name_of(term) or term.op in ("number", "string", "bool", "var"):
            return True
        is_literal = not term.args and term.data is not None
        return not is_literal and term.op not in ("set", "lambda", "loaded") and all(map(self._is_public, term.args))
