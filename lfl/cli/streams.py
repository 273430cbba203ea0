"""Standard streams that are closed, or that break, cost a command none of its other work."""

import errno
import io
import os
import sys

import click

BROKEN_PIPE = 141  # what a shell reports of a program whose reader has gone


class _Output(io.TextIOWrapper):
    """After a write fails, the rest of the text is dropped, and `failure` says why."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failure = self.failure or error
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


def guard() -> None:
    # A closed stream is opened the wrong way round: using it still fails, and no other file can take its number.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDONLY if number else os.O_WRONLY)
            setattr(sys, name, os.fdopen(descriptor, "w" if number else "r", encoding="utf-8"))
        if number and isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            by_line = stream.line_buffering
            setattr(sys, name, _Output(stream.detach(), "utf-8", "backslashreplace", line_buffering=by_line))


def output_failure() -> OSError | None:
    return sys.stdout.failure if isinstance(sys.stdout, _Output) else None


def final_status(status: int) -> int:
    """A status that tells a result gives way if the result could not be printed."""
    sys.stdout.flush()
    if (failure := output_failure()) is None:
        return status
    # Windows reports a broken pipe as an invalid argument.
    reader_left = isinstance(failure, ConnectionError) or (sys.platform == "win32" and failure.errno == errno.EINVAL)
    if not reader_left:
        cause = "standard output is closed" if failure.errno == errno.EBADF else failure.strerror
        click.echo(f"Error: cannot write the output: {cause}", err=True)
    return status if status not in (0, 1, 3) else BROKEN_PIPE if reader_left else 2
