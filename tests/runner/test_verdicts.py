"""A verdict stands whatever becomes of its explanation."""

from contextlib import nullcontext
from threading import Event
from types import SimpleNamespace

import pytest

from lfl.evaluator.findings import note
from lfl.kernel.hol.solver import SolverNeeded
from lfl.kernel.limits import seconds_left
from lfl.properties.core import explanations as core
from lfl.runner import worker
from lfl.runner.alarm import Overdue
from lfl.runner.checking import Runner
from lfl.runner.tasks import Settings, Task, settle_in_worker
from tests.support import read

CLAIM = "claim forall n in 1..3: n < 4"


def losing_pool(jobs):
    def lose():
        raise worker.Lost(timed_out=True)

    return nullcontext(SimpleNamespace(submit=lambda *task: SimpleNamespace(done=Event(), result=lose)))


def stopped_by(stop):
    def all_cases(ev, **values):
        raise stop

    return all_cases


@pytest.mark.parametrize("stop", [SolverNeeded, Overdue])
def test_a_verdict_outlasts_the_worker_that_was_to_explain_it(monkeypatch, stop):
    monkeypatch.setattr(core, "all_cases", stopped_by(stop))
    with Runner(Settings(seconds=60), open_pool=losing_pool) as runner:
        (result,) = runner.run(read(CLAIM))
    assert result.verdict == "proved" and "the explanation stops here" in result.summary


def test_a_worker_hands_over_its_verdict_before_it_explains(monkeypatch):
    handed = []
    monkeypatch.setattr(worker, "answer_if_lost", handed.append)
    monkeypatch.setattr(core, "all_cases", stopped_by(SystemExit))
    with pytest.raises(SystemExit):
        settle_in_worker(Task(read(CLAIM).statements[0].formula, None, None, (), False, Settings(None, 60)))
    assert [each.outcome.verdict for each in handed] == ["proved"]


def test_several_jobs_leave_an_explanation_its_full_time(monkeypatch):
    monkeypatch.setattr(core, "all_cases", lambda ev, **values: [note("time", "{full}", full=seconds_left() > 100)])
    monkeypatch.setattr("lfl.runner.checking._SECONDS_BEFORE_SHARING", 60)
    with Runner(Settings(seconds=1000), jobs=2) as runner:
        (result,) = runner.run(read(CLAIM))
    assert result.summary.startswith("true")
