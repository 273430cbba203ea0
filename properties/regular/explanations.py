"""What is wrong with an automaton as written, and strings with exponents."""

import math
from collections.abc import Iterator

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.regular import structure
from lfl.kernel.typed.terms import Term, make, number, string, variable
from lfl.kernel.typed.types import NUMBER, STRING
from lfl.languages.reversibility import backward_ambiguity
from lfl.languages.walks import Pumped
from lfl.languages.words import Word

_SHOWN_STATES = 12
_FLAWS = {
    "starts": "states {p} and {q} both start",
    "empty arc": "there is an empty arc from state {p} to state {q}",
    "fork": "from state {p}, {symbol} leads both to state {q} and to state {r}",
    "unreachable": "no string leads to state {p}",
    "equivalent": "states {p} and {q} accept the same strings",
}
_N = variable("n", NUMBER)


def written(pumped: Pumped) -> Word | Term:
    """For a note: the string, or a word with exponents."""
    if pumped.is_plain:
        return pumped.word()
    parts = [
        string(word)
        if times == 1
        else make("repeat", string(word), _N if times == math.inf else number(int(times)), type=STRING)
        for word, times in pumped.pieces
    ]
    return make("concat", *parts, type=STRING) if len(parts) > 1 else parts[0]


def flawed(ev: Evaluator, automaton: Automaton, flaw: structure.Flaw, opening: str = "") -> Iterator[Note]:
    names = dict(zip("pqr", (automaton.states[state] for state in flaw.states), strict=False))
    yield note("flaw", opening + _FLAWS[flaw.kind], symbol=(flaw.symbol,) if flaw.symbol else (), **names)


def met(ev: Evaluator, automaton: Automaton, k: int) -> Iterator[Note]:
    meeting = backward_ambiguity(automaton, k)
    assert meeting is not None
    p, q = (automaton.states[state] for state in meeting.states)
    symbol, target = meeting.arc or ("", 0)
    template = "states {p} and {q} " + ("both move on {symbol} to state {r}" if meeting.arc else "are both final")
    template += ", and {leader} leads to each" * bool(meeting.leader.pieces)
    values = {"symbol": (symbol,), "r": automaton.states[target]} if meeting.arc else {}
    yield note("flaw", template, p=p, q=q, leader=written(meeting.leader), **values)


def renamed(ev: Evaluator, first: Automaton, second: Automaton, renaming: dict[int, int] | None) -> Iterator[Note]:
    if renaming is not None:
        pairs = [f"{first.states[old]} to {second.states[new]}" for old, new in sorted(renaming.items())]
        few = 0 < len(pairs) <= _SHOWN_STATES
        yield note(
            "renaming", "rename {renaming}" if few else "renaming the states of one gives the other", renaming=pairs
        )
    elif first.size != second.size:
        template = "the first has {first} state" + "s" * (first.size != 1) + " and the second {second}"
        yield note("renaming", template, first=first.size, second=second.size)
    else:
        yield note("renaming", "no renaming of states keeps the starts, the final states and the arcs")
