"""Steps that the readers and writers of finite automata share."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from lfl.formats.loaded import Loaded
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.kernel.data.grammar import distinct_names

# How people write an empty move. A PDF gives the italic letters, and some textbooks have a capital lambda.
EMPTY = frozenset({*"εϵ𝜀𝜖λ𝜆Λ", "eps", "epsilon", "lambda"})

# A weight as OpenFst prints it.
COST = re.compile(r"-?(\d*\.)?\d+(e[-+]?\d+)?|Infinity")
COSTS_LEFT_OUT = "the weights are costs, not probabilities, and are left out"


def acceptor(
    names: dict[Any, str],
    starts: Iterable[Hashable],
    finals: Iterable[Hashable],
    arcs: Sequence[tuple[Hashable, str | None, Hashable]],
    remarks: Iterable[str] = (),
    symbols: Iterable[str] = (),
) -> Loaded:
    """`names` lists every state. An arc that is drawn twice counts once."""
    numbers = {state: number for number, state in enumerate(names)}
    used = {symbol for _, symbol, _ in arcs if symbol is not None}
    automaton = Automaton(
        tuple(sorted(used.union(symbols))),
        distinct_names(names.values()),
        [numbers[state] for state in starts],
        [numbers[state] for state in finals],
        [Arc(numbers[source], symbol, numbers[target]) for source, symbol, target in dict.fromkeys(arcs)],
    )
    notes = (*remarks, *(() if automaton.finals else ["no state is final, so the language is empty"]))
    return Loaded(automaton, automaton.symbols, notes)


def with_one_start(automaton: Automaton) -> Automaton:
    """For formats with one start state: a new one, with an empty arc to each of the old."""
    if len(automaton.starts) == 1:
        return automaton
    new = automaton.size
    arcs = [*(Arc(new, None, state) for state in automaton.starts), *automaton.arcs]
    return Automaton(automaton.symbols, distinct_names([*automaton.states, "start"]), [new], automaton.finals, arcs)
