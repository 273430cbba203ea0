"""Grading many submissions: one task for each exercise of each, on worker processes or a cluster."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from lfl.advice.named_claims import claims_named
from lfl.advice.program import Claim, Program
from lfl.evaluator.checker import Verdict
from lfl.grading.folders import Submission
from lfl.grading.grades import ExerciseGrade, Feedback, SubmissionGrade
from lfl.grading.marking import Scheme, Task, mark, uniform
from lfl.grading.preparing import Constant, constants_of, with_constants, work_out
from lfl.grading.sheet import Exercise, Sheet
from lfl.grading.trees import free_names
from lfl.kernel.typed.terms import TRUE, Term
from lfl.runner.citing import Citations
from lfl.runner.cluster import Cluster
from lfl.runner.memory import DEFAULT_MEMORY, memory_cap
from lfl.runner.pool import Pool
from lfl.runner.worker import Lost, TaskFailed

_GRACE = 2  # seconds past its deadlines at which a worker is killed
_SHEET_SHARE = 3  # what is worked out once may take this many time-outs
_MEMORY = memory_cap(DEFAULT_MEMORY)
_MOST_WAITING = 200
_MOST_WAITING_BYTES = 200_000_000


def grade(
    sheet: Sheet,
    submissions: Iterable[Submission],
    pool: Pool | Cluster,
    seconds: float = 10,
    feedback: Feedback = "counterexample",
    feedback_for: Mapping[str, Feedback] | None = None,
    pictures: bool = False,
    memory: float = _MEMORY,
) -> Iterator[SubmissionGrade]:
    """The grades in order. `seconds` is the time-out of one claim, and `memory` its cap in bytes."""
    schemes = [
        scheme._replace(feedback=(feedback_for or {}).get(scheme.exercise.name, feedback), pictures=pictures)
        for scheme in _schemes(sheet, pool, seconds, memory)
    ]
    pickled = [pickle.dumps(scheme) for scheme in schemes]
    waiting: deque[tuple[str, int, list[tuple[Task, Any]]]] = deque()

    def submit(scheme: Scheme, task: Task) -> Any:
        return pool.submit(mark, task, scheme.longest + _GRACE, memory)

    def oldest() -> SubmissionGrade:
        name, _, begun = waiting.popleft()
        grades = (
            _collect(ticket, task, scheme.exercise, partial(submit, scheme))
            for (task, ticket), scheme in zip(begun, schemes, strict=True)
        )
        return SubmissionGrade(name, tuple(grades))

    for submission in submissions:
        files = pickle.dumps(submission)
        tasks = [Task(each, files) for each in pickled]
        begun = [(task, submit(scheme, task)) for task, scheme in zip(tasks, schemes, strict=True)]
        size = len(files) * len(tasks) + sum(map(len, pickled))
        waiting.append((submission.name, size, begun))
        while len(waiting) > _MOST_WAITING or sum(each[1] for each in waiting) > _MOST_WAITING_BYTES:
            yield oldest()
    while waiting:
        yield oldest()


def _collect(ticket: Any, task: Task, exercise: Exercise, submit: Callable[[Task], Any]) -> ExerciseGrade:
    try:
        graded: ExerciseGrade = ticket.result()
    except Lost as lost:
        if lost.passed_cap and task.part is None and len(exercise.claims) > 1:
            return _by_parts(task, exercise, submit)
        return uniform(exercise, "undecided", f"left to a person, as {lost}")
    except TaskFailed as failure:
        if os.environ.get("LFL_TRACEBACK"):
            raise
        # Only the kind of fault is named, as its message might quote the sheet.
        cause = str(failure).strip().splitlines()[-1].partition(":")[0]
        return uniform(exercise, "undecided", f"left to a person, after a fault in lfl ({cause})")
    return graded


def _by_parts(task: Task, exercise: Exercise, submit: Callable[[Task], Any]) -> ExerciseGrade:
    """Each claim as a task of its own, so that one that passes the memory cap costs only its own points."""
    tasks = [task._replace(part=place) for place in range(len(exercise.claims))]
    tickets = [submit(each) for each in tasks]
    grades = [_collect(ticket, each, exercise, submit) for ticket, each in zip(tickets, tasks, strict=True)]
    lines = dict.fromkeys(line for each in grades for line in each.feedback.splitlines())
    return max(grades, key=lambda each: len(each.written))._replace(
        parts=tuple(each.parts[place] for place, each in enumerate(grades)),
        feedback="\n".join(lines),
        notes=tuple(note for each in grades for note in each.notes),
    )


def _schemes(sheet: Sheet, pool: Pool | Cluster, seconds: float, memory: float) -> list[Scheme]:
    allowed = seconds * _SHEET_SHARE

    def submit(constant: Constant) -> Any:
        return pool.submit(work_out, constant, allowed + _GRACE, memory)

    def settle(lemma: Claim, established: tuple[Term, ...]) -> Verdict:
        truth = _value(submit(Constant(lemma.formula, lemma.scope.alphabet, allowed, lemma.proof, established)))
        return "proved" if truth is TRUE else "unknown"

    citations = Citations(sheet.read, settle)
    lemmas = (lemma for each in sheet.exercises for lemma in _named_in_proofs(each, sheet.read))
    established = tuple(each.formula for each in lemmas if citations.verdict(each) == "proved")
    constants = {
        term.key: Constant(term, each.scope.alphabet, allowed)
        for each in sheet.exercises
        for term in constants_of(each)
    }
    tickets = {key: submit(constant) for key, constant in constants.items()}
    values = {key: _value(ticket) for key, ticket in tickets.items()}
    open_parts = tuple(constants[key].term for key, value in values.items() if value is None)
    asked = frozenset(ask.name for exercise in sheet.exercises for ask in exercise.asks)
    exercises = [with_constants(each, lambda term: values[term.key]) for each in sheet.exercises]
    return [Scheme(each, asked, established, open_parts, "none", seconds) for each in exercises]


def _named_in_proofs(exercise: Exercise, sheet: Program) -> Iterator[Claim]:
    for name in free_names(*(proof for node in exercise.claims for proof in node.children[1:])):
        yield from (sheet.file(path).named[name] for path in claims_named(exercise.scope, name))


def _value(ticket: Any) -> Term | None:
    try:
        value: Term | None = ticket.result()
    except (Lost, TaskFailed):
        return None
    return value
