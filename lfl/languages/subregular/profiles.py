"""LT[k] and PT[k] for one k, from the definitions: strings with the same profile must be members alike.

The number of profiles is exponential, so this is for small k. Whether there is any k is decided elsewhere.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar

from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, machine_of
from lfl.languages.subregular.witnesses import Lookalikes
from lfl.logic.limits import TooLarge, check_deadline

MAX_PROFILES = 300_000
_MARK = -1

Profile = TypeVar("Profile", bound=Hashable)


def same_factors(language: RegularLanguage, k: int, limit: int = MAX_PROFILES) -> Lookalikes | None:
    """A member and a non-member with the same k-factors, or None if the language is in LT[k]."""
    bits: dict[Path, int] = {}

    def step(profile: tuple[Path, int], column: int) -> tuple[Path, int]:
        window = (*profile[0], column)
        if len(window) < k:
            return window, 0
        return window[1:], profile[1] | bits.setdefault(window, 1 << len(bits))

    return _clash(machine_of(language), step(((), 0), _MARK), step, limit)


def same_pieces(language: RegularLanguage, k: int, limit: int = MAX_PROFILES) -> Lookalikes | None:
    """A member and a non-member with the same pieces up to length k, or None if the language is in PT[k]."""
    machine = machine_of(language)
    width = len(machine.letters)
    if k > 10_000 or width**k > 10_000:
        raise TooLarge(f"there are too many pieces of length {k} to compare strings by them")

    # Entry n is the set of pieces of length n, as bits; a piece's last symbol is its highest digit.
    def step(profile: tuple[int, ...], column: int) -> tuple[int, ...]:
        return (1, *(profile[n + 1] | profile[n] << column * width**n for n in range(k)))

    return _clash(machine, (1, *[0] * k), step, limit)


def _clash(machine: Machine, start: Profile, step: Callable[[Profile, int], Profile], limit: int) -> Lookalikes | None:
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
            following = step(profile, column)
            known = seen.setdefault(following, len(nodes))
            if known == len(nodes):
                nodes.append((following, target, number, column))
            elif nodes[known][1] != target:
                tail = machine.separator(target, nodes[known][1])
                words = machine.spell((*path_to(number), column, *tail)), machine.spell(path_to(known) + tail)
                return Lookalikes(*words[:: 1 if machine.finals[machine.run(target, tail)] else -1])
    return None
