"""One claim or `show` as a task that any process can settle."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import NamedTuple

from lfl.explanations import explained
from lfl.kernel import registry
from lfl.kernel.checker import Kernel, Outcome, Prover
from lfl.kernel.findings import note
from lfl.logic.bound import search_bound
from lfl.logic.limits import time_limit
from lfl.logic.second_solver import second_opinion
from lfl.logic.terms import Term
from lfl.runner import RECURSION_LIMIT

SEARCH = "lfl.properties.prover:Prover"  # by name, so that only a worker imports the strategies
DEFAULT_SECONDS = 10.0


class Settings(NamedTuple):
    prover: str | None = SEARCH  # None only verifies
    seconds: float = DEFAULT_SECONDS
    bound: int | None = None  # the size at which a bounded search stops
    solver: str = "z3"  # with "cvc5", that solver must confirm every step that z3 takes


class Task(NamedTuple):
    """`established` has the proved claims that the proof cites."""

    term: Term
    proof: Term | None
    alphabet: tuple[str, ...] | None
    established: tuple[Term, ...]
    is_show: bool
    settings: Settings

    def within(self, seconds: float) -> "Task":
        return self._replace(settings=self.settings._replace(seconds=seconds))


class Answer(NamedTuple):
    outcome: Outcome
    seconds: float
    fault: str | None = None  # the traceback of an internal error


@contextmanager
def room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def no_answer(reason: str, seconds: float) -> Answer:
    return Answer(Outcome("unknown", (note("limit", "{reason}", reason=reason),)), seconds)


def internal_error(trace: str, seconds: float) -> Answer:
    return no_answer(f"internal error in lfl: {trace.strip().splitlines()[-1]}", seconds)._replace(fault=trace)


def settle(task: Task, kernel: Kernel, prover: Prover | None) -> Answer:
    """Settle a task here, under a deadline that only cooperating code keeps."""
    start = time.monotonic()
    bound = search_bound.set(task.settings.bound)
    try:
        with time_limit(task.settings.seconds), second_opinion(task.settings.solver == "cvc5"):
            outcome = _outcome(task, kernel, prover)
            is_last_word = not (outcome.needs_search and task.settings.prover)
            # Topics load on first use, and the verdict must not depend on which ones earlier claims used.
            if outcome.verdict in ("unknown", "rejected") and is_last_word and registry.load_all():
                kernel.forget()
                again = _outcome(task, kernel, prover)
                outcome = again if again.verdict != "unknown" or again.needs_search else outcome
    except Exception:
        return internal_error(traceback.format_exc(), time.monotonic() - start)
    finally:
        search_bound.reset(bound)
    return Answer(outcome, time.monotonic() - start)


def _outcome(task: Task, kernel: Kernel, prover: Prover | None) -> Outcome:
    if task.is_show:
        return explained(kernel, kernel.show(task.term, task.alphabet, prover))
    return explained(kernel, kernel.settle(task.term, task.proof, task.alphabet, task.established, prover))


@cache
def _kept(prover: str | None, solver: str) -> tuple[Kernel, Prover | None]:
    if prover is None:
        return Kernel(), None
    module, name = prover.split(":")
    return Kernel(), getattr(import_module(module), name)()


def settle_in_worker(task: Task) -> Answer:
    """Settle a task with this process's own kernel and prover, which remember earlier work."""
    answer = settle(task, *_kept(task.settings.prover, task.settings.solver))
    if answer.fault:
        _kept.cache_clear()
    return answer
