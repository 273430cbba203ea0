"""Locally threshold testable languages.

They are those whose syntactic semigroup is aperiodic and satisfies e x f y e z f = e z f y e x f for all idempotents e
and f (Beauquier and Pin 1989; Thérien and Weiss 1985). Two polynomial tests on the automaton settle most languages, and
the identity is checked for the rest.
"""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, Sketch, States, high_power, machine_of
from lfl.languages.subregular.testable import machine_twins, tour_in_one_component
from lfl.languages.subregular.witnesses import Twins
from lfl.logic.limits import TooLarge, check_deadline

MAX_ENTRIES = 50_000_000

Element = tuple[Path, States]


def threshold_twins(language: RegularLanguage) -> Twins | None:
    """Strings with the same ends and counts of factors, up to any length and threshold, that the language separates."""
    machine = machine_of(language)
    if tour := tour_in_one_component(machine):
        state, loop, there, back = tour
        often: Sketch = [(), [(), loop, there, loop, back], (), loop]
        return machine.twins(state, [*often, ()], [*often, there, loop, ()])
    # The semigroup is now known to be aperiodic. A failure among its first few elements is a failure.
    remaining = machine.transformations()
    elements: list[Element] = [((), np.arange(machine.size, dtype=np.min_scalar_type(machine.size)))]
    wanted = len(machine.letters)
    while True:
        more = list(islice(remaining, wanted))
        elements += more
        if twins := _Semigroup(machine, elements).failure():
            return twins
        if len(more) < wanted or machine_twins(machine) is None:
            return None
        wanted = min(8 * len(elements), MAX_ENTRIES // machine.size - len(elements))
        if wanted <= 0:
            raise TooLarge(f"the syntactic semigroup has over {len(elements)} elements")


class _Semigroup:
    """The identity and the first elements of an aperiodic transition semigroup."""

    def __init__(self, machine: Machine, elements: list[Element]) -> None:
        self.machine = machine
        self.paths = [path for path, _ in elements]
        self.actions = np.array([action for _, action in elements])
        self.loops = list(self._top_idempotents())
        self.fixed = [np.unique(action) for _, action in self.loops]
        self.local = [self._between(e, e)[1] for e in range(len(self.loops))]

    def _top_idempotents(self) -> Iterator[Element]:
        """Idempotents, as high powers of strings. The identity for e implies it for each idempotent u e v."""
        powers: dict[bytes, Element] = {}
        for path, action in zip(self.paths[1:], self.actions[1:], strict=True):
            check_deadline()
            power = high_power(action)
            powers.setdefault(power.tobytes(), (path, power))
        outside = {action.tobytes() for action in self.actions} | set(powers)
        letters = self.machine.columns.astype(self.actions.dtype)
        for key in sorted(powers, key=lambda key: -len(np.unique(powers[key][1]))):
            if key in outside:
                yield powers[key]
                ideal = [powers[key][1]]
                for action in ideal:
                    check_deadline()
                    for multiple in (*letters[:, action], *action[letters]):
                        if multiple.tobytes() in outside:
                            outside.remove(multiple.tobytes())
                            ideal.append(multiple)

    def _between(self, e: int, f: int) -> tuple[list[Path], States]:
        """The different products e x f, as maps between positions in the lists of states that e and f fix."""
        maps = np.searchsorted(self.fixed[f], self.loops[f][1])[self.actions[:, self.fixed[e]]]
        firsts: dict[bytes, int] = {}
        for number, row in enumerate(maps):
            firsts.setdefault(row.tobytes(), number)
        return [self.paths[number] for number in firsts.values()], maps[list(firsts.values())]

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
            while fresh and len(covered) < 2 * len(self.paths):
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
                one, other, z_path = self.loops[e][0], self.loops[f][0], forth[z][0]
                return self.machine.twins(
                    int(self.fixed[e][position]),
                    [(), one, x_path, other, y_path, one, z_path, other, ()],
                    [(), one, z_path, other, y_path, one, x_path, other, ()],
                )
        return None
