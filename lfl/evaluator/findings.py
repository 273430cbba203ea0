"""What the evaluator finds, and how it says why."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from lfl.kernel.limits import Unsettled


class Note(NamedTuple):
    """One line of an explanation. Each `{name}` of the template is a value or a term, printed as a user writes it.

    A `str` is printed as it is, a `list` with commas, and a nested note in its place. Values that the template
    leaves out still go into the evidence and to the pictures, which are chosen by `kind`.
    """

    kind: str
    template: str
    values: Mapping[str, Any]


def note(kind: str, template: str, /, **values: Any) -> Note:
    return Note(kind, template, values)


class Evidence(Note):
    """Data in place of a note. `kind` names the function in `lfl.explanations` that words it after the verdict."""

    __slots__ = ()


def evidence(explainer: str, /, **values: Any) -> Note:
    return Evidence(explainer, "", values)


def once_each(notes: Iterable[Note]) -> tuple[Note, ...]:
    """A formula that is used twice gives the same notes twice."""
    return tuple({id(each): each for each in notes}.values())


class Finding(NamedTuple):
    holds: bool
    notes: tuple[Note, ...] = ()

    def __bool__(self) -> bool:
        return self.holds


def finding(holds: bool, kind: str, template: str, /, **values: Any) -> Finding:
    return Finding(holds, (Note(kind, template, values),))


class Explained(NamedTuple):
    """A value that an operation computed, with notes for any explanation that uses it."""

    value: Any
    notes: tuple[Note, ...]


class Open(Unsettled):
    """No lemma settles a question. The notes say what is known."""

    def __init__(self, *notes: Note) -> None:
        super().__init__("a part of the claim has no proof")
        self.notes = notes


class Rejected(Exception):
    """A proof is wrong. The notes name the condition that fails."""

    def __init__(self, *notes: Note) -> None:
        super().__init__()
        self.notes = notes


def require(condition: bool | Finding, template: str, /, **values: Any) -> None:
    """Reject the proof unless the condition holds. A failed `Finding` adds its own reasons."""
    if not condition:
        raise Rejected(Note("rejection", template, values), *getattr(condition, "notes", ()))


def reasons(failure: Unsettled | Rejected) -> tuple[Note, ...]:
    return getattr(failure, "notes", None) or (note("limit", "{reason}", reason=str(failure)),)
