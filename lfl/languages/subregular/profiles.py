"""LT[k] and PT[k] for one k, from the definitions: strings with the same profile must be members alike.

The number of profiles is exponential, so this is for small k. Whether there is any k is decided elsewhere.
One of two strings that clash is outside a sink, so a profile with a part that no such string has is not followed.
"""

import operator
from collections import deque
from collections.abc import Callable, Hashable
from functools import cache, reduce
from typing import TypeVar

import numpy as np

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, machine_of
from lfl.languages.subregular.witnesses import Lookalikes

MAX_PROFILES = 300_000
_MARK = -1

Profile = TypeVar("Profile", bound=Hashable)
Pieces = tuple[int, ...]


def _sink(machine: Machine) -> int:
    """A state that no string leaves, or -1."""
    sinks = (state for state, row in enumerate(machine.rows) if set(row) <= {state})
    return machine.dead if machine.dead >= 0 else next(sinks, -1)


def same_factors(language: RegularLanguage, k: int, limit: int = MAX_PROFILES) -> Lookalikes | None:
    """A member and a non-member with the same k-factors, or None if the language is in LT[k]."""
    machine = machine_of(language)
    sink = _sink(machine)
    bits: dict[Path, int] = {}

    @cache
    def ends(window: Path) -> frozenset[int]:
        """The states, other than the sink, at which a string that ends so can be."""
        if window in ((), (_MARK,)):
            return frozenset([0] if window else range(machine.size))
        return frozenset(machine.rows[state][window[-1]] for state in ends(window[:-1])) - {sink}

    def step(profile: tuple[Path, int], column: int) -> tuple[Path, int] | None:
        window = (*profile[0], column)
        if not ends(window):
            return None
        if len(window) < k:
            return window, 0
        return window[1:], profile[1] | bits.setdefault(window, 1 << len(bits))

    if ("factors", k) not in machine.compared:
        machine.compared["factors", k] = _clash(machine, ((_MARK,) * (k > 1), 0), step, limit)
    return machine.compared["factors", k]


def same_pieces(language: RegularLanguage, k: int, limit: int = MAX_PROFILES) -> Lookalikes | None:
    """A member and a non-member with the same pieces up to length k, or None if the language is in PT[k]."""
    machine = machine_of(language)
    sink = _sink(machine)
    digits = {column: digit for digit, column in enumerate(np.flatnonzero((machine.columns != sink).any(1)).tolist())}
    if k > 10_000 or len(digits) ** k > 10_000:
        raise TooLarge(f"there are too many pieces of length {k} to compare strings by them")

    # Entry n is the set of pieces of length n, as bits; a piece's last symbol is its highest digit.
    def extended(profile: Pieces, column: int) -> Pieces:
        return (1, *(profile[n + 1] | profile[n] << digits[column] * len(digits) ** n for n in range(k)))

    start = (1, *[0] * k)
    occurring = _pieces_outside(machine, sink, start, extended)

    def step(profile: Pieces, column: int) -> Pieces | None:
        following = extended(profile, column) if column in digits else None
        return following if following and _joined(following, occurring) == occurring else None

    if ("pieces", k) not in machine.compared:
        machine.compared["pieces", k] = _clash(machine, start, step, limit)
    return machine.compared["pieces", k]


def _joined(first: Pieces, second: Pieces) -> Pieces:
    return tuple(map(operator.or_, first, second))


def _pieces_outside(machine: Machine, sink: int, start: Pieces, extended: Callable[[Pieces, int], Pieces]) -> Pieces:
    """The pieces of all the strings that do not lead to the sink."""
    at, queue = {0: start}, deque([0])
    while queue:
        check_deadline()
        state = queue.popleft()
        for column, target in enumerate(machine.rows[state]):
            if target != sink:
                joined = _joined(at.get(target, start), extended(at[state], column))
                if joined != at.get(target):
                    at[target] = joined
                    queue.append(target)
    return reduce(_joined, at.values())


def _clash(
    machine: Machine, start: Profile, step: Callable[[Profile, int], Profile | None], limit: int
) -> Lookalikes | None:
    """A profile fixes those of all extensions, so it must fix the state too."""
    seen = {start: 0}
    nodes: list[tuple[Profile, int, int, int]] = [(start, 0, 0, 0)]

    def path_to(number: int) -> Path:
        columns = []
        while number:
            number, column = nodes[number][2:]
            columns.append(column)
        return tuple(reversed(columns))

    for number, (profile, state, _, _) in enumerate(nodes):
        check_deadline()
        if len(nodes) > limit:
            raise TooLarge(f"strings have more than {limit:,} different sets of factors or pieces")
        for column, target in enumerate(machine.rows[state]):
            if (following := step(profile, column)) is None:
                continue
            known = seen.setdefault(following, len(nodes))
            if known == len(nodes):
                nodes.append((following, target, number, column))
            elif nodes[known][1] != target:
                tail = machine.separator(target, nodes[known][1])
                words = machine.spell((*path_to(number), column, *tail)), machine.spell(path_to(known) + tail)
                return Lookalikes(*words[:: 1 if machine.finals[machine.run(target, tail)] else -1])
    return None
