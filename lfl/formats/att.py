"""AT&T text, as OpenFst, foma and HFST print it: arcs `source target input [output] [cost]`, finals `state [cost]`."""

import math
import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from lfl.formats.acceptors import COST, COSTS_LEFT_OUT, acceptor, with_one_start
from lfl.formats.loaded import FormatError, Loaded, line_at, quoted
from lfl.kernel.data.automaton import Automaton

if TYPE_CHECKING:
    from lfl.kernel.data.transducer import Transducer

_RESERVED = frozenset({"<eps>", "<EPS>", "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"})
_EMPTY = _RESERVED | {"", "eps", *"εϵ𝜀𝜖"}
_GREEK = frozenset("αβγδζηθικλμνξοπρςστυφχψω")
_STATE = re.compile("0|[1-9][0-9]*")
_SPECIAL = re.compile(r"@_\w+_@|@[PNRDCU]\..+@")
_SPACE_ARC = re.compile(r"^\d+\t\d+\t \t", re.MULTILINE)
_BLANK_LABEL = re.compile(r"^ *\d+\t\d+\t(?:[^\t\n]*\t)? *(?:\t|$)", re.MULTILINE)
_PADDED_FINAL = re.compile(r"^ *\d+(?:\t\d*\.\d+)?\t[\t ]*$", re.MULTILINE)

_Row = tuple[int, list[str]]
_Arc = tuple[str, str, str, str]  # source, input, output, target


def read(text: str) -> Loaded:
    if space := _SPACE_ARC.search(text):
        raise FormatError(f"line {line_at(text, space.start())}: a space cannot be a symbol")
    rows, arc_width = _rows(text)
    states: dict[str, None] = {}
    finals, costly = [], False
    arcs: list[_Arc] = []
    for number, fields in rows:
        width = arc_width if len(fields) > 2 else 1
        cost = 0.0 if len(fields) == width else _cost(number, fields, width)
        costly = costly or 0 != cost != math.inf
        states[fields[0]] = None
        if width > 1:
            states[fields[1]] = None
            if cost != math.inf:
                arcs.append((fields[0], fields[2], fields[width - 1], fields[1]))
        elif cost != math.inf:
            finals.append(fields[0])
    _check_states(states, rows)
    labels = {arc[1] for arc in arcs} | {arc[2] for arc in arcs}
    empty = _empty_labels(labels)
    if special := min(filter(_SPECIAL.fullmatch, labels - empty), default=None):
        line = next(number for number, fields in rows if special in fields)
        raise FormatError(
            f"line {line}: {special} stands for other symbols or a flag; spell out the arcs that it means"
        )
    names = {state: state for state in sorted(states, key=lambda state: (len(state), state))}
    remarks = [COSTS_LEFT_OUT] if costly else []
    start = rows[0][1][0]
    if start != "0" and "0" in states:
        remarks.append(f"the start is {start}, on the first line, as in OpenFst; foma and HFST would start at 0")
    remarks += _remarks_on_labels(labels, empty)
    if all(reads == writes or empty.issuperset((reads, writes)) for _, reads, writes, _ in arcs):
        moves = [(source, None if label in empty else label, target) for source, label, _, target in arcs]
        return acceptor(names, [start], finals, moves, remarks)
    from lfl.formats.transducers import transducer

    words = {label: () if label in empty else (label,) for label in labels}
    pairs = [(source, words[reads], words[writes], target) for source, reads, writes, target in arcs]
    return transducer(names, [start], dict.fromkeys(finals, ()), pairs, remarks)


def _rows(text: str) -> tuple[list[_Row], int]:
    """The fields of each line, with "" for a label that is left blank between tabs, and the width of an arc."""
    lines = text.split("\n")
    rows = [(number, fields) for number, line in enumerate(lines, 1) if (fields := line.split())]
    if not _BLANK_LABEL.search(text):
        return rows, _arc_width(rows)
    gapped = {number for number, _ in rows if _BLANK_LABEL.match(lines[number - 1])}
    whole = [(number, fields) for number, fields in rows if number not in gapped]
    width = _arc_width(whole if any(len(fields) > 2 for _, fields in whole) else rows)
    # A spreadsheet pads every row with tabs, and then `1 2` with blank labels is a final state and its cost.
    bare_arcs = any(len(fields) <= 2 for _, fields in whole) and not _PADDED_FINAL.search(text)
    for place, (number, fields) in enumerate(rows):
        if number in gapped and (len(fields) > 2 or bare_arcs):
            cells = lines[number - 1].split("\t")
            if width == 4 and cells[3:4] == [" "]:
                raise FormatError(f"line {number}: a space cannot be a symbol")
            rest = " ".join(cells[width:]).split()
            # Otherwise the tabs only line up the columns.
            if len(cells) >= width and len(rest) <= 1 and all(map(COST.fullmatch, rest)):
                arc = [cell.strip() for cell in cells[:width]] + rest
                rows[place] = (number, arc if [field for field in arc if field] == fields else fields)
    return rows, width


