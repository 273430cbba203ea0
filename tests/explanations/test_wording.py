import re
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import lfl
from lfl.claims.scope import Scope
from lfl.evaluator.findings import evidence, note
from lfl.explanations import worded
from lfl.kernel.limits import TooLarge
from lfl.printing.explaining import explain
from lfl.runner.evaluators import new_evaluator


def counted(ev, up_to):
    for each in range(up_to):
        if each == 2:
            raise TooLarge("too many")
        yield note("count", "number {each}", each=each)


def failing(ev, error):
    yield note("start", "so far")
    raise error


@pytest.fixture
def said(monkeypatch):
    monkeypatch.setitem(
        sys.modules, "lfl.properties.sample.explanations", SimpleNamespace(counted=counted, failing=failing)
    )
    return lambda *notes: [explain(each, Scope(None)) for each in worded(new_evaluator(), notes)]


def test_evidence_is_worded_in_its_place(said):
    assert said(note("a", "first"), evidence("sample.counted", up_to=2)) == ["first", "number 0", "number 1"]


def test_evidence_inside_a_note_is_worded_too(said):
    inner = evidence("sample.counted", up_to=2)
    assert said(note("case", "here: {why}", why=inner)) == ["here: number 0", "here: number 1"]
    assert said(note("case", "here: {why}", why=[inner])) == ["here: number 0, number 1"]


def test_an_explanation_that_meets_a_limit_keeps_what_it_had(said):
    assert said(evidence("sample.counted", up_to=5)) == ["number 0", "number 1", "the explanation stops here: too many"]


@pytest.mark.parametrize(("error", "why"), [(RecursionError(), "too large"), (KeyError(1), "internal error in lfl")])
def test_no_failure_of_an_explanation_reaches_the_verdict(said, error, why):
    first, last = said(evidence("sample.failing", error=error))
    assert first == "so far" and why in last


def test_all_evidence_has_its_function():
    sources = "".join(each.read_text("utf-8") for each in Path(lfl.__file__).parent.glob("kernel/**/*.py"))
    named = re.findall(r'evidence\(\s*"([\w.]+)\.(\w+)"', sources)
    assert [each for each in named if not hasattr(import_module(f"lfl.explanations.{each[0]}"), each[1])] == []
