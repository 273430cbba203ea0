"""A backstop for work in this process that fails to watch its deadline, or takes too much memory."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from types import FrameType
from typing import NamedTuple

from lfl.runner.memory import SECONDS_BETWEEN_LOOKS, Allowance


class Overdue(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for one step's failure."""


class Overgrown(BaseException):
    """As `Overdue`, for work that has spent its allowance of memory."""


class _Limits(NamedTuple):
    deadline: float
    allowance: Allowance | None

    def passed(self) -> type[BaseException] | None:
        if time.monotonic() >= self.deadline:
            return Overdue
        return Overgrown if self.allowance and self.allowance.is_spent() else None


def alarm(seconds: float, allowance: Allowance | None = None) -> AbstractContextManager[None]:
    """Raise `Overdue` in the block after this long, or `Overgrown` once the allowance is spent."""
    limits = _Limits(time.monotonic() + seconds, allowance)
    if (
        sys.platform == "win32"
        or threading.current_thread() is not threading.main_thread()
        or signal.getitimer(signal.ITIMER_REAL)[0]
    ):
        return _by_thread(limits)
    return _by_signal(limits)


def _is_importing(frame: FrameType | None) -> bool:
    """An import is left to finish, as numpy and others cannot be imported again after stopping halfway."""
    while frame and not frame.f_globals.get("__name__", "").startswith("lfl.runner."):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


# A timer signal is best, as it also stops arithmetic on huge numbers.

_timed: _Limits | None = None
_reserved = False


def _set_timer(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _ring(number: int, frame: FrameType | None) -> None:
    if _timed:
        if not _is_importing(frame) and (stop := _timed.passed()):
            raise stop
        _set_timer(SECONDS_BETWEEN_LOOKS)


def reserve() -> None:
    """For a program that owns its process: set the handler once, and not again for each claim."""
    global _reserved
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _ring)
        _reserved = True


@contextmanager
def _by_signal(limits: _Limits) -> Iterator[None]:
    global _timed
    previous = None if _reserved else signal.signal(signal.SIGALRM, _ring)
    try:
        _timed = limits
        _set_timer(SECONDS_BETWEEN_LOOKS)
        yield
    finally:
        _timed = None  # first, or a signal on its way would set the timer again
        _set_timer(0)
        if not _reserved:
            signal.signal(signal.SIGALRM, previous or signal.SIG_DFL)


# Where there is no timer signal to use, one thread watches the others, and ends when none is left.

_watched: dict[int, _Limits] = {}
_watcher: threading.Thread | None = None
_lock = threading.Lock()


@contextmanager
def _by_thread(limits: _Limits) -> Iterator[None]:
    global _watcher
    for name in ("ctypes", "psutil"):  # here, as an import crawls in a thread that competes with a busy one
        import_module(name)
    thread = threading.get_ident()
    try:
        with _lock:
            _watched[thread] = limits
            if not (_watcher and _watcher.is_alive()):
                _watcher = threading.Thread(target=_watch, daemon=True)
                _watcher.start()
        yield
    finally:
        with _lock:
            _watched.pop(thread, None)


def _watch() -> None:
    global _watcher
    from ctypes import c_ulong, py_object, pythonapi

    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        for thread, limits in _watched.copy().items():
            stop = limits.passed()
            with _lock:
                if stop and _watched.get(thread) is limits and not _is_importing(sys._current_frames().get(thread)):
                    del _watched[thread]
                    pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread), py_object(stop))
        with _lock:
            if not _watched:
                _watcher = None
                return
