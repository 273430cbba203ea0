"""Finding a member for every labelling of given points: by guessing first, and by the solver for the rest."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term
from lfl.properties.dimension.evaluation.arrays import membership, satisfied
from lfl.properties.dimension.evaluation.definition import Definition, Labelling, Values, model_values
from lfl.properties.dimension.evaluation.labelling import Labeller, all_labellings, suspects
from lfl.search.dimension.recombining import independent_classes, recombined
from lfl.search.dimension.sampling import Rows, Sampler
from lfl.search.dimension.traits import can_sample, is_linear

MAX_POINTS = 20
_MANY_POINTS = 8


def is_rational(values: Values) -> bool:
    return all(isinstance(value, int | Fraction) for value in values)


def rational_values(model: Any, variables: Sequence[Term]) -> Values:
    if not is_rational(values := model_values(model, variables)):
        raise Unsettled("the solver found only an irrational point or member")
    return values


class MemberSearch:
    """`found` has a member for each labelling that is known to be given; each is exact."""

    def __init__(self, definition: Definition, points: Sequence[Values], seconds: float = math.inf) -> None:
        """`seconds` is allowed for each question to the solver."""
        self.definition, self.points, self._seconds = definition, list(points), seconds
        self.found: dict[Labelling, Values] = {}
        self._linear = is_linear(definition, fixed=definition.point)
        self._labeller: Labeller | None = None
        usable = can_sample(definition) and len(points) <= MAX_POINTS
        self._sampler = Sampler(definition, np.random.default_rng(0)) if usable else None
        self._seen = np.zeros(1 << len(points) if usable else 0, dtype=bool)

    @property
    def complete(self) -> bool:
        return len(self.found) == 1 << len(self.points)

    def seed(self, members: Rows) -> None:
        if self._sampler:
            self._sampler.pool = members

    def guess(self, members: Rows | None = None) -> None:
        """Find what members can be had without the solver, starting from these."""
        if members is not None:
            self.seed(members)
        self._guess(rounds=200)

    def missing(self, first: Iterable[Labelling] = ()) -> Iterator[Labelling]:
        """The labellings that no member gives. When this ends, all others are in `found`."""
        size = len(self.points)
        early = list(dict.fromkeys(chain(first, suspects(size))))
        self._guess(rounds=2 if size >= _MANY_POINTS and self._linear else 200)
        yield from (labelling for labelling in early if not self._solve(labelling))
        if size >= _MANY_POINTS:
            self._recombine()
        asked, pause = 0, 0
        for labelling in all_labellings(size):
            if self.complete:
                return
            if labelling in self.found or labelling in early:
                continue
            if asked >= pause:
                asked, pause = 0, 1 if self._guess(rounds=200) else 2 * pause + 2
            asked += 1
            if not self._solve(labelling):
                yield labelling

    def _recombine(self) -> None:
        classes = independent_classes(self.definition) if self._sampler and not self.complete else []
        searches = [MemberSearch(each, self.points) for each in classes]
        for search in searches:
            search.guess()
        if searches:
            self._keep(recombined(self.definition, {each.definition: each.found for each in searches}))

    def _solve(self, labelling: Labelling) -> bool:
        if labelling in self.found:
            return True
        self._labeller = self._labeller or Labeller(self.definition, self.points)
        member = self._labeller.member(labelling, self._seconds)
        if member is None:
            return False
        self.found[labelling] = member
        if self._sampler and is_rational(member):
            guess = self._sampler.members.floats([member])
            self._sampler.pool = np.concatenate([self._sampler.pool, np.round(guess.clip(-1e12, 1e12) * 256) / 256])
        return True

    def _guess(self, rounds: int) -> bool:
        """Sample while that pays, and say whether it did."""
        if self._sampler is None:
            return False
        sampler, before, idle = self._sampler, len(self.found), 0
        points = sampler.points.floats(self.points)
        many = len(points) >= _MANY_POINTS
        for _ in range(rounds):
            if self.complete or idle > (3 if self._linear else 3 + len(points) // 2):
                break
            count = min(max(256, 8 * (len(self._seen) - len(self.found))), 1 << 14)
            # Whole numbers read best and are checked fastest, so fractions wait until those run dry.
            rows, codes = sampler.breed(points, count, finest=min(max(0, 2 * idle - 4 * (many and self._linear)), 6))
            new = np.flatnonzero(~self._seen[codes])
            new = new[np.argsort((np.abs(rows[new]) + 99 * (rows[new] % 1 != 0)).sum(axis=1), kind="stable")]
            fresh, first = np.unique(codes[new], return_index=True)
            self._seen[fresh] = True
            self._keep(sampler.members.exact(rows[new[first]]))
            if many:
                neighbours = np.unique(codes)[:, None] ^ (1 << np.arange(len(points)))
                sampler.pool = sampler.pool[~self._seen[neighbours].all(axis=1)]
            idle = 0 if len(fresh) > count // 2048 else idle + 1
        return len(self.found) > before + 2

    def _keep(self, guesses: list[Values]) -> None:
        valid = satisfied(self.definition.valid, self.definition.parameters, guesses).tolist()
        members = [guess for guess, keep in zip(guesses, valid, strict=True) if keep]
        for member, labels in zip(members, membership(self.definition, members, self.points).tolist(), strict=True):
            self.found.setdefault(tuple(labels), member)
