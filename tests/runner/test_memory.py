import json
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lfl
from lfl.runner.memory import memory_cap, size_text
from lfl.runner.pool import Pool, stop_idle_workers
from lfl.runner.worker import Lost

MB = 10**6
PID = "__import__('os').getpid()"
SLEEP = "__import__('time').sleep"


def strings(megabytes, symbol="a"):
    """A true claim that holds about this much at once, as a symbol takes eight bytes."""
    return f"size({{{', '.join(f'word({symbol}^{1250000 + k})' for k in range(megabytes // 10))}}}) > 0"


def python(*arguments):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, env=environment)


@pytest.mark.parametrize(
    ("written", "size"),
    [("500MB", 500 * MB), (" 1.5 gb", 1500 * MB), ("2G", 2000 * MB), ("64MiB", 2**26), ("inf", math.inf), (1e9, 1e9)],
)
def test_sizes(written, size):
    assert memory_cap(written) == size
    assert memory_cap(size_text(size)) == pytest.approx(size, abs=MB)


@pytest.mark.parametrize("written", ["500", "", "1MB", "-1GB", "lots", 500, math.nan, None])
def test_a_size_with_no_unit_or_too_small_to_work_in_is_refused(written):
    with pytest.raises(ValueError, match="with its unit"):
        lfl.check("true", memory=written)


@pytest.mark.parametrize(
    "allocation",
    [
        "[(k,) for k in range(10**7)]",
        "__import__('numpy').ones(10**8)",
        "(lambda z3: z3.Tactic('bit-blast')(z3.BitVec('x', 900) * z3.BitVec('y', 900) == 7))(__import__('z3'))",
    ],
)
def test_a_task_is_stopped_at_the_cap_whatever_allocates(allocation):
    with Pool() as pool:
        with pytest.raises(Lost, match="more than 150MB of memory.*--memory 300MB"):
            pool.submit(eval, f"({allocation}, {SLEEP}(10)) and 0", 120, 150 * MB).result()
        assert pool.submit(abs, -1, 60, 150 * MB).result() == 1


def test_what_earlier_tasks_left_costs_a_later_one_nothing():
    def keeping(megabytes):
        return f"(setattr(__import__('sys'), 'kept{megabytes}', b'x' * {megabytes * MB}), {SLEEP}(0.2), {PID})[2]"

    stop_idle_workers()
    with Pool() as pool:
        tasks = [keeping(90), PID, keeping(200), PID]
        first, reused, retried, after = (pool.submit(eval, each, 60, 300 * MB).result() for each in tasks)
    assert first == reused and len({first, retried, after}) == 3


@pytest.mark.parametrize("command", [["check"], ["verify"], ["check", "--jobs", 2]])
def test_passing_the_cap_costs_one_unknown(command):
    text = f"alphabet a\nclaim {strings(600)}\nclaim 1 < 2\nclaim forall x in Real: x*x >= 0 by decision"
    done = python("-m", "lfl", *command, "-e", text, "--memory", "200MB", "--timeout", 120, "--json")
    results = json.loads(done.stdout)["results"]
    assert (done.returncode, [each["verdict"] for each in results]) == (3, ["unknown", "proved", "proved"])
    assert "more than 200MB of memory" in results[0]["summary"] and "--memory" in results[0]["summary"]


@pytest.mark.slow
def test_a_claim_that_outgrows_the_calling_process_but_not_the_cap_is_settled():
    assert lfl.check(strings(250), alphabet="a", memory="600MB", timeout=120).verdict == "proved"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_calling_process_stays_small_and_is_not_charged_for_what_it_held():
    script = f"""
import re, lfl
from lfl.runner.pool import _idle
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
held = b"x" * {400 * MB}
options = dict(alphabet="a", memory="200MB", timeout=120)
assert lfl.check("forall n in 1..60000: n % 7 < 7", **options) and not _idle
before = peak()
assert lfl.check({strings(1500)!r}, **options).verdict == "unknown"
assert peak() - before < {200 * MB}
"""
    done = python("-c", script)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_the_cap_holds_in_a_thread_that_no_signal_reaches():
    with ThreadPoolExecutor() as threads:
        report = threads.submit(lfl.check, strings(600), alphabet="a", memory="200MB", timeout=120).result()
    assert "more than 200MB of memory" in report[0].summary


def test_in_grading_only_the_claim_that_passes_the_cap_is_undecided(tmp_path):
    parts = ["n == 3", f"{strings(600).replace('> 0', '> n')}", "n == 4"]
    claims = "\n".join(f"  claim {each}" for each in parts)
    (tmp_path / "sheet.lfl").write_text(f'alphabet a\nexercise e points 3 "n" {{\n  ask n in Nat\n{claims}\n}}')
    (tmp_path / "a.lfl").write_text("let n = 3")
    done = python("-m", "lfl", "grade", tmp_path / "sheet.lfl", tmp_path / "a.lfl", "--memory", "200MB")
    assert "undecided, 1 of 3" in done.stdout, done
    assert "more than 200MB of memory" in done.stdout and "part 3 is wrong" in done.stdout


@pytest.mark.parametrize(("options", "cap"), [([], "500MB"), (["--memory", "1.5GB"], "1500MB")])
def test_an_autograder_has_a_cap_that_fits_its_host(tmp_path, options, cap):
    sheet = Path(__file__).parents[2] / "examples" / "course" / "sheet.lfl"
    python("-m", "lfl", "autograder", "prairielearn", sheet, tmp_path, *options)
    assert f"--memory {cap} " in (tmp_path / "tests" / "run.sh").read_text()
