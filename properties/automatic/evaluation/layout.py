"""Chooses a coding for each unknown, once for all the numbers that interact.

Numbers that meet a length or a finite set must be unary, where only differences and sums that cannot both rise and
fall are automatic. In binary all of linear arithmetic is, but each track keeps a remainder of its own. So other
numbers are binary, unless small unary automata do and the numbers have a period or are to be pumped linearly.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from lfl.classes.automatic.codings import Binary, Bits, Coding, Flag, Letters, Track, Unary
from lfl.kernel.typed.types import BOOL, INT, STRING
from lfl.properties.automatic.evaluation.constraints import Atom, Element, NotAutomatic, Sum, Unknown

_SMALL = 40  # Unary automata count up to their constants, so are only preferred below this.
_ADDITION = "it adds numbers that it also uses as lengths or in finite sets, and no method decides all such formulas"

Links = dict[Unknown, list[tuple[Unknown, Fraction | None]]]


def lay_out(
    unknowns: Iterable[Unknown],
    atoms: Sequence[Atom],
    letters: Letters,
    twins: Sequence[tuple[Unknown, Unknown]] = (),
) -> dict[Unknown, Track]:
    """A track for each unknown. Twins get the same coding, and are to be pumped."""
    links: Links = defaultdict(list)
    anchored, adding = set(), set()
    sums = [each for each in atoms if isinstance(each, Sum)]

    def link(first: Unknown, second: Unknown, ratio: Fraction | None) -> None:
        links[first].append((second, ratio))
        links[second].append((first, ratio and 1 / ratio))

    for first, second in twins:
        link(first, second, Fraction(1))
    for atom in atoms:
        if isinstance(atom, Element):
            anchored.add(atom.unknowns[0])
        elif isinstance(atom, Sum):
            first = atom.unknowns[0]
            anchored.update(each for each in atom.unknowns if each.sort != INT)
            balanced = _can_rise_and_fall(atom)
            if balanced and (len(atom.unknowns) > 2 or any(each.sort.is_set for each in atom.unknowns)):
                adding.add(first)
            for other, weight in zip(atom.unknowns[1:], atom.weights[1:], strict=True):
                link(first, other, abs(Fraction(weight, atom.weights[0])) if balanced else None)

    tracks: dict[Unknown, Track] = {}
    for unknown in unknowns:
        if unknown not in tracks:
            group = _reach(unknown, links, through_all=True)
            scales = None
            if not anchored.isdisjoint(group) or _suits_unary([s for s in sums if s.unknowns[0] in group], bool(twins)):
                scales = _scales(group, links, anchored) if adding.isdisjoint(group) else None
                if scales is None and not anchored.isdisjoint(group):
                    raise NotAutomatic(_ADDITION)
            tracks.update({each: Track(_coding(each, letters, scales and scales[each] or 0)) for each in group})
    return tracks


def _suits_unary(sums: Sequence[Sum], pumped: bool) -> bool:
    periods = [each.modulus for each in sums if each.modulus]
    periodic = any(each & (each - 1) for each in periods) and all(len(e.unknowns) == 1 for e in sums if e.modulus)
    largest = max((abs(n) for each in sums for n in (each.bound, each.modulus, *each.weights)), default=0)
    return (pumped or periodic) and largest <= _SMALL


def _can_rise_and_fall(atom: Sum) -> bool:
    if atom.modulus or len(atom.unknowns) == 1:
        return False
    return min(atom.weights) < 0 < max(atom.weights) or not all(each.natural for each in atom.unknowns)


def _reach(start: Unknown, links: Links, through_all: bool) -> dict[Unknown, Fraction]:
    """The unknowns linked to `start`, each with the product of the ratios along one path to it."""
    found, order = {start: Fraction(1)}, [start]
    for unknown in order:
        for other, ratio in links[unknown]:
            if other not in found and (through_all or ratio):
                found[other] = found[unknown] * (ratio or 1)
                order.append(other)
    return found


def _scales(group: Iterable[Unknown], links: Links, anchored: set[Unknown]) -> dict[Unknown, int] | None:
    """Marks per unit that make each comparison of two numbers a plain difference, and are 1 for lengths."""
    scales: dict[Unknown, int] = {}
    for unknown in sorted(group, key=lambda each: each not in anchored):
        if unknown not in scales:
            ratios = _reach(unknown, links, through_all=False)
            unit = math.lcm(*(ratio.denominator for ratio in ratios.values()))
            scales.update({each: int(ratio * unit) for each, ratio in ratios.items()})
    consistent = all(scales[each] * ratio == scales[other] for each in scales for other, ratio in links[each] if ratio)
    return scales if consistent and all(scales[each] == 1 for each in anchored if each in scales) else None


def _coding(unknown: Unknown, letters: Letters, scale: int) -> Coding:
    if unknown.sort == INT:
        return Unary(not unknown.natural, scale) if scale else Binary(not unknown.natural)
    return letters if unknown.sort == STRING else Flag() if unknown.sort == BOOL else Bits()
