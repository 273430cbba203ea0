"""Questions about an automaton as written."""

from typing import Any

from lfl.kernel.core.arithmetic import whole
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Finding, finding
from lfl.kernel.listings import MAX_LISTED, small_listing
from lfl.kernel.registry import operation
from lfl.kernel.regular.classes import written
from lfl.kernel.values import write
from lfl.languages import structure
from lfl.languages.automaton import Automaton
from lfl.logic.builtins.regular import AUTOMATON
from lfl.logic.limits import Unsettled
from lfl.logic.terms import Term, make

_SHOWN_STATES = 12
_FLAWS = {
    "starts": "states {p} and {q} both start",
    "empty arc": "there is an empty arc from state {p} to state {q}",
    "fork": "from state {p}, {symbol} leads both to state {q} and to state {r}",
    "unreachable": "no string leads to state {p}",
    "equivalent": "states {p} and {q} accept the same strings",
}


@write.register
def _write(automaton: Automaton) -> Term:
    return make("automaton", type=AUTOMATON, data=automaton)


def _flawed(automaton: Automaton, flaw: structure.Flaw) -> Finding:
    names = dict(zip("pqr", (automaton.states[state] for state in flaw.states), strict=False))
    return finding(False, "flaw", _FLAWS[flaw.kind], symbol=(flaw.symbol,) if flaw.symbol else (), **names)


@operation("prefix_tree")
def _prefix_tree(ev: Evaluator, sample: Any) -> Automaton:
    words = small_listing(ev, sample, 10**9 if isinstance(sample, frozenset) else MAX_LISTED)
    if words is None:
        raise Unsettled(f"a prefix tree needs a finite set of at most {MAX_LISTED:,} strings")
    return structure.prefix_tree(words)  # `merge` sees the numbers of states, so no alphabet may decide them


@operation("states", Automaton)
def _states(ev: Evaluator, automaton: Automaton) -> int:
    return automaton.size


@operation("deterministic", Automaton, basis="automata")
def _deterministic(ev: Evaluator, automaton: Automaton) -> Finding:
    if flaw := structure.nondeterminism(automaton):
        return _flawed(automaton, flaw)
    return finding(True, "shape", "it has no second start, no empty arc, and no two arcs from a state on one symbol")


@operation("minimal", Automaton, basis="automata")
def _minimal(ev: Evaluator, automaton: Automaton) -> Finding:
    if flaw := structure.redundancy(automaton):
        return _flawed(automaton, flaw)
    return finding(True, "shape", "it is deterministic, reaches every state, and no two states accept the same strings")


@operation("reversible", Automaton, basis="automata")
def _reversible(ev: Evaluator, automaton: Automaton, k: Any = 0) -> Finding:
    from lfl.languages.reversibility import backward_ambiguity

    lookahead = whole(k, "the lookahead of `reversible`", 0)
    if flaw := structure.nondeterminism(automaton):
        return finding(False, "flaw", "it is not deterministic: {why}", why=_flawed(automaton, flaw).notes[0])
    meeting = backward_ambiguity(automaton, lookahead)
    if meeting is None:
        return finding(
            True, "shape", "it is deterministic, and so is its reverse" + " with lookahead {k}" * bool(k), k=k
        )
    p, q = (automaton.states[state] for state in meeting.states)
    symbol, target = meeting.arc or ("", 0)
    template = "states {p} and {q} " + ("both move on {symbol} to state {r}" if meeting.arc else "are both final")
    template += ", and {leader} leads to each" * bool(k)
    values = {"symbol": (symbol,), "r": automaton.states[target]} if meeting.arc else {}
    return finding(False, "flaw", template, p=p, q=q, leader=written(meeting.leader), **values)


@operation("isomorphic", Automaton, Automaton, basis="automata")
def _isomorphic(ev: Evaluator, first: Automaton, second: Automaton) -> Finding:
    renaming = structure.isomorphism(first, second)
    if renaming is not None:
        pairs = [f"{first.states[old]} to {second.states[new]}" for old, new in sorted(renaming.items())]
        template = (
            "rename {renaming}" if 0 < len(pairs) <= _SHOWN_STATES else "renaming the states of one gives the other"
        )
        return finding(True, "renaming", template, renaming=pairs)
    if first.size != second.size:
        template = "the first has {first} state" + "s" * (first.size != 1) + " and the second {second}"
        return finding(False, "renaming", template, first=first.size, second=second.size)
    return finding(False, "renaming", "no renaming of states keeps the starts, the final states and the arcs")
