"""Seconds on the clock, so that work in a worker process counts too."""

import multiprocessing
import os
import subprocess
import sys
import time


def least_of_a_few(measure):
    """Slow work is run once, and quick work up to five times."""
    times = [measure()]
    while len(times) < 5 and sum(times) < 1:
        times.append(measure())
    return min(times)


def whole_process(*arguments):
    # The command turns off idle BLAS threads, so a baseline does too. Bytecode is kept, as after `pip install`.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def in_a_child(warm_up, prepare):
    """Each argument prepares a run and returns it. The first run, on other input, only loads modules."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def measure():
        warm_up()()
        run = prepare()
        start = time.perf_counter()
        run()
        sender.send(time.perf_counter() - start)

    child = context.Process(target=measure)
    child.start()
    sender.close()
    seconds = receiver.recv()
    child.join()
    return seconds
