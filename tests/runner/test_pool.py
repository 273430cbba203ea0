import math
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lfl.runner.alarm import Overdue, alarm
from lfl.runner.pool import Pool, run_tasks
from lfl.runner.worker import Lost, TaskFailed

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
PID = "__import__('os').getpid()"


def test_answers_come_in_the_order_of_the_tasks():
    assert list(run_tasks(math.factorial, range(30), 2, 60, str)) == [math.factorial(n) for n in range(30)]


def test_a_stuck_or_crashed_task_costs_only_itself():
    tasks = ["1", "__import__('time').sleep(600)", "2", "__import__('os')._exit(9)", "3"]
    answers = run_tasks(eval, tasks, 1, lambda task: 0.1 if "sleep" in task else 60, lambda task: "lost")
    assert list(answers) == [1, "lost", 2, "lost", 3]


@pytest.mark.parametrize(("ending", "expected"), [("2", 2), ("__import__('os')._exit(1)", 1)])
def test_a_task_may_leave_an_answer_in_case_it_is_lost(ending, expected):
    task = f"__import__('lfl.runner.worker').runner.worker.answer_if_lost(1) or {ending}"
    assert list(run_tasks(eval, [task, "3"], 1, 60, lambda _: "lost")) == [expected, 3]


def test_a_time_out_is_told_from_a_crash():
    with Pool() as pool:
        with pytest.raises(Lost, match="time ran out"):
            pool.submit(time.sleep, 600, 0.05).result()
        with pytest.raises(Lost, match="died"):
            pool.submit(os._exit, 1, 60).result()


def test_a_worker_is_reused_after_an_exception_and_by_the_next_pool():
    with Pool() as pool:
        first = pool.submit(eval, PID, 60).result()
        with pytest.raises(TaskFailed, match="ZeroDivisionError"):
            pool.submit(eval, "1/0", 60).result()
        assert pool.submit(eval, "print('noise', flush=True) or 5", 60).result() == 5
    with Pool() as pool:
        assert pool.submit(eval, PID, 60).result() == first != os.getpid()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_a_script_with_no_main_guard(ending):
    script = f"""
import signal, time
from lfl.runner.pool import Pool
signal.signal(signal.SIGINT, signal.default_int_handler)
with Pool() as pool:
    pid = pool.submit(eval, {PID!r}, 60).result()
    ticket = pool.submit(time.sleep, 600, 600)
    print(pid, flush=True)
    ticket.result()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        worker = int(parent.stdout.readline())
        assert is_running(worker)
        parent.send_signal(getattr(signal, ending))
    give_up = time.monotonic() + 60
    while is_running(worker) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert not is_running(worker)


@posix_only
def test_the_alarm_stops_a_loop_that_never_looks_at_the_clock():
    before = signal.getsignal(signal.SIGALRM)
    with pytest.raises(Overdue), alarm(0.01):
        while True:
            pass
    assert signal.getsignal(signal.SIGALRM) == before


def test_the_alarm_stops_a_thread_and_only_inside_its_block():
    def work():
        for _ in range(5):
            with pytest.raises(Overdue), alarm(0.01):
                while True:
                    pass
            with alarm(60):
                time.sleep(0.03)

    with ThreadPoolExecutor() as threads:
        for each in [threads.submit(work) for _ in range(2)]:
            each.result()


@posix_only
def test_the_alarm_lets_an_import_finish(tmp_path, monkeypatch):
    (tmp_path / "overdue_import.py").write_text("import time\ntime.sleep(0.5)\nwhole = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Overdue), alarm(0.3):
        __import__("overdue_import")
        while True:
            pass
    assert sys.modules.pop("overdue_import").whole
