"""One piece of work, as lfl and its peers are asked to do it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import lfl

TIMEOUT = 120


@dataclass
class Work:
    """`claims` must all be proved. `given` has the source text of each name that they use.

    A peer, or `python` if the claims are not how a script would do it, is a pair of functions: one makes the input,
    and the other, which is timed, works on it and must return `answer`.
    """

    claims: str
    given: dict[str, str] = field(default_factory=dict)
    alphabet: str = "a b"
    answer: Any = True
    python: tuple[Callable, Callable] | None = None
    peers: dict[str, tuple[Callable, Callable]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    def _definitions(self):
        return f"alphabet {self.alphabet}\n" + "".join(f"let {name} = {text}\n" for name, text in self.given.items())

    def text(self):
        return f"{self._definitions()}{self.claims}\n"

    def in_python(self):
        if self.python:
            return self._prepared(*self.python)
        defined = lfl.define(self._definitions())
        names = {name: getattr(defined, name) for name in self.given}
        return lambda: _expect(
            lfl.check(self.claims, alphabet=self.alphabet, timeout=TIMEOUT, **names).verdict, "proved"
        )

    def in_a_file(self, name):
        Path(name).write_text(self.text(), encoding="utf-8")

        def run():
            report = lfl.check_file(name, timeout=TIMEOUT)
            _expect((report.verdict, bool(report.summary)), ("proved", True))

        return lambda: run

    def in_peer(self, name):
        return lambda: self._prepared(*self.peers[name])

    def _prepared(self, make, run):
        made = make()
        return lambda: _expect(run(made), self.answer)


def _expect(got, expected):
    if got != expected:
        raise RuntimeError(f"expected {expected}, got {got}")


def nothing():
    return None


def quoted(words):
    return "[" + ", ".join(f'"{" ".join(word)}"' for word in words) + "]"


class Feature(NamedTuple):
    name: str
    sizes: tuple[int, ...]
    work: Callable[..., Work]  # of a size and a `random.Random`
