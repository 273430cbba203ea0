"""Verdicts with their explanations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, NoReturn

from lfl.advice.program import Claim, Show
from lfl.advice.sources import position
from lfl.claims.syntax import Source
from lfl.evaluator.checker import Outcome
from lfl.kernel.limits import time_limit
from lfl.printing import printer
from lfl.printing.explaining import as_data, describe_value, explain
from lfl.printing.one_line import on_one_line

NOT_A_CLAIM = "a `show` is neither true nor false; read its `value`, or write `claim` in its place"

_SECONDS_TO_PRINT = 10  # a language may be computed only when it is printed


class Undecided(Exception):
    """A truth value or a value was needed, and lfl has none. The message says why, and what is known."""


class Verdict(str, Enum):
    PROVED = "proved"
    REFUTED = "refuted"
    REJECTED = "rejected"
    UNKNOWN = "unknown"

    def __bool__(self) -> NoReturn:
        raise TypeError('a verdict is not true or false; compare it, as in `verdict == "proved"`')

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What became of one claim or `show`. A `show` that has a value is `proved`."""

    source: Source
    statement: Claim | Show
    outcome: Outcome
    seconds: float
    fault: str | None = None  # the traceback of an internal error
    lemmas: tuple["Result", ...] = ()  # the cited claims, of other files, that were first settled for this one's sake

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.outcome.verdict)

    @property
    def is_show(self) -> bool:
        return isinstance(self.statement, Show)

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return position(self.source, self.statement.node.start)[0]

    @property
    def name(self) -> str | None:
        return self.statement.name if isinstance(self.statement, Claim) else None

    @property
    def text(self) -> str:
        """The formula or expression as written, on one line."""
        if not self.statement.node.children:  # built in Python
            term = self.statement.term if isinstance(self.statement, Show) else self.statement.formula
            return describe_value(term, self.statement.scope)
        node = self.statement.node.children[0]
        return on_one_line(self.source.text, node)

    @cached_property
    def value(self) -> str | None:
        """What a `show` printed."""
        with time_limit(_SECONDS_TO_PRINT):
            return self.outcome.value and explain(self.outcome.value, self.statement.scope)

    @cached_property
    def explanation(self) -> list[str]:
        with time_limit(_SECONDS_TO_PRINT):
            lines = [explain(each, self.statement.scope) for each in self.outcome.notes]
        return list(dict.fromkeys(filter(None, lines)))

    @property
    def rests_on(self) -> tuple[str, ...]:
        return self.outcome.rests_on

    @property
    def summary(self) -> str:
        basis = [f"rests on {', '.join(self.rests_on)}"] if self.rests_on else []
        return "\n".join(self.explanation + basis)

    @property
    def evidence(self) -> dict[str, Any]:
        """The explanation as data."""
        with time_limit(_SECONDS_TO_PRINT):
            notes = [as_data(each, self.statement.scope) for each in self.outcome.notes]
        return {"notes": notes, "rests_on": list(self.rests_on)}

    @property
    def proof(self) -> str | None:
        """The proof of the claim, or of its negation if it is refuted, as text for after `by`."""
        return None if self.outcome.proof is None else printer.source(self.outcome.proof, self.statement.scope)

    def __bool__(self) -> bool:
        if self.is_show:
            raise TypeError(NOT_A_CLAIM)
        if self.outcome.verdict not in ("proved", "refuted"):
            raise Undecided(f"{self.text} is {self.verdict}: {self.summary}")
        return self.outcome.verdict == "proved"

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.text}>"


def overall_verdict(results: Sequence[Result]) -> Verdict:
    """The worst verdict of the claims or, if there are none, of the `show`s."""
    claims = [each for each in results if not each.is_show]
    verdicts = {each.outcome.verdict for each in claims or results}
    return Verdict(next((each for each in ("refuted", "rejected", "unknown") if each in verdicts), "proved"))


def tally(results: Iterable[Result]) -> dict[Verdict, int]:
    """How many claims have each verdict, leaving out those that none has."""
    counts = Counter(each.outcome.verdict for each in results if not each.is_show)
    return {verdict: counts[verdict.value] for verdict in Verdict if counts[verdict.value]}
