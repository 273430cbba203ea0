"""A learner's run, step by step."""

from collections.abc import Iterator

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.learners.learner import Trace


def steps(ev: Evaluator, trace: Trace) -> Iterator[Note]:
    yield note("guess", "at the start: {guess}", guess=trace.first_guess)
    for place, (item, guess, changed) in enumerate(trace.steps, 1):
        template = "{place}. {item}: " + ("changes to {guess}" if changed else "no change")
        yield note("guess", template, place=place, item=item, guess=guess, changed=changed)
    changes, point = trace.mind_changes, trace.convergence_point
    summary = "{changes} mind change" + "s" * (changes != 1) + "; on this text the guess is final from item {point} on"
    yield note("convergence", summary if changes else "no mind change", changes=changes, point=point)
