"""The first steps of an infinite sequence of members, as a table of what each holds."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.findings import Note
from lfl.evaluator.values import Function, literal
from lfl.kernel.typed.terms import Term, make, number
from lfl.kernel.typed.types import LANGUAGE, NUMBER
from lfl.languages.words import all_words
from lfl.reports.pictures.picture import Cell, Table, Wording, membership

_STEPS = range(6)
_SEARCHED = 500  # numbers or strings, for one that each link of a chain adds


def elasticity(evaluator: ClaimEvaluator, text: Wording, note: Note) -> Table:
    elements = [evaluator.call(Function(note.values["element"]), n) for n in _STEPS]
    members = _members(evaluator, note.values["member"])
    rows = [_row(evaluator, f"L({n}) = {text(members[n], 50)}", members[n], elements) for n in _STEPS]
    header = ["", *(f"s({n}) = {text(elements[n], 20)}" for n in _STEPS)]
    return Table("Each L(n) holds the earlier elements and lacks s(n), and so on for all n", header, rows)


def chain(evaluator: ClaimEvaluator, text: Wording, note: Note) -> Table | None:
    if "chain" not in note.values:
        return None
    members = _members(evaluator, note.values["chain"])
    if members[0].type.plain == LANGUAGE:
        tried: list[Any] = list(islice(all_words(evaluator.alphabet, len(_STEPS) * 2), _SEARCHED))
    elif members[0].type.element == NUMBER:
        tried = sorted(range(-_SEARCHED // 2, _SEARCHED // 2), key=lambda each: (abs(each), each < 0))
    else:
        return None
    elements = []
    for member in map(evaluator.value, members):
        held = [each for each in tried if evaluator.contains(member, each)]
        elements += held[:1]
        tried = [each for each in tried if each not in held]
    if len(elements) < len(_STEPS) - 1:  # only the first member may add nothing
        return None
    rows = [_row(evaluator, f"M({n}) = {text(members[n], 50)}", members[n], elements) for n in _STEPS]
    rows.append([Cell(f"their union, {text(note.values['L'], 50)}"), *[membership(True)] * len(elements)])
    header = ["", *(text(each, 20) for each in elements)]
    return Table("Each M(n) holds more than the last, and so on for all n", header, rows)


def _members(evaluator: ClaimEvaluator, sequence: Term) -> list[Term]:
    """With their parameters worked out, as in `Segments(4)` for `Segments(2*2)`."""
    members = []
    for written in (Function(sequence).at(number(n)) for n in _STEPS):
        if written.op == "member":
            parameters = [literal(evaluator.value(each), each.type) for each in written.args[1:]]
            written = make("member", written.args[0], *parameters, type=written.type)
        members.append(written)
    return members


def _row(evaluator: ClaimEvaluator, heading: str, member: Term, elements: Sequence[Any]) -> list[Cell]:
    return [Cell(heading), *(membership(evaluator.contains(evaluator.value(member), each).holds) for each in elements)]
