"""Tasks on a Dask cluster, each in the same killable worker process as on one machine."""

import logging
import math
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import lfl
from lfl.runner.pool import Pool
from lfl.runner.worker import Lost

Task = TypeVar("Task")
Answer = TypeVar("Answer")

CONNECTING_SECONDS = 30
WORKERLESS_SECONDS = 60


class ClusterError(Exception):
    """The cluster cannot be used. The message says why."""


class Cluster:
    """Stands in for a `Pool`. Dask gives the tasks of a worker that dies to another."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._client: Any = None

    def __enter__(self) -> "Cluster":
        try:
            from distributed import Client
        except ImportError:
            raise ClusterError(
                '--scheduler needs Dask; in the folder of the source of lfl, run: pip install ".[dask]"'
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = Client(self._address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterError(f"no Dask scheduler answers at {self._address}: {error}") from None
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    def submit(
        self, function: Callable[[Task], Answer], task: Task, seconds: float, memory: float = math.inf
    ) -> "ClusterTicket":
        # Dask sees only bytes, as interning terms is not safe in its threads.
        request = pickle.dumps((function, task))
        future = self._client.submit(_attend, lfl.__version__, request, seconds, memory, pure=False)
        return ClusterTicket(self._client, future)


class ClusterTicket:
    def __init__(self, client: Any, future: Any) -> None:
        self._client = client
        self._future = future
        self.done = threading.Event()
        future.add_done_callback(lambda _: self.done.set())

    def result(self) -> Any:
        """Wait for the answer. Raises `Lost` or `TaskFailed` as a pool's ticket does, or `ClusterError`."""
        from distributed import TimeoutError as StillWaiting

        with _explained():
            while True:
                try:
                    reply = self._future.result(timeout=2)
                    break
                except StillWaiting:
                    self._client.wait_for_workers(1, timeout=WORKERLESS_SECONDS)
        if isinstance(reply, tuple):
            raise Lost(*reply)
        return pickle.loads(reply)


@contextmanager
def _explained() -> Iterator[None]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed import TimeoutError as NoWorkers

    try:
        yield
    except KilledWorker:
        raise Lost(timed_out=False) from None
    except NoWorkers:
        raise ClusterError(f"the cluster has had no workers for {WORKERLESS_SECONDS} seconds") from None
    except (CancelledError, OSError):
        raise ClusterError("the connection to the Dask scheduler was lost") from None
    except (ImportError, RuntimeError) as error:
        raise ClusterError(f"the scheduler and each worker need lfl {lfl.__version__} installed ({error})") from None


def _attend(version: str, request: bytes, seconds: float, memory: float) -> bytes | tuple[bool, float, float | None]:
    """On a Dask worker: the pickled answer or, if there is none, the arguments of `Lost`."""
    if version != lfl.__version__:
        raise ClusterError(f"a Dask worker has lfl {lfl.__version__}, and this machine has {version}")
    with Pool() as pool:
        try:
            return pool.submit(_call, request, seconds, memory).result()
        except Lost as lost:
            return lost.timed_out, lost.seconds, lost.passed_cap


def _call(request: bytes) -> bytes:
    function, task = pickle.loads(request)
    return pickle.dumps(function(task))
