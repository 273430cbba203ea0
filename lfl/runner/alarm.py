"""A backstop for work in this process that fails to watch its deadline."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_SECONDS_TO_RING_AGAIN = 0.05


class Overdue(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for one step's failure."""


def _ring(number: int, frame: FrameType | None) -> None:
    """An import is left to finish, as numpy and others cannot be imported again after stopping halfway."""
    while frame and not frame.f_globals.get("__name__", "").startswith("lfl.runner."):
        if sys.platform != "win32" and frame.f_code.co_filename.startswith("<frozen importlib"):
            signal.setitimer(signal.ITIMER_REAL, _SECONDS_TO_RING_AGAIN)
            return
        frame = frame.f_back
    raise Overdue


_reserved = False


def reserve() -> None:
    """For a program that owns its process: set the handler once, and not again for each claim."""
    global _reserved
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _ring)
        _reserved = True


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """Raise `Overdue` in the block after this long, where there is a timer signal and nobody else uses it."""
    if (
        sys.platform == "win32"
        or threading.current_thread() is not threading.main_thread()
        or signal.getitimer(signal.ITIMER_REAL)[0]
    ):
        yield
        return
    previous = None if _reserved else signal.signal(signal.SIGALRM, _ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, 10**8))
        yield
    finally:
        try:
            signal.setitimer(signal.ITIMER_REAL, 0)
        finally:
            if not _reserved:
                signal.signal(signal.SIGALRM, previous or signal.SIG_DFL)
