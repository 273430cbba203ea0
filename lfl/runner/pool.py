"""Tasks on reused workers, each under a hard time limit and a memory cap."""

import atexit
import math
import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import Generic, TypeVar

from lfl.runner.worker import Lost, TaskFailed, Worker

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# Workers outlive their pool, so that a script or a notebook pays for starting one only once.
_idle: list[Worker] = []


@atexit.register
def stop_idle_workers() -> None:
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _take_worker() -> Worker:
    with suppress(IndexError):
        while not (worker := _idle.pop()).alive:
            worker.close()
        return worker
    return Worker()


class Ticket(Generic[Answer]):
    """A submitted task. Its answer is unpickled by the thread that asks, as interning terms is not thread-safe."""

    def __init__(self, request: bytes, seconds: float, memory: float) -> None:
        self.request = request
        self.seconds = seconds
        self.memory = memory
        self.done = threading.Event()
        self.reply: bytes | Exception = b""

    def result(self) -> Answer:
        """Wait for the answer. Raises `Lost` or `TaskFailed`."""
        while not self.done.wait(0.25):  # Windows does not interrupt an endless wait on Ctrl-C
            pass
        if isinstance(self.reply, Exception):
            raise self.reply
        succeeded, value = pickle.loads(self.reply)
        if not succeeded:
            raise TaskFailed(value)
        answer: Answer = value
        return answer


class Pool:
    """Runs up to `jobs` tasks at once. Leaving its `with` block kills those that are still running."""

    def __init__(self, jobs: int = 1) -> None:
        self._jobs = min(jobs, max(2, os.cpu_count() or 1))  # more would only eat into each other's time limits
        self._threads: list[threading.Thread] = []
        self._waiting: SimpleQueue[Ticket[object] | None] = SimpleQueue()
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        for _ in self._threads:
            self._waiting.put(None)
        for thread in self._threads:
            thread.join()

    def submit(
        self, function: Callable[[Task], Answer], task: Task, seconds: float, memory: float = math.inf
    ) -> Ticket[Answer]:
        """`function` is importable and `task` is picklable. The clock starts when a worker has loaded both."""
        ticket: Ticket[Answer] = Ticket(pickle.dumps((os.getcwd(), function, task)), seconds, memory)
        self._waiting.put(ticket)  # type: ignore[arg-type]
        if len(self._threads) < self._jobs:
            thread = threading.Thread(target=self._attend, daemon=True)
            thread.start()
            self._threads.append(thread)
        return ticket

    def _attend(self) -> None:
        while ticket := self._waiting.get():
            try:
                ticket.reply = self._run(ticket)
            except Exception as error:
                ticket.reply = error
            ticket.done.set()

    def _run(self, ticket: Ticket[object], take: Callable[[], Worker] = _take_worker) -> bytes:
        with self._lock:
            if self._closed:
                raise Lost(timed_out=False)
            worker = take()
            self._busy.add(worker)
        was_new = worker.is_new
        try:
            return worker.call(ticket.request, ticket.seconds, ticket.memory)
        except Lost as loss:
            if was_new or not loss.passed_cap:
                raise
        finally:
            with self._lock:
                self._busy.remove(worker)
                _idle.append(worker)
        return self._run(ticket, Worker)  # some of that memory was left by earlier tasks


def run_tasks(
    function: Callable[[Task], Answer],
    tasks: Iterable[Task],
    jobs: int,
    seconds_each: float | Callable[[Task], float],
    on_lost: Callable[[Task], Answer],
) -> Iterator[Answer]:
    """`map` on workers. A task that passes its limit, or whose worker dies, gives `on_lost(task)`."""
    pending: deque[tuple[Task, Ticket[Answer]]] = deque()

    def oldest() -> Answer:
        task, ticket = pending.popleft()
        try:
            return ticket.result()
        except Lost:
            return on_lost(task)

    with Pool(jobs) as pool:
        for task in tasks:
            seconds = seconds_each(task) if callable(seconds_each) else seconds_each
            pending.append((task, pool.submit(function, task, seconds)))
            if len(pending) > 1000 * jobs:  # bounds the memory that waiting tasks hold
                yield oldest()
        while pending:
            yield oldest()
