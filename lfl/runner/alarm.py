"""A backstop for work in this process that fails to watch its deadline."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Overdue(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for one step's failure."""


def _ring(*ignored: object) -> None:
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
