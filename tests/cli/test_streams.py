"""Commands whose standard streams are closed, or have no reader."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="closes descriptors between fork and exec")

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "examples" / "course"
SOLVED = "claim forall x in Real: x*x >= 0"  # in a worker


def run(*arguments, closed=(), unread=None):
    """`closed` has the numbers of streams. `unread` names one that is a pipe whose reader has left."""
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        return subprocess.run(
            [sys.executable, "-m", "lfl", *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **({unread: pipe} if unread else {})},
            text=True,
            cwd=ROOT,
            preexec_fn=lambda: [os.close(each) for each in closed],
        )


def test_a_reader_that_leaves_early_costs_no_proof(tmp_path):
    (tmp_path / "many.lfl").write_text("".join(f"claim {n} < {n + 1}\n" for n in range(5000)))
    command = [sys.executable, "-m", "lfl", "check", tmp_path / "many.lfl", "--proof", tmp_path / "out.lfl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT) as process:
        assert b"proved" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
    assert (tmp_path / "out.lfl").read_text().count("claim") == 5000


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["check", "-e", "claim 2 < 1", "--json", "--proof"], "out.lfl"),
        (["grade", COURSE / "sheet.lfl", COURSE / "ada", "--csv"], "out.csv"),
        (["autograder", "gradescope", COURSE / "sheet.lfl"], "out.zip"),
        (["classify", "/a*/"], None),
        (["--help"], None),
    ],
)
@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        ({"unread": "stdout"}, 141, ""),
        ({"closed": [1]}, 2, "Error: cannot write the output: standard output is closed\n"),
    ],
)
def test_lost_output_has_its_own_status_and_files_are_written(tmp_path, arguments, name, fault, status, said):
    done = run(*arguments, *([tmp_path / name] if name else []), **fault)
    assert (done.returncode, done.stderr) == (status, said)
    assert not name or (tmp_path / name).stat().st_size


def test_with_no_file_to_write_the_work_stops_with_its_reader():
    endless = "claim forall n in 10^5..10^6: sum(i^i % 7 for i in 1..n) > 0"
    assert run("check", "-e", "claim true", "-e", endless, "--timeout", "inf", unread="stdout").returncode == 141


@pytest.mark.parametrize("fault", [{"closed": [2]}, {"closed": [0, 2]}, {"unread": "stderr"}])
def test_standard_error_and_input_are_not_needed(tmp_path, fault):
    done = run("check", "-e", SOLVED, "--proof", tmp_path / "out.lfl", **fault)
    assert (done.returncode, "1 proved" in done.stdout, (tmp_path / "out.lfl").exists()) == (0, True, True)
    assert run("check", "-e", "claim 1 <", **fault).returncode == 2


def test_a_command_that_prints_nothing_needs_no_stream(tmp_path):
    (tmp_path / "old.lfl").write_text("old")
    assert run("handout", COURSE / "sheet.lfl", tmp_path / "old.lfl", closed=[0, 1, 2]).returncode == 0
    assert "exercise" in (tmp_path / "old.lfl").read_text()


@pytest.mark.parametrize("command", [["check"], ["learn", "Finite"]])
def test_reading_a_closed_input_is_bad_input(command):
    done = run(*command, "-", closed=[0])
    assert (done.returncode, "<stdin>: it is closed" in done.stderr) == (2, True), done.stderr
