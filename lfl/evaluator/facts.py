"""Questions that evaluation cannot answer, and the facts that checked lemmas supply."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lfl.evaluator.findings import Note
from lfl.kernel.typed.terms import Term

Bound = Any  # a whole number or `math.inf`; after arithmetic on bounds, any rational
Key = tuple[str, tuple[Any, ...], tuple[str, ...] | None]


class Bounds(NamedTuple):
    """What is known of a measure: `low <= value <= high`, and with `finite`, that it is not `inf`."""

    low: Bound = -math.inf
    high: Bound = math.inf
    notes: tuple[Note, ...] = ()
    finite: bool = False

    @property
    def is_finite(self) -> bool:
        return self.finite or self.high < math.inf

    def reaches(self, cut: Bound) -> bool | None:
        """Whether the value is at least `cut`, if these bounds tell."""
        if self.low >= cut:
            return True
        return False if self.high < cut or (cut == math.inf and self.finite) else None


@dataclass(frozen=True)
class Question:
    """A decision, a quantified formula or a measure, at closed arguments.

    `cuts` has each d for which the claim needs to know whether the measure is at least d, with the answer that the
    comparison expects. With no cuts, the exact value is wanted. A rule also gets `expected`, the truth value that its
    lemma states, and the terms of its `hints`.
    """

    op: str
    args: tuple[Any, ...]
    term: Term
    cuts: Mapping[Bound, bool] = field(default_factory=dict)
    expected: bool = True
    hints: tuple[Term, ...] = ()

    @property
    def key(self) -> Key:
        return fact_key(self.op, self.args, self.term.alphabet)


def fact_key(op: str, args: tuple[Any, ...], alphabet: tuple[str, ...] | None = None) -> Key:
    """Values compare by structure. A quantified formula has one argument: the key of its term."""
    return op, args, alphabet


@dataclass(frozen=True, eq=False)
class Fact:
    """A checked lemma, with its explanation and all that its check relied on."""

    lemma: Term | None
    notes: tuple[Note, ...]
    support: tuple["Reliance", ...] = ()


Reliance = Fact | Note | str  # a lemma, a remark for the explanation, or the name of a trusted method


def closure(reliances: Iterable[Reliance], seen: set[int] | None = None) -> Iterator[Reliance]:
    """Everything relied on, each fact after those that it needs."""
    seen = set() if seen is None else seen
    for each in reliances:
        if id(each) not in seen:
            seen.add(id(each))
            if isinstance(each, Fact):
                yield from closure(each.support, seen)
            yield each


@dataclass
class Facts:
    truths: dict[Key, tuple[bool, Fact]] = field(default_factory=dict)
    formulas: dict[Term, tuple[bool, Fact]] = field(default_factory=dict)  # compound lemmas, by their terms' keys
    lower: dict[Key, tuple[Bound, Fact]] = field(default_factory=dict)
    upper: dict[Key, tuple[Bound, Fact]] = field(default_factory=dict)  # inf here means "finite"
    ops: set[str] = field(default_factory=set)  # those that `truths` speaks of

    def copy(self) -> "Facts":
        return Facts(dict(self.truths), dict(self.formulas), dict(self.lower), dict(self.upper), set(self.ops))

    def state(self, key: Key, truth: bool, fact: Fact) -> None:
        self.ops.add(key[0])
        if self.truths.setdefault(key, (truth, fact))[0] != truth:
            raise AssertionError("two accepted lemmas contradict each other")

    def narrow(self, key: Key, bounds: Bounds, fact: Fact) -> None:
        if bounds.low > -math.inf and (key not in self.lower or bounds.low > self.lower[key][0]):
            self.lower[key] = bounds.low, fact
        if bounds.is_finite and (key not in self.upper or bounds.high < self.upper[key][0]):
            self.upper[key] = bounds.high, fact
        if key in self.lower and key in self.upper:
            low, high = self.lower[key][0], self.upper[key][0]
            if low > high or low == math.inf:
                raise AssertionError(f"two accepted lemmas contradict each other: at least {low}, at most {high}")

    def bounds(self, key: Key, least: int) -> tuple[Bounds, list[Fact]]:
        """The bounds on a measure, and the facts behind them. With no fact, not even its having a value is known."""
        lower, upper = self.lower.get(key), self.upper.get(key)
        used = list(dict.fromkeys(each[1] for each in (lower, upper) if each))
        low = max(least, lower[0]) if lower else least if upper else -math.inf
        notes = tuple(each for fact in used for each in fact.notes)
        return Bounds(low, upper[0] if upper else math.inf, notes, upper is not None), used
