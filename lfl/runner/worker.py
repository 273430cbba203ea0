"""A process that runs tasks and can be killed, as a solver's own time-out is only advice.

It is a plain child interpreter. `multiprocessing` would import the caller's main module again, which fails in a
script with no main guard and in a notebook.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from lfl.runner import RECURSION_LIMIT

# Starting and importing are not charged to a task, but they too must end.
STARTING_SECONDS = 120
_IF_LOST = b"?"  # starts a reply that a later one may replace; no pickle starts so
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from lfl.runner.worker import serve; serve()"


class Lost(Exception):
    """A task gave no answer, because its worker was stopped at the time limit or died."""

    def __init__(self, timed_out: bool, seconds: float = 0) -> None:
        super().__init__("the time ran out" if timed_out else "the worker process died, perhaps for lack of memory")
        self.timed_out = timed_out
        self.seconds = seconds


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
        return not self._timed_out and self._process.poll() is None

    def call(self, request: bytes, seconds: float) -> bytes:
        assert self._process.stdin
        start, reply = time.monotonic(), b""
        try:
            _send(self._process.stdin, request)
            self._receive_within(STARTING_SECONDS)
            start = time.monotonic()
            while (reply := self._receive_within(start + seconds - time.monotonic())).startswith(_IF_LOST):
                pass
            return reply
        except (EOFError, OSError, ValueError):
            self.close()
            if reply:
                return reply.removeprefix(_IF_LOST)
            raise Lost(self._timed_out, time.monotonic() - start) from None

    def _receive_within(self, seconds: float) -> bytes:
        assert self._process.stdout
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._time_out)
        timer.daemon = True
        timer.start()
        try:
            return _receive(self._process.stdout)
        finally:
            timer.cancel()

    def _time_out(self) -> None:
        self._timed_out = True
        self.kill()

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
    """The child's end: answer each request with an empty message when it starts, and then its result."""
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
            _send(replies, b"")
        return pickle.dumps((True, function(task)))
    except MemoryError:
        raise
    except Exception:
        return pickle.dumps((False, traceback.format_exc()))
