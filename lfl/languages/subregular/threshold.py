"""Locally threshold testable languages.

They are those whose syntactic semigroup is aperiodic and satisfies e x f y e z f = e z f y e x f for all idempotents e
and f (Beauquier and Pin 1989; Thérien and Weiss 1985). Two quadratic tests on the automaton settle most languages. For
the rest, two methods take turns with growing budgets. That of `swaps` is polynomial, but of high degree. The other
checks the identity at a few idempotents, which is quick for thousands of states unless the semigroup is huge.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, Sketch, States, high_power, machine_of
from lfl.languages.subregular.swaps import swap_twins
from lfl.languages.subregular.testable import machine_twins, tour_in_one_component
from lfl.languages.subregular.witnesses import Twins

MAX_ENTRIES = 100_000_000
MAX_GROUPS = 2_000_000
_GROUPS_PER_ELEMENT = 100

Element = tuple[Path, States]


def threshold_twins(language: RegularLanguage) -> Twins | None:
    """Strings with the same ends and counts of factors, up to any length and threshold, that the language separates."""
    machine = machine_of(language)
    if tour := tour_in_one_component(machine):
        state, loop, there, back = tour
        often: Sketch = [(), [(), loop, there, loop, back], (), loop]
        return machine.twins(state, [*often, ()], [*often, there, loop, ()], loop, x=there, z=back)
    # The semigroup is now known to be aperiodic. A failure among its first few elements is a failure.
    most = 1 + len(machine.letters)
    while True:
        try:
            semigroup = _Semigroup(machine, most)
        except TooLarge:
            return machine_twins(machine) and swap_twins(machine, MAX_GROUPS)
        if (twins := semigroup.failure()) or semigroup.complete or machine_twins(machine) is None:
            return twins
        with suppress(TooLarge):
            return swap_twins(machine, min(most * _GROUPS_PER_ELEMENT, MAX_GROUPS))
        most *= 16


class _Idempotents:
    """High powers of strings, none of which is evidently a multiple of an earlier one."""

    def __init__(self, letters: States) -> None:
        self.listed: list[Element] = []
        self._letters = letters
        self._fixes: NDArray[np.bool_] = np.zeros((0, letters.shape[1]), np.bool_)

    def absorbs(self, action: States) -> bool:
        """Whether x e = x for a listed e."""
        return bool(self._fixes[:, np.unique(action)].all(axis=1).any())

    def add(self, path: Path, power: States) -> None:
        turned = power
        for column in path:
            turned = self._letters[column][turned]
            if self.absorbs(turned):
                return
        self.listed.append((path, power))
        self._fixes = np.vstack([self._fixes, power == np.arange(len(power))])


class _Semigroup:
    """Idempotents e of an aperiodic transition semigroup, and the products e x as maps on the states that e fixes.

    Each search stops after `most` elements. If none had to, each idempotent is u e v for a listed e, and the identity
    for e implies it for u e v.
    """

    def __init__(self, machine: Machine, most: int) -> None:
        self.machine = machine
        self.most = most
        self.complete = True
        self._entries = 0
        self._letters = machine.columns.astype(np.min_scalar_type(machine.size))
        self._states = np.arange(machine.size, dtype=self._letters.dtype)
        self.loops = self._top_idempotents()
        self.fixed = [np.unique(action) for _, action in self.loops]
        orbits = [self._products(states, lambda _: True) for states in self.fixed]
        self.paths = [[path for path, _ in orbit] for orbit in orbits]
        self.actions = [np.array([action for _, action in orbit]) for orbit in orbits]
        self.local = [self._between(e, e)[1] for e in range(len(self.loops))]

    def _products(self, states: States, extends: Callable[[Element], bool]) -> list[Element]:
        """The ways that strings act on these states, shortest first, from the empty string on."""
        elements: list[Element] = [((), states)]
        seen = set()
        for path, action in elements:
            check_deadline()
            if len(elements) > self.most:
                self.complete = False
                break
            for column, image in enumerate(self._letters[:, action]):
                if (key := image.tobytes()) not in seen:
                    seen.add(key)
                    self._entries += len(image)
                    element = (*path, column), np.frombuffer(key, image.dtype)
                    elements += [element] * extends(element)
            if self._entries > MAX_ENTRIES:
                raise TooLarge(f"the syntactic semigroup has over {len(elements)} elements")
        return elements

    def _top_idempotents(self) -> list[Element]:
        """A string that ends in states that e fixes is a multiple of e, so its extensions need not be tried."""
        found = _Idempotents(self._letters)

        def is_new(element: Element) -> bool:
            if found.absorbs(element[1]):
                return False
            found.add(element[0], high_power(element[1]))
            return not found.absorbs(element[1])

        self._products(self._states, is_new)
        top = _Idempotents(self._letters)
        for path, action in sorted(found.listed, key=lambda each: -len(np.unique(each[1]))):
            top.add(path, action)
        return top.listed

    def _between(self, e: int, f: int) -> tuple[list[Path], States]:
        """The different products e x f, as maps between positions in the lists of states that e and f fix."""
        maps = np.searchsorted(self.fixed[f], self.loops[f][1]).astype(self._states.dtype)[self.actions[e]]
        firsts: dict[bytes, int] = {}
        for number, row in enumerate(maps):
            firsts.setdefault(row.tobytes(), number)
        return [self.paths[e][number] for number in firsts.values()], maps[list(firsts.values())]

    def _generators(self, e: int, f: int) -> list[Element]:
        """Products e x f that give all the others, when multiplied by e y e and f z f. For e = f, by each other."""
        generators: list[Element] = []
        covered: dict[bytes, States] = {}
        for path, action in zip(*self._between(e, f), strict=True):
            if action.tobytes() in covered:
                continue
            check_deadline()
            generators.append((path, action))
            if e != f:
                covered.update((row.tobytes(), row) for row in (*action[self.local[e]], *self.local[f][:, action]))
                continue
            covered[action.tobytes()] = action
            fresh = list(covered.values())
            while fresh and len(covered) < 2 * len(self.paths[e]):
                products = {row.tobytes(): row for row in action[np.array(fresh)]}
                fresh = [row for key, row in products.items() if key not in covered]
                covered.update(products)
        return generators

    def failure(self) -> Twins | None:
        """Where the identity fails. Once each e S e is commutative, it is enough to try generators for x, y and z."""
        for e in range(len(self.loops)):
            generators = self._generators(e, e)
            if twins := self._swap(e, e, generators, generators[:1]):
                return twins
        for e in range(len(self.loops)):
            for f in range(e):
                forth, back = self._generators(e, f), self._generators(f, e)
                if twins := self._swap(e, f, forth, back) or self._swap(f, e, back, forth):
                    return twins
        return None

    def _swap(self, e: int, f: int, forth: list[Element], back: list[Element]) -> Twins | None:
        actions = np.array([action for _, action in forth])
        for (x_path, x), (y_path, y) in product(forth, back):
            check_deadline()
            for z, position in np.argwhere(actions[:, y[x]] != x[y[actions]])[:1].tolist():
                loops = self.loops[e][0], self.loops[f][0]
                return self.machine.swapped(int(self.fixed[e][position]), *loops, x_path, y_path, forth[z][0])
        return None
