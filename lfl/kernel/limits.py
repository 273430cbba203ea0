"""The ways a computation ends without an answer, and the deadline that long loops watch."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Unsettled(Exception):
    """No answer. The message tells the user why, and becomes the explanation of an `unknown`."""


class NoValue(Unsettled):
    """The expression denotes nothing, as `1/0` does."""


class TooLarge(Unsettled):
    """The work would pass a stated limit of size."""


class OutOfTime(Unsettled):
    """The deadline has passed."""

    def __init__(self, message: str = "the time ran out") -> None:
        super().__init__(message)


_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def seconds_left() -> float:
    return _deadline.get() - time.monotonic()


def check_deadline() -> None:
    if time.monotonic() > _deadline.get():
        raise OutOfTime


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Bring the deadline forward for a block. An inner limit never extends an outer one."""
    token = _deadline.set(min(_deadline.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)
