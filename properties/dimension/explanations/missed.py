"""Upper bounds from labellings that no points get together."""

from collections.abc import Sequence
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.kernel.typed.terms import Term
from lfl.properties.dimension.evaluation.definition import Labelling, model_values
from lfl.properties.dimension.evaluation.described import DescribedClass
from lfl.properties.dimension.explanations import Notes, upper

_MOST_SPELLED = 4


def _missing(bound: int, which: str, labellings: Sequence[Labelling]) -> Note:
    signs = ", ".join("".join("+" if label else "-" for label in labelling) for labelling in labellings)
    if len(labellings) > _MOST_SPELLED:
        spelled = f"one of {len(labellings)} labellings"
    else:
        spelled = f"the labelling {signs}" if len(labellings) == 1 else f"one of the labellings {signs}"
    return upper(bound, f"{which} miss {spelled}", labellings=list(map(list, labellings)))


def in_order(ev: Evaluator, bound: int, labellings: Sequence[Labelling], ordered: bool) -> Notes:
    if bound <= 0:
        yield upper(bound, "the class has no member" if bound else "no point is in one member and not in another")
    else:
        yield _missing(bound, f"any {bound + 1} points{', in order,' * ordered}", labellings)


def grouped(ev: Evaluator, bound: int, labellings: Sequence[Labelling], inside: bool) -> Notes:
    verb = "left out" if inside else "picked out"
    which = f"if each of {bound + 1} points can be {verb} alone, then sorted by the condition that does it they"
    yield _missing(bound, which, [tuple(label == inside for label in labelling) for labelling in labellings])


def monotone(ev: Evaluator, bound: int, labellings: Sequence[Labelling]) -> Notes:
    which = f"of any {bound + 1} points, {len(labellings[0])} rise or fall from left to right (Erdős and Szekeres)"
    yield _missing(bound, f"{which}, and those", labellings)


def turning(ev: Evaluator, bound: int, labellings: Sequence[Labelling]) -> Notes:
    yield _missing(bound, f"however the triples among {bound + 1} points turn, from left to right they", labellings)


def given(
    ev: Evaluator, shape: DescribedClass, model: Any, points: list[Sequence[Term]], members: list[Sequence[Term]]
) -> Notes:
    yield note(
        "rejection",
        "the points {points} get every listed labelling, from {members}" if points else "{members} is a member",
        points=[shape.point(model_values(model, each)) for each in points],
        members=[shape.member(model_values(model, each)) for each in members],
    )
