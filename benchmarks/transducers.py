"""Transducers beside pynini, whose work is done by OpenFst in C++. Run `python -m benchmarks.transducers`."""

import random
from functools import partial

import pynini

from benchmarks.automata import timed
from lfl.languages import functionality
from lfl.languages.composition import compose
from lfl.languages.transducer import Move, Transducer

AB = ("a", "b")


def drawn(size: int, chance: random.Random) -> tuple[Transducer, pynini.Fst]:
    moves = [Move(state, (x,), (chance.choice(AB),), chance.randrange(size)) for state in range(size) for x in AB]
    theirs = pynini.Fst()
    theirs.add_states(size)
    theirs.set_start(0)
    for source, reads, writes, target in moves:
        theirs.set_final(source)
        theirs.add_arc(source, pynini.Arc(ord(reads[0]), ord(writes[0]), 0, target))
    finals = tuple((state, ()) for state in range(size))
    return Transducer(AB, tuple(map(str, range(size))), (0,), finals, tuple(moves)), theirs


def applied(fst: pynini.Fst, text: str) -> str:
    return str((text @ fst).string())


def main() -> None:
    chance = random.Random(1)
    for size in (30, 300):
        (first, their_first), (second, their_second) = drawn(size, chance), drawn(size, chance)
        ours, composed = timed(partial(compose, first, second))
        theirs, expected = timed(partial(pynini.compose, their_first, their_second))
        assert len(composed.states) == expected.num_states()
        print(f"compose two of {size} states: {ours:.4f} s, pynini {theirs:.4f} s, {theirs / ours:.2f}x")
    for length in (1_000, 100_000):
        word = tuple(chance.choices(AB, k=length))
        ours, output = timed(partial(functionality.only_output, first, word))
        theirs, expected = timed(partial(applied, their_first, "".join(word)))
        assert "".join(output) == expected
        print(f"apply to {length:,} symbols: {ours:.4f} s, pynini {theirs:.4f} s, {theirs / ours:.2f}x")


if __name__ == "__main__":
    main()
