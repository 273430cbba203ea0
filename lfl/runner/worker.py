"""A process that runs tasks and can be killed, as a solver's own time-out is only advice.

It is a plain child interpreter. `multiprocessing` would import the caller's main module again, which fails in a
script with no main guard and in a notebook.
"""

import gc
import math
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO

from lfl.runner import RECURSION_LIMIT
from lfl.runner.memory import SECONDS_BETWEEN_LOOKS, over_cap, resident

# Starting and importing are not charged to a task, but they too must end.
STARTING_SECONDS = 120
_SHARE_KEPT = 0.5  # a worker that is left holding more of the cap is not used again
_IF_LOST = b"?"  # starts a reply that a later one may replace; no pickle starts so
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from lfl.runner.worker import serve; serve()"


class Lost(Exception):
    """A task gave no answer: its worker was stopped at the time limit or at the memory cap `passed_cap`, or it died."""

    def __init__(self, timed_out: bool, seconds: float = 0, passed_cap: float | None = None) -> None:
        died = "the worker process died, perhaps for lack of memory"
        super().__init__(over_cap(passed_cap) if passed_cap else "the time ran out" if timed_out else died)
        self.timed_out = timed_out
        self.seconds = seconds
        self.passed_cap = passed_cap


class TaskFailed(Exception):
    """A task raised an exception in its worker. The message is the traceback."""


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8, "big"))
    stream.write(message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    header = stream.read(8)
    size = int.from_bytes(header, "big")
    message = stream.read(size)
    if len(header) < 8 or len(message) < size:
        raise EOFError
    return message


class Worker:
    """The parent's end. It moves only bytes, so that any thread may use it."""

    def __init__(self) -> None:
        package_parent = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        search_path = [os.path.abspath(each) for each in sys.path if isinstance(each, str)]
        self._timed_out = False
        self._passed_cap: float | None = None
        self._pid: int | None = None  # as it reports it: on Windows, the process that we start may be only a launcher
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *search_path, package_parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A fixed hash seed makes a search repeatable, and idle BLAS threads only cost time.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0"},
            # Ctrl-C reaches only the parent, which then stops its workers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def is_new(self) -> bool:
        return self._pid is None

    def call(self, request: bytes, seconds: float, memory: float = math.inf) -> bytes:
        """The reply. The worker is killed after `seconds`, or once it holds more than `memory` bytes."""
        assert self._process.stdin and self._process.stdout
        start, reply = time.monotonic(), b""
        try:
            _send(self._process.stdin, request)
            with self._watched(STARTING_SECONDS, memory):
                self._pid = int(_receive(self._process.stdout))
            start = time.monotonic()
            with self._watched(seconds, memory):
                while (reply := _receive(self._process.stdout)).startswith(_IF_LOST):
                    pass
        except (EOFError, OSError, ValueError):
            self.close()
            if reply:
                return reply.removeprefix(_IF_LOST)
            raise Lost(self._timed_out, time.monotonic() - start, self._passed_cap) from None
        if resident(self._pid) > memory * _SHARE_KEPT:
            self.close()
        return reply

    @contextmanager
    def _watched(self, seconds: float, memory: float) -> Iterator[None]:
        finished = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(finished, time.monotonic() + seconds, memory), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def _watch(self, finished: threading.Event, deadline: float, memory: float) -> None:
        while not finished.wait(SECONDS_BETWEEN_LOOKS):
            self._timed_out = time.monotonic() > deadline
            self._passed_cap = memory if resident(self._pid or self._process.pid) > memory else None
            if self._timed_out or self._passed_cap:
                self.kill()
                return

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


_replies: IO[bytes] | None = None  # in a worker, the pipe to its parent


def answer_if_lost(answer: object) -> None:
    """For a task: what its caller gets if the worker is stopped or dies before the task returns."""
    if _replies:
        _send(_replies, _IF_LOST + pickle.dumps((True, answer)))


def serve() -> None:
    """The child's end: answer each request with its process id when it starts, and then its result."""
    global _replies
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.set_threshold(100_000)
    _replies = replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the pipe
    # A private descriptor, as on Windows a read pending on standard input blocks the loading of some libraries.
    incoming = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    while True:
        _send(replies, _answer(requests.get(), replies))


def _listen(incoming: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    """However the parent ends, its pipe closes, and the worker ends too, even in the middle of a task."""
    try:
        while True:
            requests.put(_receive(incoming))
    finally:
        os._exit(0)


def _answer(request: bytes, replies: IO[bytes]) -> bytes:
    try:
        try:
            folder, function, task = pickle.loads(request)
            os.chdir(folder)
        finally:
            _send(replies, b"%d" % os.getpid())
        return pickle.dumps((True, function(task)))
    except MemoryError:
        raise
    except Exception:
        return pickle.dumps((False, traceback.format_exc()))
