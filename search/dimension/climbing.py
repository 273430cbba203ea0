"""Moving points, one at a time, to where a pool of sampled members gives them more labellings."""

from collections.abc import Sequence

import numpy as np

from lfl.kernel.limits import Unsettled, check_deadline
from lfl.properties.dimension.evaluation.definition import Definition, Values
from lfl.properties.dimension.evaluation.labelling import in_universe
from lfl.search.dimension.members import MemberSearch
from lfl.search.dimension.sampling import Rows, Sampler, landmarks_of
from lfl.search.dimension.swapping import codes_of, pack, splits

_TRIALS = 63
_SOLVER_SECONDS = 0.5


class Climb:
    """A search for `size` shattered points that can be run a little at a time. `best` has the most labellings yet."""

    def __init__(self, definition: Definition, size: int, start: Sequence[Values] = ()) -> None:
        self._definition, self._size = definition, size
        self._chance = np.random.default_rng(size)
        self._sampler = Sampler(definition, self._chance)
        self._points = self._sampler.points.floats(start[:size])
        self._restarts = self._stale = self._record = 0
        self._tried: set[frozenset[Values]] = set()
        self.best: tuple[int, list[Values]] = (0, [])
        self.best_members: Rows = self._sampler.pool

    def step(self) -> MemberSearch | None:
        """Move one point. Gives the points and their members once they are shattered."""
        sampler, chance, size = self._sampler, self._chance, self._size
        count = min(max(512, 2 << size), 8192)
        members, _ = sampler.breed(self._points, count, finest=int(chance.integers(4)))
        trials = self._trials()
        if len(self._points) == size:
            moved = int(chance.integers(size))
            trials = np.concatenate([trials, self._points[moved : moved + 1]])
            self._points = np.delete(self._points, moved, axis=0)
        if not len(members) or not len(trials):
            return None
        counts = splits(
            codes_of(sampler.table(members, self._points)), pack(sampler.table(members, trials)), len(trials)
        )
        chosen = int((counts + chance.random(len(trials))).argmax())
        self._points = np.concatenate([self._points, trials[chosen : chosen + 1]])
        sampler.pool = members[np.unique(codes_of(sampler.table(members, self._points)), return_index=True)[1]]
        return self._review(int(counts[chosen])) if len(self._points) == size else None

    def _trials(self) -> Rows:
        reach = 2 << self._restarts % 4
        nearby = landmarks_of(self._definition, self._points)
        marks = np.concatenate([np.arange(-reach * self._size, reach * self._size + 1, dtype=float), nearby])
        parents = self._points if len(self._points) else np.zeros((1, self._points.shape[1]))
        return self._sampler.points.varied(parents, _TRIALS, marks, finest=(0, 0, 3)[self._restarts % 3])

    def _review(self, labellings: int) -> MemberSearch | None:
        size, improved = self._size, labellings > self._record
        self._record, self._stale = max(self._record, labellings), 0 if improved else self._stale + 1
        points = sorted(self._sampler.points.exact(self._points))
        usable = len(set(points)) == size and all(in_universe(self._definition, points))
        if usable and labellings > self.best[0]:
            self.best, self.best_members = (labellings, points), self._sampler.pool
        stuck = self._stale > 12 * size + (1 << size) // 4
        promising = labellings == 1 << size or (stuck and labellings >= 0.9 * (1 << size))
        pool = self._sampler.pool
        if stuck:
            self._restarts, self._stale, self._record = self._restarts + 1, 0, 0
            self._points, self._sampler.pool = self._points[:0], pool[:0]
        if not (promising and usable) or frozenset(points) in self._tried:
            return None
        self._tried.add(frozenset(points))
        search = MemberSearch(self._definition, points, _SOLVER_SECONDS)
        search.seed(pool)
        try:
            return search if next(search.missing(), None) is None else None
        except Unsettled:
            check_deadline()
            return None
