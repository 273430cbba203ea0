"""Three consistent learners from labelled examples, and a seeded experiment that measures their error."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, TypeVar

from lfl.classes.rankings import Conflict, Difference, rank_constraints, wins
from lfl.kernel.limits import check_deadline

Coordinate = TypeVar("Coordinate", int, float, Fraction)


def tightest_ray(examples: Iterable[tuple[Coordinate, bool]]) -> Coordinate | None:
    """Where the least ray [t, inf) that holds the positive examples starts. None stands for the empty set."""
    return min((point for point, inside in examples if inside), default=None)


def tightest_box(
    examples: Iterable[tuple[Sequence[Coordinate], bool]],
) -> tuple[tuple[Coordinate, Coordinate], ...] | None:
    """The sides of the least box that holds the positive examples. None stands for the empty set."""
    positives = [point for point, inside in examples if inside]
    return tuple((min(axis), max(axis)) for axis in zip(*positives, strict=True)) if positives else None


def consistent_ranking(examples: Iterable[tuple[Difference, bool]], constraints: int) -> tuple[int, ...] | None:
    """An order of the constraints that wins exactly the differences labelled true, or None if there is none."""
    wanted = [row if won else [-entry for entry in row] for row, won in examples if won or any(row)]
    answer = rank_constraints(wanted, constraints)
    return None if isinstance(answer, Conflict) else answer.order


class Problem(Protocol):
    """A learner with a family of targets and a distribution of examples."""

    def sample_size(self, error: float, risk: float) -> int:
        """A number of examples after which the error passes `error` with probability at most `risk`."""

    def trial(self, examples: int, chance: random.Random) -> float:
        """Draw a target and examples, learn, and give the probability of the points that the guess gets wrong."""


@dataclass(frozen=True)
class RayProblem:
    """Examples are uniform on [0, 1]."""

    def sample_size(self, error: float, risk: float) -> int:
        return math.ceil(math.log(1 / risk) / error)

    def trial(self, examples: int, chance: random.Random) -> float:
        target = chance.random()
        guess = tightest_ray((point, point >= target) for point in (chance.random() for _ in range(examples)))
        return (1 if guess is None else guess) - target


@dataclass(frozen=True)
class BoxProblem:
    """Examples are uniform on the unit cube."""

    dimension: int

    def sample_size(self, error: float, risk: float) -> int:
        return math.ceil(2 * self.dimension / error * math.log(2 * self.dimension / risk))

    def trial(self, examples: int, chance: random.Random) -> float:
        target = [(chance.random() / 2, 1 - chance.random() / 2) for _ in range(self.dimension)]
        points = ([chance.random() for _ in target] for _ in range(examples))
        guess = tightest_box(
            (point, all(low <= x <= high for x, (low, high) in zip(point, target, strict=True))) for point in points
        )
        return _volume(target) - (0 if guess is None else _volume(guess))


@dataclass(frozen=True)
class RankingProblem:
    """Each constraint prefers the winner, the loser or neither, with equal chances."""

    constraints: int

    def sample_size(self, error: float, risk: float) -> int:
        return math.ceil((math.lgamma(self.constraints + 1) + math.log(1 / risk)) / error)

    def trial(self, examples: int, chance: random.Random) -> float:
        target = chance.sample(range(self.constraints), self.constraints)
        rows = (chance.choices((-1, 0, 1), k=self.constraints) for _ in range(examples))
        guess = consistent_ranking(((row, wins(target, row)) for row in rows), self.constraints)
        assert guess is not None, "the target itself fits the examples"
        return float(disagreement(target, guess))


def disagreement(first: Sequence[int], second: Sequence[int]) -> Fraction:
    """The share of the differences with entries -1, 0 and 1 that exactly one of two orders wins."""
    share = Fraction(0)
    for i, one in enumerate(first):
        for j, other in enumerate(second):
            # These two decide, with opposite signs, and everything above either of them ties.
            tied = {*first[:i], *second[:j]}
            if one != other and one not in tied and other not in tied:
                share += Fraction(2, 3 ** (len(tied) + 2))
    return share


def _volume(box: Iterable[tuple[float, float]]) -> float:
    return math.prod(high - low for low, high in box)


@dataclass(frozen=True)
class Experiment:
    """What some trials gave. It is evidence about one distribution, and proves nothing."""

    examples: int
    error: float
    risk: float
    errors: tuple[float, ...]

    @property
    def failure_rate(self) -> float:
        return sum(error > self.error for error in self.errors) / len(self.errors)

    def __str__(self) -> str:
        return (
            f"experiment, not a proof: with {self.examples} examples, the error passed {self.error:g} in "
            f"{self.failure_rate:.1%} of {len(self.errors)} trials (allowed: {self.risk:.1%}); "
            f"mean error {sum(self.errors) / len(self.errors):.4f}"
        )


def simulate(
    problem: Problem, error: float, risk: float, *, trials: int = 200, seed: int = 0, examples: int | None = None
) -> Experiment:
    """Run the learner `trials` times, on as many examples as its bound asks for unless told otherwise."""
    if not (0 < error < 1 and 0 < risk < 1):
        raise ValueError("the error and the risk must lie strictly between 0 and 1")
    if trials < 1 or (examples is not None and examples < 0):
        raise ValueError("an experiment needs at least one trial, and no negative number of examples")
    examples = problem.sample_size(error, risk) if examples is None else examples
    chance, errors = random.Random(seed), []
    for _ in range(trials):
        check_deadline()
        errors.append(problem.trial(examples, chance))
    return Experiment(examples, float(error), float(risk), tuple(errors))
