"""Turning the evaluator's evidence into notes for a reader. This runs after the verdict is fixed, so it is not trusted.

`evidence("TOPIC.name", **values)` is worded by the function `name(ev, **values)` of the module `explanations` in
`properties/TOPIC`. The function yields notes, and may use the evaluator as a rule does.
"""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from lfl.evaluator.checker import ClaimEvaluator, Outcome
from lfl.evaluator.findings import Evidence, Note, Rejected, note, reasons
from lfl.kernel.limits import OutOfTime, Unsettled, seconds_left, time_limit

_SHARE_EACH = 1 / 2  # of the time that is left, so that the verdict is still delivered


def explained(evaluator: ClaimEvaluator, outcome: Outcome) -> Outcome:
    """The outcome of the evaluator's last claim, with all its evidence worded."""
    return outcome._replace(notes=worded(evaluator, outcome.notes))


def unexplained(outcome: Outcome) -> Outcome | None:
    """What to report if the wording never ends. None if there is nothing to word."""
    plain = [each for each in outcome.notes if not _has_evidence(each)]
    return None if len(plain) == len(outcome.notes) else outcome._replace(notes=(*plain, _stop(str(OutOfTime()))))


def _stop(why: str | list[Note]) -> Note:
    return note("limit", "the explanation stops here: {why}", why=why)


def worded(evaluator: ClaimEvaluator, notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(said for each in notes for said in _worded(evaluator, each))


def _worded(evaluator: ClaimEvaluator, given: Note) -> Iterator[Note]:
    if isinstance(given, Evidence):
        yield from worded(evaluator, _wording(evaluator, given))
        return
    inner = next((name for name, value in given.values.items() if _has_evidence(value)), None)
    if inner is None:
        yield given
        return
    value = given.values[inner]
    if isinstance(value, Note):
        choices: Iterable[Any] = _worded(evaluator, value)
    else:
        choices = [[*worded(evaluator, value)]]
    yield from worded(evaluator, (given._replace(values={**given.values, inner: each}) for each in choices))


def _has_evidence(value: Any) -> bool:
    if isinstance(value, Note):
        return isinstance(value, Evidence) or any(map(_has_evidence, value.values.values()))
    return isinstance(value, list) and bool(value) and isinstance(value[0], Note) and any(map(_has_evidence, value))


def _wording(evaluator: ClaimEvaluator, given: Evidence) -> list[Note]:
    topic, *within, name = given.kind.split(".")
    said: list[Note] = []
    try:
        function = getattr(import_module(".".join(["lfl.properties", topic, "explanations", *within])), name)
        with evaluator.mode(inside_rule=True, may_ask=False), time_limit(seconds_left() * _SHARE_EACH):
            said.extend(function(evaluator, **given.values))
    except (Unsettled, Rejected) as error:
        said.append(_stop(list(worded(evaluator, reasons(error)))))
    except (RecursionError, MemoryError):
        said.append(_stop("it is too large"))
    except Exception as error:  # the verdict does not rest on this code, so it stands
        said.append(_stop(f"internal error in lfl: {error!r} in {given.kind}"))
    return said
