"""A full disk, an interruption or a dead worker leaves no file half written and loses no finished result."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from lfl.formats.writing import replace_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and process table")

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "examples" / "course"
ENDLESS = "sum(i^i % 7 for i in 1..n) == 0"
ENDLESS_CLAIM = f"claim forall n in 10^5..10^6: not {ENDLESS}"


def start(*arguments, file_bytes=None, stdout=subprocess.PIPE):
    """A limit on the size of files stands in for a full disk."""
    import resource

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if file_bytes:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

    # Under the limit, Python would leave truncated bytecode behind, in the workers too.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "lfl", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, cwd=ROOT, env=environment, preexec_fn=prepare
    )


@pytest.fixture(scope="module")
def under_way():
    """CPU seconds after which, on this machine, a process has started and done its easy work."""
    before = sum(os.times()[2:4])
    start("grade", COURSE / "sheet.lfl", COURSE / "ada", "--timeout", 600).communicate()
    return 1.5 * (sum(os.times()[2:4]) - before)


def busy(process, seconds, workers=False):
    """Waits until the process, or else one of its workers, has used this much CPU time, and gives that one's id."""
    while process.poll() is None:
        with suppress(OSError):  # a thread may end while it is being looked at
            children = (task.read_text().split() for task in Path(f"/proc/{process.pid}/task").glob("*/children"))
            for pid in [int(each) for listed in children for each in listed] if workers else [process.pid]:
                if int(Path(f"/proc/{pid}/stat").read_text().split()[13]) > seconds * os.sysconf("SC_CLK_TCK"):
                    return pid
        time.sleep(0.05)
    raise AssertionError(process.communicate())


@pytest.mark.parametrize(
    ("arguments", "name", "printed"),
    [
        (["check", "-e", "claim 1 < 2 and 2 < 3", "--proof"], "out.lfl", "1 proved"),
        (["grade", COURSE / "sheet.lfl", COURSE / "ada", "--timeout", 600, "--csv"], "out.csv", "ada: 5 of 5"),
        (["convert", ROOT / "examples" / "files" / "even.att"], "out.jff", ""),
        (["handout", COURSE / "sheet.lfl"], "out.lfl", ""),
        (["autograder", "gradescope", COURSE / "sheet.lfl"], "out.zip", ""),
    ],
)
def test_a_full_disk_leaves_the_old_file_and_the_printed_results(tmp_path, arguments, name, printed):
    (tmp_path / name).write_text("old")
    process = start(*arguments, tmp_path / name, file_bytes=10)
    output, errors = process.communicate()
    assert (process.returncode, f"cannot write {tmp_path / name}" in errors) == (2, True), errors
    assert printed in output
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [(name, "old")]


def test_a_file_that_does_not_fit_does_not_cost_another(tmp_path):
    files = ["--csv", tmp_path / "small.csv", "--gradescope", tmp_path / "large.json"]
    start("grade", COURSE / "sheet.lfl", COURSE / "ada", *files, file_bytes=200).communicate()
    assert [each.name for each in tmp_path.iterdir()] == ["small.csv"]


def test_a_question_is_written_whole_or_not_at_all_and_can_be_tried_again(tmp_path):
    arguments = ["autograder", "prairielearn", COURSE / "sheet.lfl", tmp_path]
    assert "cannot write" in start(*arguments, file_bytes=5000).communicate()[1]
    assert not any(each.is_file() for each in tmp_path.rglob("*"))
    assert "wrote" in start(*arguments).communicate()[0]


def test_output_to_a_full_disk_is_no_internal_error(tmp_path):
    with (tmp_path / "output").open("w") as output:
        process = start("check", "-e", "claim 1 < 2", file_bytes=10, stdout=output)
        assert process.communicate()[1] == "Error: cannot write the output: File too large\n"
    assert process.returncode == 2


def test_an_interrupted_write_changes_no_file(tmp_path, monkeypatch):
    (tmp_path / "first").write_text("old")
    write_bytes = Path.write_bytes

    def interrupted(path, data):
        write_bytes(path, data[:3])
        if len(data) > 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        replace_files({tmp_path / "first": b"new", tmp_path / "second": b"longer"})
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("first", "old")]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_check_reports_what_it_finished(tmp_path, under_way, stop):
    claims = ["-e", "claim 1 < 2", "-e", ENDLESS_CLAIM]
    process = start("check", *claims, "--json", "--timeout", 600, "--proof", tmp_path / "out.lfl")
    os.kill(busy(process, under_way), stop)
    assert [each["verdict"] for each in json.loads(process.communicate()[0])["results"]] == ["proved"]
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


@pytest.mark.parametrize(
    ("victim", "statuses"), [("worker", ["right", "undecided", "wrong"]), ("command", ["right"])], ids=["worker", "all"]
)
def test_grades_survive(tmp_path, under_way, victim, statuses):
    (tmp_path / "sheet.lfl").write_text(f'exercise one points 1 "?" {{\n  ask n in Nat\n  claim {ENDLESS}\n}}')
    answers = [tmp_path / f"{name}.lfl" for name in ("ada", "ben", "cleo")]
    for path, value in zip(answers, [0, 10**5, 1], strict=True):
        path.write_text(f"let n = {value}")
    process = start("grade", tmp_path / "sheet.lfl", *answers, "--json", "--jobs", 1, "--timeout", 600)
    worker = busy(process, under_way, workers=True)
    os.kill(*((worker, signal.SIGKILL) if victim == "worker" else (process.pid, signal.SIGINT)))
    submissions = json.loads(process.communicate()[0])["submissions"]
    assert [each["exercises"][0]["status"] for each in submissions] == statuses
