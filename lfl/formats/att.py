"""AT&T text, as OpenFst, foma and HFST print it: arcs `source target symbol [symbol] [cost]`, finals `state [cost]`."""

import math
import re

from lfl.formats.acceptors import EMPTY, acceptor, with_one_start
from lfl.formats.loaded import FormatError, Loaded, line_at, quoted
from lfl.languages.automaton import Automaton

# The symbols may be a text's words, among them "lambda".
_EMPTY = (EMPTY - {"epsilon", "lambda"}) | {"<eps>", "<EPS>", "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"}
_STATE = re.compile("0|[1-9][0-9]*")
_COST = re.compile(r"-?(\d*\.)?\d+(e[-+]?\d+)?|Infinity")
_SPECIAL = re.compile(r"@_\w+_@|@[PNRDCU]\..+@")
_SPACE_ARC = re.compile(r"^\d+\t\d+\t \t", re.MULTILINE)

_Row = tuple[int, list[str]]


def read(text: str) -> Loaded:
    if space := _SPACE_ARC.search(text):
        raise FormatError(f"line {line_at(text, space.start())}: a space cannot be a symbol")
    rows = [(number, fields) for number, line in enumerate(text.split("\n"), 1) if (fields := line.split())]
    arc_width = _arc_width(rows)
    states: dict[str, None] = {}
    finals, arcs, costly = [], [], False
    for number, fields in rows:
        width = arc_width if len(fields) > 2 else 1
        cost = 0.0 if len(fields) == width else _cost(number, fields, width)
        costly = costly or 0 != cost != math.inf
        states[fields[0]] = None
        if width > 1:
            states[fields[1]] = None
            if cost != math.inf:
                arcs.append((fields[0], _symbol(number, fields[2], fields[width - 1]), fields[1]))
        elif cost != math.inf:
            finals.append(fields[0])
    _check_states(states, rows)
    names = {state: state for state in sorted(states, key=lambda state: (len(state), state))}
    remarks = ["the weights are costs, not probabilities, and are left out"] if costly else []
    start, used = rows[0][1][0], {symbol for _, symbol, _ in arcs}
    if start != "0" and "0" in states:
        remarks.append(f"the start is {start}, on the first line, as in OpenFst; foma and HFST would start at 0")
    if "0" in used and None not in used and all(str(symbol).isdecimal() for symbol in used):
        remarks.append("0 is read as a symbol; OpenFst prints an empty move so if it has no table of symbols")
    loaded = acceptor(names, [start], finals, arcs, remarks)
    if special := next(filter(_SPECIAL.fullmatch, loaded.symbols), None):
        line = next(number for number, fields in rows if special in fields)
        raise FormatError(
            f"line {line}: {special} stands for other symbols or a flag; spell out the arcs that it means"
        )
    return loaded


def _arc_width(rows: list[_Row]) -> int:
    """3 if an arc has one symbol and 4 if it has two. A fourth field alone may be an output or a cost."""
    widths = {len(fields) for _, fields in rows}
    fours = [fields for _, fields in rows if len(fields) == 4]
    if 5 in widths or (3 not in widths and all(fields[2] == fields[3] for fields in fours)):
        return 4
    if 3 in widths or all(_COST.fullmatch(fields[3]) for fields in fours):
        # Whole numbers on every arc are as likely to be the outputs of a transducer.
        return 3 if 3 in widths or not all(fields[3].isdecimal() for fields in fours) else 4
    return 4


def _cost(number: int, fields: list[str], width: int) -> float:
    try:
        if len(fields) == width + 1 and not math.isnan(cost := float(fields[width])):
            return cost
    except ValueError:
        pass
    form = "source target symbol" + (" symbol" if width == 4 else "") if width > 1 else "state"
    raise FormatError(f"line {number}: expected `{form}` and perhaps a weight, not {quoted(' '.join(fields))}")


def _symbol(number: int, reads: str, writes: str) -> str | None:
    if reads in _EMPTY and writes in _EMPTY:
        return None
    if reads != writes:
        raise FormatError(
            f"line {number}: the arc reads {quoted(reads)} and writes {quoted(writes)}, "
            "so this is a transducer, not an acceptor"
        )
    return reads


def _check_states(states: dict[str, None], rows: list[_Row]) -> None:
    for state in states:
        if not _STATE.fullmatch(state):
            line = next(number for number, fields in rows if state in fields[:2])
            if state == "--":
                raise FormatError(f"line {line}: a second automaton begins here; give each its own file")
            raise FormatError(f"line {line}: a state is a number such as 0 or 12, not {quoted(state)}")


def write(automaton: Automaton) -> str:
    automaton = with_one_start(automaton)
    for each in automaton.symbols:
        if each in _EMPTY or _SPECIAL.fullmatch(each) or each.split() != [each]:
            raise FormatError(f"AT&T text cannot hold the symbol {quoted(each)}")
    names = automaton.states
    if not all(map(_STATE.fullmatch, names)):
        names = tuple(map(str, range(automaton.size)))
    lines: list[list[str]] = [[] for _ in names]
    for source, symbol, target in automaton.moves:
        lines[source].append(f"{names[source]}\t{names[target]}\t{symbol or '<eps>'}\t{symbol or '<eps>'}\n")
    for state in automaton.finals:
        lines[state].append(f"{names[state]}\n")
    # The start is the state on the first line. OpenFst keeps a state with no line of its own by an infinite cost.
    start, targets = automaton.starts[0], {target for _, _, target in automaton.moves}
    return "".join(
        "".join(lines[state]) or ("" if state in targets and state != start else f"{names[state]}\tInfinity\n")
        for state in sorted(range(automaton.size), key=start.__ne__)
    )
