"""One search, shared between listing, synthesis and guessing.

Work is shared out in steps, never in seconds, so the same problem gives the same witness on any machine that finds one.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, combinations, count, islice
from typing import Any

from lfl.kernel.limits import OutOfTime, check_deadline, seconds_left, time_limit
from lfl.search.conjectures.batches import MAX_LANGUAGES
from lfl.search.conjectures.guessing import by_hypothesis, landmark_steps, random_steps
from lfl.search.conjectures.ordered import Candidate, Listing, Sizes, Steps, Variable
from lfl.search.conjectures.spaces import Rank, total_rank

ROUND = 2000  # Steps of the listing in a round; the other streams take a fraction of it.
_SCREENED_PER_STEP = 16
_RENAMINGS = 100
SHRINKING = 40_000  # The total size of the candidates that are looked at while shrinking.


@dataclass(frozen=True)
class Problem:
    """`is_witness` sees only tuples that each variable admits. `synthesise` proposes tuples from a solver.

    `screen` drops, from many tuples at once, some that are not witnesses.
    """

    variables: Sequence[Variable]
    is_witness: Callable[[Candidate], bool]
    symmetric: bool = False
    numbers: Sequence[int] = ()
    synthesise: Callable[[], Iterable[Candidate]] | None = None
    screen: Callable[[Sequence[Candidate]], Sequence[Candidate]] | None = None


class Search:
    """With a `bound`, the search lists every tuple up to that size and tries nothing else."""

    def __init__(self, problem: Problem, bound: int | None = None) -> None:
        self.problem, self.bound = problem, bound
        self.tried = 0
        self.finished = False
        self._screened_sizes: Sizes | None = None  # The listing runs a batch ahead of what has been tested.
        self._listing = Listing(problem.variables, problem.symmetric, math.inf if bound is None else bound)
        others = [Variable(each.space.reordered(), each.admits) for each in problem.variables]
        differs = any(one.space is not other.space for one, other in zip(others, problem.variables, strict=True))
        self._reordered = Listing(others, problem.symmetric, math.inf).steps if differs and bound is None else None

    @property
    def exhausted(self) -> Sizes | None:
        return self._listing.exhausted() if self.problem.screen is None else self._screened_sizes

    def run(self) -> Candidate | None:
        """A shrunk witness, or None when the time or the space is used up."""
        try:
            witness = next(filter(None, self._attempts()), None)
        except OutOfTime:
            return None
        return witness and self._shrink(witness)

    def _attempts(self) -> Iterator[Candidate | None]:
        problem = self.problem
        guesses = random_steps(problem.variables)
        for turn in count():
            yield self._take_turn(self._listing.steps, ROUND if turn else ROUND // 4)
            if self._listing.finished:
                self.finished = True
                return
            if self.bound is not None:
                continue
            yield self._take_turn(self._reordered or iter(()), ROUND // 2 if turn else ROUND // 4)
            yield self._take_turn(guesses, ROUND // 8, growth=1)
            if turn == 0:
                yield self._first_witness(landmark_steps(problem.variables, problem.numbers), ROUND)
            if turn == 1 and problem.synthesise:
                yield self._synthesised(problem.synthesise())
            if turn % 8 == 7:
                yield by_hypothesis(problem.variables, self._test, ROUND // 32, turn)

    def _synthesised(self, proposals: Iterable[Candidate]) -> Candidate | None:
        with suppress(OutOfTime), time_limit(seconds_left() / 2):
            return self._first_witness((each for each in proposals if self._admits(each)), ROUND)
        return None

    def _admits(self, candidate: Candidate) -> bool:
        return all(each.admits(value) for each, value in zip(self.problem.variables, candidate, strict=True))

    def _test(self, candidate: Candidate) -> bool:
        self.tried += 1
        return self.problem.is_witness(candidate)

    def _take_turn(self, steps: Steps, budget: int, growth: int = _SCREENED_PER_STEP) -> Candidate | None:
        """A screened candidate counts as a small part of a step. Batches start small, as most witnesses come early."""
        if self.problem.screen is None:
            return self._first_witness(steps, budget)
        while budget > 0 and (taken := list(islice(steps, min(64 + self.tried, budget * growth, MAX_LANGUAGES // 2)))):
            batch = list(filter(None, taken))
            survivors = self.problem.screen(batch) if batch else []
            if witness := self._first_witness(survivors, len(batch)):
                return witness
            check_deadline()
            self.tried += len(batch) - len(survivors)
            self._screened_sizes = self._listing.exhausted()
            budget -= max(1 + len(taken) // growth, len(taken) - len(batch) + len(survivors))
        self._screened_sizes = self._listing.exhausted()
        return None

    def _first_witness(self, steps: Iterable[Candidate | None], limit: int) -> Candidate | None:
        for candidate in islice(steps, limit):
            check_deadline()
            if candidate and self._test(candidate):
                return candidate
        return None

    def _rank(self, candidate: Candidate) -> Rank:
        return total_rank(
            [each.space.rank(value) for each, value in zip(self.problem.variables, candidate, strict=True)]
        )

    def _shrink(self, witness: Candidate) -> Candidate:
        """Move to simpler neighbours while there are any, then try the simpler tuples that the listings hold next."""
        rank, budget = self._rank(witness), SHRINKING
        upcoming = chain(islice(self._reordered or (), ROUND), islice(self._listing.steps, ROUND // 4))
        landmarks = [iter(each.space.landmarks(self.problem.numbers)) for each in self.problem.variables]
        with suppress(OutOfTime):
            while True:
                for candidate in chain(self._neighbours(witness, landmarks), upcoming):
                    check_deadline()
                    if budget <= 0:
                        return witness
                    if candidate is None:
                        continue
                    own = self._rank(candidate)
                    budget -= min(1 + own[0], SHRINKING // 40)
                    if own < rank and self._admits(candidate) and self._test(candidate):
                        witness, rank = candidate, own
                        break
                else:
                    break
        return witness

    def _neighbours(self, witness: Candidate, landmarks: Sequence[Iterator[Any]]) -> Steps:
        for place, variable in enumerate(self.problem.variables):
            listed = chain.from_iterable(variable.space.layer(variable.space.smallest + size) for size in range(3))
            for value in chain(islice(listed, 30), landmarks[place], variable.space.simpler(witness[place])):
                yield (*witness[:place], value, *witness[place + 1 :])
        spaces = [each.space for each in self.problem.variables]
        for alphabet in dict.fromkeys(space.alphabet for space in spaces):
            for one, other in islice(combinations(alphabet, 2), _RENAMINGS):
                names = {one: other, other: one}
                yield tuple(
                    space.renamed(value, names) if space.alphabet == alphabet else value
                    for space, value in zip(spaces, witness, strict=True)
                )
