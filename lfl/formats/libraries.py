"""Automata to and from the objects of automata-lib and networkx."""

from typing import Any

from lfl.formats.acceptors import with_one_start
from lfl.formats.fitting import fit_to, plain_object
from lfl.formats.loaded import FormatError
from lfl.kernel.data.automaton import Automaton


def _automaton(value: Any) -> Automaton:
    fitted = fit_to("att", value, ())
    if not isinstance(fitted, Automaton):
        raise FormatError("expected a finite automaton or a regular language, not a transducer")
    return fitted


def from_automata_lib(machine: Any) -> Automaton:
    """From a DFA or an NFA of automata-lib, in which "" labels an empty move."""
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    if not isinstance(machine, DFA | NFA):
        raise FormatError(f"expected a DFA or an NFA of automata-lib, not a {type(machine).__name__}")
    states = sorted(machine.states, key=lambda state: (len(str(state)), str(state)))
    numbers = {state: number for number, state in enumerate(states)}
    arcs = sorted(
        machine.iter_transitions(), key=lambda arc: (numbers[arc[0]], arc[2], numbers[arc[1]])
    )  # Sets have no fixed order.
    moves = [(source, symbol or None, target) for source, target, symbol in arcs]
    return Automaton.build([machine.initial_state], machine.final_states, moves, sorted(machine.input_symbols), states)


def to_automata_lib(value: Any) -> Any:
    """A DFA of automata-lib if the automaton or regular language is deterministic as written, and else an NFA."""
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    automaton = with_one_start(_automaton(value))
    names = automaton.states
    table: dict[str, dict[str, set[str]]] = {name: {} for name in names}
    for source, symbol, target in automaton.moves:
        table[names[source]].setdefault(symbol or "", set()).add(names[target])
    common = {
        "states": set(names),
        "input_symbols": set(automaton.symbols),
        "initial_state": names[automaton.starts[0]],
        "final_states": {names[state] for state in automaton.finals},
    }
    if any(not symbol or len(targets) > 1 for row in table.values() for symbol, targets in row.items()):
        return NFA(transitions=table, **common)
    steps = {state: {symbol: min(targets) for symbol, targets in row.items()} for state, row in table.items()}
    return DFA(
        transitions=steps, allow_partial=any(len(row) < len(automaton.symbols) for row in steps.values()), **common
    )


def to_networkx(value: Any) -> Any:
    """A MultiDiGraph. Nodes have `start` and `final`, edges `symbol` (None if empty), and both `weight` if weighted."""
    import networkx

    value = plain_object(value)
    automaton: Automaton = value if isinstance(value, Automaton) else _automaton(value)
    graph: Any = networkx.MultiDiGraph(symbols=automaton.symbols)
    names = automaton.states
    starts, finals = set(automaton.starts), dict(zip(automaton.finals, automaton.final_weights, strict=True))
    for state, name in enumerate(names):
        weight = {"weight": finals[state]} if automaton.weighted and state in finals else {}
        graph.add_node(name, start=state in starts, final=state in finals, **weight)
    for arc in automaton.arcs:
        weight = {"weight": arc.weight} if automaton.weighted else {}
        graph.add_edge(names[arc.source], names[arc.target], symbol=arc.symbol, **weight)
    return graph


def from_networkx(graph: Any) -> Automaton:
    """From a directed graph marked as `to_networkx` marks it. An edge may have `label` in place of `symbol`."""
    from fractions import Fraction

    def weight(data: dict[str, Any]) -> Fraction:
        exact = Fraction(str(data.get("weight", 1)))  # Through text, so that the float 0.1 is 1/10.
        if exact < 0:
            raise FormatError(f"the weight {data['weight']} is negative")
        return exact

    if not graph.is_directed():
        raise FormatError("the graph is undirected, so it is not an automaton")
    arcs = []
    for source, target, data in graph.edges(data=True):
        if "symbol" not in data and "label" not in data:
            raise FormatError(
                f"the edge from {source} to {target} has no attribute `symbol`; use None for an empty move"
            )
        symbol = data.get("symbol", data.get("label"))
        arcs.append((source, None if symbol in (None, "") else str(symbol), target, weight(data)))
    starts = [node for node, start in graph.nodes(data="start") if start]
    if not starts:
        raise FormatError("no node has the attribute start=True")
    finals = {node: weight(data) for node, data in graph.nodes(data=True) if data.get("final")}
    return Automaton.build(starts, finals, arcs, graph.graph.get("symbols", ()), graph.nodes)
