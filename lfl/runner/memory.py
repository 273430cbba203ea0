"""The memory cap: sizes as people write them, and what a process holds.

Memory is watched, not limited by the system. That works on every platform, and no library sees an allocation fail,
after which its answers could not be trusted.
"""

import math
import re
import sys
import time

_UNITS = {"m": 10**6, "mb": 10**6, "mib": 2**20, "g": 10**9, "gb": 10**9, "gib": 2**30}
_LEAST_CAP = 50 * 10**6  # an idle worker holds about this much
_SECONDS_TO_FIRST_LOOK = 0.1  # so that a short run never pays for importing psutil
SECONDS_BETWEEN_LOOKS = 0.02

DEFAULT_MEMORY = "1GB"


def memory_cap(size: str | float) -> float:
    """The bytes in a size such as "500MB". A number is bytes already, and infinity is no cap. Raises `ValueError`."""
    if isinstance(size, str) and (written := re.fullmatch(r"\s*(\d*\.?\d+)\s*([mg](?:i?b)?)\s*", size.lower())):
        size = float(written[1]) * _UNITS[written[2]]
    elif size == "inf":
        size = math.inf
    if not isinstance(size, int | float) or not size >= _LEAST_CAP:
        raise ValueError(f"give the memory cap with its unit, as in 2GB, and make it {size_text(_LEAST_CAP)} or more")
    return size


def size_text(size: float) -> str:
    """As `memory_cap` reads it, to the nearest megabyte."""
    if size == math.inf:
        return "inf"
    megabytes = round(size / 10**6)
    return f"{megabytes}MB" if megabytes % 1000 else f"{megabytes // 1000}GB"


def over_cap(cap: float) -> str:
    return f"the work needed more than {size_text(cap)} of memory; raise the cap, as with --memory {size_text(2 * cap)}"


def resident(pid: int | None = None) -> int:
    """The bytes that a process holds, this one by default. One that has ended holds none."""
    import psutil

    try:
        return int(psutil.Process(pid).memory_info().rss)
    except psutil.Error:
        return 0


def _peak() -> int:
    """The most that this process has held, where asking costs nothing."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class Allowance:
    """How much this process may grow from now on, whatever it holds already."""

    def __init__(self, size: float) -> None:
        self._size = size
        self._start: int | None = None
        self._peak_at_start = _peak()
        self._next_look = time.monotonic() + _SECONDS_TO_FIRST_LOOK

    def is_spent(self) -> bool:
        """Cheap to ask often, as it measures only now and then."""
        if time.monotonic() < self._next_look:
            return False
        held = resident()
        if self._start is None:
            self._start = held - (_peak() - self._peak_at_start)
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS / 2
        return held - self._start > self._size

    def renew(self) -> None:
        self._start = resident()
