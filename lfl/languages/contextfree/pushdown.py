"""From a pushdown automaton to a grammar."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from lfl.kernel.checkers.grammars.transduction import transduce
from lfl.kernel.data.grammar import Category, Grammar


class Move(NamedTuple):
    """In `pops` and `pushes`, the top of the stack comes first."""

    source: Hashable
    reads: tuple[str, ...]
    pops: tuple[str, ...]
    target: Hashable
    pushes: tuple[str, ...]


def pushdown_grammar(
    moves: Iterable[Move], start: Hashable, finals: Iterable[Hashable], bottom: str = "Z", symbols: Iterable[str] = ()
) -> Grammar:
    """The strings accepted by final state, from a stack that holds `bottom`.

    One grammar derives the sequences of moves that the stack allows, with a category for "this symbol is popped at
    last". A transducer keeps the sequences that the states allow, and writes what they read.
    """
    moves = list(moves)
    floor, draining = object(), object()
    stack: list[Hashable] = [
        floor,
        *map(Category, dict.fromkeys([bottom, *(s for move in moves for s in move.pushes)])),
    ]
    rules: list[tuple[Hashable, tuple[Hashable, ...]]] = [(None, (Category(bottom), floor))]
    rules += [(top, ("drain",)) for top in stack]
    steps: dict[tuple[Hashable, str], list[tuple[tuple[str, ...], Hashable]]] = defaultdict(list)
    for state in (*finals, draining):
        steps[state, "drain"].append(((), draining))
    for number, move in enumerate(moves):
        pushed = tuple(map(Category, move.pushes))
        state = move.source
        for depth, top in enumerate(move.pops[:-1]):
            between = object()
            rules.append((Category(top), (f"{number}.{depth}",)))
            steps[state, f"{number}.{depth}"].append(((), between))
            state = between
        steps[state, str(number)].append((move.reads, move.target))
        if move.pops:
            rules.append((Category(move.pops[-1]), (str(number), *pushed)))
        else:
            rules += [(kept, (str(number), *pushed, kept)) for kept in stack]
    histories = Grammar.build(None, rules, name=lambda _: "X")
    alphabet = [*symbols, *(symbol for move in moves for symbol in move.reads)]
    return transduce(histories, start, lambda *key: steps.get(key, ()), lambda state: state is draining, alphabet)