def _arc_width(rows: list[_Row]) -> int:
    """3 if an arc has one symbol and 4 if it has two. A fourth field alone may be an output or a cost."""
    widths = {len(fields) for _, fields in rows}
    if 5 in widths or 3 in widths:
        return 4 if 5 in widths else 3
    fours = [row for row in rows if len(row[1]) == 4]
    differing = next((row for row in fours if row[1][2] != row[1][3]), None)
    if not differing or not all(COST.fullmatch(fields[3]) for _, fields in fours):
        return 4
    if all(fields[3].isdecimal() for _, fields in fours):
        number, (*_, last) = differing
        raise FormatError(
            f"line {number}: {last} may be a transducer's output or an acceptor's weight; "
            f"add a weight of 0 after it if it is an output, or write {last}.0 if it is a weight"
        )
    return 3


def _cost(number: int, fields: list[str], width: int) -> float:
    try:
        if len(fields) == width + 1 and not math.isnan(cost := float(fields[width])):
            return cost
    except ValueError:
        pass
    form = {1: "state", 3: "source target symbol", 4: "source target input output"}[width]
    raise FormatError(f"line {number}: expected `{form}` and perhaps a weight, not {quoted(' '.join(fields))}")


def _empty_labels(labels: set[str]) -> frozenset[str]:
    """In Greek text that has a reserved name for the empty string, ε is a letter like the others."""
    return _EMPTY - {"ε"} if labels & _GREEK and labels & _RESERVED else _EMPTY


def _remarks_on_labels(labels: set[str], empty: frozenset[str]) -> list[str]:
    remarks = []
    if "" in labels:
        remarks.append("a label that is left blank between tabs is read as the empty string")
    if "0" in labels and all(map(str.isdecimal, labels)):
        remarks.append("0 is read as a symbol; OpenFst prints an empty move so if it has no table of symbols")
    if "ε" in labels & empty and labels & _GREEK:
        remarks.append("ε is read as the empty string, and the other Greek letters as symbols")
    elif (lambdas := labels & set("λΛ𝜆")) and not (labels - lambdas) & _GREEK:
        remarks.append(f"{min(lambdas)} is read as a symbol; write <eps> for an empty move")
    return remarks


def _check_states(states: dict[str, None], rows: list[_Row]) -> None:
    for state in states:
        if not _STATE.fullmatch(state):
            line = next(number for number, fields in rows if state in fields[:2])
            if state == "--":
                raise FormatError(f"line {line}: a second automaton begins here; give each its own file")
            raise FormatError(f"line {line}: a state is a number such as 0 or 12, not {quoted(state)}")


def write(machine: "Automaton | Transducer") -> str:
    if isinstance(machine, Automaton):
        automaton = with_one_start(machine)
        copies = [(source, symbol, symbol, target) for source, symbol, target in automaton.moves]
        return _text(automaton.states, automaton.starts[0], automaton.finals, copies)
    from lfl.formats import transducers

    steps = transducers.with_one_start(machine.stepwise)
    arcs = [(p, min(reads, default=None), min(writes, default=None), q) for p, reads, writes, q in steps.moves]
    return _text(steps.states, steps.starts[0], steps.endings, arcs)


def _text(
    names: tuple[str, ...], start: int, finals: Collection[int], arcs: list[tuple[int, str | None, str | None, int]]
) -> str:
    symbols = {arc[1] for arc in arcs} | {arc[2] for arc in arcs}
    empty = _empty_labels({symbol or "<eps>" for symbol in symbols})
    for each in sorted(symbol for symbol in symbols if symbol is not None):
        if each in empty or _SPECIAL.fullmatch(each) or each.split() != [each]:
            raise FormatError(f"AT&T text cannot hold the symbol {quoted(each)}")
    if not all(map(_STATE.fullmatch, names)):
        names = tuple(map(str, range(len(names))))
    # Outputs that are all numbers would be taken for weights, unless a weight follows them.
    numeric = all(COST.fullmatch(arc[2] or "") for arc in arcs) and any(arc[1] != arc[2] for arc in arcs)
    end = "\t0\n" if numeric else "\n"
    lines: list[list[str]] = [[] for _ in names]
    for source, reads, writes, target in arcs:
        lines[source].append(f"{names[source]}\t{names[target]}\t{reads or '<eps>'}\t{writes or '<eps>'}{end}")
    for state in finals:
        lines[state].append(f"{names[state]}\n")
    # The start is the state on the first line. OpenFst keeps a state with no line of its own by an infinite cost.
    targets = {arc[3] for arc in arcs}
    return "".join(
        "".join(lines[state]) or ("" if state in targets and state != start else f"{names[state]}\tInfinity\n")
        for state in sorted(range(len(names)), key=start.__ne__)
    )
