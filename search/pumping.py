"""Closed forms, as terms in n, for the sequences that automata find."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from lfl.classes.automatic.cliques import Pumped
from lfl.classes.automatic.codings import Binary, Bits, Letters, Unary
from lfl.evaluator.values import literal
from lfl.kernel.typed.terms import NAT, Rational, Term, function, make, number, string, variable
from lfl.kernel.typed.types import INT, NAT_SET, STRING
from lfl.logic import formulas as f

_EARLIEST = -3


def line(slope: Rational, n: Term, offset: Rational) -> Term:
    """`slope*n + offset`, arranged as a person would write it."""
    scaled = f.mul(number(max(slope, -slope)), n)
    if slope >= 0:
        return f.add(scaled, number(offset))
    return (
        make("add", number(offset), f.neg(scaled), type=scaled.type)
        if offset > 0
        else f.add(f.neg(scaled), number(offset))
    )


def closed_forms(sequences: Sequence[Pumped], n: Term) -> Iterator[list[Term]]:
    """The sequences with shorter steps and from earlier places first. Only the last is sure to be a clique."""
    length = len(sequences[0].loop)
    for step in (each for each in range(1, length + 1) if length % each == 0):
        finer = [replace(each, loop=each.loop[:step]) for each in sequences]
        if all(short.loop * (length // step) == long.loop for short, long in zip(finer, sequences, strict=True)):
            for shift in range(_EARLIEST - length, 2):
                terms = [_closed_form(each, n, shift) for each in finer]
                if None not in terms:
                    yield [each for each in terms if each is not None]


def straightened(sequences: Sequence[Pumped], n: Term) -> Iterator[list[Term]]:
    """Lines through the first nodes. Binary digits pump geometrically, where a line often does as well."""
    for start in (0, 1):
        ends = [(each.at(start), each.at(start + 1)) for each in sequences]
        lines = [line(b - a, n, a) for a, b in ends if type(a) is int and type(b) is int]
        if len(lines) == len(sequences):
            yield lines


def _closed_form(pumped: Pumped, n: Term, shift: int) -> Term | None:
    first, coding = pumped.at(0), pumped.track.coding
    if not any(pumped.loop) and first == pumped.at(1):
        return literal(first, STRING)
    if isinstance(coding, Letters):
        return _word(pumped, coding, n, shift)
    if isinstance(coding, Bits):
        return _set(pumped, n, shift)
    second = pumped.at(1)
    assert isinstance(first, int) and isinstance(second, int)
    if isinstance(coding, Unary):
        if len(pumped.loop) % coding.scale:
            return None
        start = first + shift * (second - first)
        return line(second - first, n, start) if start >= 0 or coding.signed else None
    assert isinstance(coding, Binary)
    if first == second:
        return number(first)
    ratio = coding.base ** len(pumped.loop)
    factor = Fraction(second - first, ratio - 1)
    scaled = factor * Fraction(ratio) ** shift
    return line(scaled, f.power(number(ratio), n), first - factor) if shift >= 0 and ratio > 0 else None


def _word(pumped: Pumped, coding: Letters, n: Term, shift: int) -> Term | None:
    start, loop, end = map(coding.decode, (pumped.start, pumped.loop, pumped.end))
    if coding.backwards:
        start, end = end, start
    root = next(loop[:size] for size in range(1, len(loop) + 1) if loop[:size] * (len(loop) // size) == loop)
    slope = len(loop) // len(root)
    while start and start[-1] == root[-1]:
        start, root, end = start[:-1], root[-1:] + root[:-1], root[-1:] + end
    copies = slope * shift
    while end[: len(root)] == root:
        end, copies = end[len(root) :], copies + 1
    if copies < 0:
        return None
    power = make("repeat", string(root), line(slope, n, copies), type=STRING)
    parts = [*([string(start)] if start else []), power, *([string(end)] if end else [])]
    return power if len(parts) == 1 else make("concat", *parts, type=STRING)


def _set(pumped: Pumped, n: Term, shift: int) -> Term | None:
    """Some fixed numbers, a periodic stretch that grows with n, and some numbers that move ahead of it."""
    period, begin = len(pumped.loop), len(pumped.start)
    residues = sorted((begin + place) % period for place, mark in enumerate(pumped.loop) if mark)
    cut, tail = begin + period * shift, list(pumped.end)
    while begin and pumped.start[begin - 1] == ((begin - 1) % period in residues):
        begin -= 1
    while tail and tail[0] == (cut % period in residues):
        cut, tail = cut + 1, tail[1:]
    if cut < begin:
        return None
    fixed = [number(place) for place in range(begin) if pumped.start[place]]
    moving = [line(period, n, cut + place) for place, mark in enumerate(tail) if mark]
    parts = [make("set", *fixed, *moving, type=NAT_SET)] if fixed or moving else []
    if len(residues) == period:
        parts.insert(0, make("range", number(begin), line(period, n, cut - 1), type=NAT_SET))
    elif residues:
        x = variable("x", INT)
        periodic = f.any_of(f.equal(f.mod(x, number(period)), number(each)) for each in residues)
        bounds = [*([f.at_most(number(begin), x)] if begin else []), f.less(x, line(period, n, cut))]
        parts.insert(
            0, make("comprehension", NAT, function([x], f.all_of([*bounds, periodic])), type=NAT_SET, data=False)
        )
    return parts[0] if len(parts) == 1 else make("union", *parts, type=NAT_SET)
