"""Automata drawn in DOT, as AALpy, LearnLib, automata-lib, pyformlang, OpenFst and people draw them."""

import html
import re
from functools import cache
from urllib.parse import quote, unquote

from lfl.formats import fstdraw
from lfl.formats.acceptors import EMPTY, acceptor
from lfl.formats.graphviz import Drawing, parse
from lfl.formats.loaded import FormatError, Loaded, quoted
from lfl.kernel.data.automaton import Automaton

_EMPTY = EMPTY | {"<eps>", "<EPS>", "<epsilon>"}
_NO_OUTLINE = frozenset({"none", "point", "plain", "plaintext"})
_START_LABELS = frozenset({"", "start", "initial"})
_MARKUP = re.compile(r"</?(?:sub|sup|[biu]|font[^<>]*)>", re.IGNORECASE)
_BREAK = re.compile(r"<br\b[^<>]*/>", re.IGNORECASE)
_NOTATION = re.compile(
    r"""  .(->|→|;|\|).             # a stack move or a choice
        | \w\+\w | \w\)?\*$        # a regular expression
        | ^\[.+\]$ | ^\w(-|\.\.+|…)\w$ | ^(\.\.+|…)$  # a range
        | ^[\[{(][^]})]+$ | ^[^\[{(]+[]})]$ | ^\{.+\}$  # a set in brackets, or one end of it
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class _NotSymbols(Exception):
    """Why a label is not a list of symbols."""


def read(text: str) -> Loaded:
    drawing = parse(text)
    drawing, remarks = fstdraw.plain(drawing) if fstdraw.drew(drawing) else (drawing, [])
    nodes = drawing.nodes
    edges = [
        (head, tail, edge) if edge.get("dir") == "back" else (tail, head, edge)
        for tail, head, edge in drawing.edges
        if "invis" not in edge.get("style", "")
    ]
    markers = _start_markers(Drawing(nodes, edges))
    states = {position: node for position, node in enumerate(nodes) if position not in markers}
    if not states:
        raise FormatError("the graph has no states")
    finals = [position for position, node in states.items() if _is_final(node)]
    _refuse_outputs(list(states.values()), bool(finals))
    # pyformlang, which marks every node with is_start, draws an empty move with the IPA vowel.
    empty = _EMPTY | {"ɛ"} if any("is_start" in node for node in nodes) else _EMPTY
    symbols_of = cache(lambda label: _symbols(label, empty))
    arcs: list[tuple[int, str | None, int]] = []
    for tail, head, edge in edges:
        if tail not in markers:
            try:
                if edge.get("dir") in ("both", "none"):
                    raise _NotSymbols("has no single direction")
                symbols = [unquote(edge["symbol"])] if "symbol" in edge else symbols_of(edge.get("label", ""))
            except _NotSymbols as reason:
                raise FormatError(f"the edge from {nodes[tail]['name']} to {nodes[head]['name']} {reason}") from None
            arcs += [(tail, symbol, head) for symbol in symbols]
    starts = [head for tail, head, _ in edges if tail in markers] or _bold_start(states)
    dashed = [node["name"] for node in states.values() if "dashed" in node.get("style", "") and not _is_final(node)]
    remarks += [f"dashed states, such as {dashed[0]}, are read as not final"] if dashed else []
    names = {position: _name(node) for position, node in states.items()}
    return acceptor(names, starts, finals, arcs, remarks)


def _start_markers(drawing: Drawing) -> set[int]:
    """Nodes that are not states: nothing enters them, and what leaves them reads nothing."""
    in_use = {head for _, head, _ in drawing.edges}
    in_use |= {tail for tail, _, edge in drawing.edges if _shown(edge.get("label", "")).lower() not in _START_LABELS}
    return {
        position
        for position, node in enumerate(drawing.nodes)
        if position not in in_use
        and (
            node.get("shape", "").lower() in _NO_OUTLINE
            or "invis" in node.get("style", "")
            or re.fullmatch(r"_*(start\d*|init|initial)?", node["name"], re.IGNORECASE)
        )
    }


def _bold_start(states: dict[int, dict[str, str]]) -> list[int]:
    """OpenFst draws the start state in bold, with no arrow."""
    bold = [position for position, node in states.items() if "bold" in node.get("style", "")]
    if len(bold) != 1:
        raise FormatError("no start state is marked; add an edge to it from a node with shape=none or shape=point")
    return bold


def _is_final(node: dict[str, str]) -> bool:
    return node.get("shape", "").lower() in ("doublecircle", "doubleoctagon") or node.get("peripheries") == "2"


def _refuse_outputs(states: list[dict[str, str]], any_final: bool) -> None:
    for node in states:
        label = _shown(node.get("label", ""))
        in_record = "|" in label and node.get("shape", "").lower() in ("record", "mrecord")
        typed = _BREAK.sub("", _MARKUP.sub("", node.get("label", "")))
        if in_record or (not any_final and re.search(r"\S\s*/\s*\S", typed)):
            raise FormatError(
                f"the state {node['name']} has an output, in {quoted(label)}, "
                "so this is a Moore machine, not an acceptor"
            )


def _shown(label: str) -> str:
    """The text that Graphviz shows for a label."""
    label = _BREAK.sub("\n", _MARKUP.sub("", label) if "</" in label else label)
    return html.unescape(_ESCAPE.sub(lambda match: "\n" if match[1] in "nlr" else match[1], label)).strip()


def _name(node: dict[str, str]) -> str:
    label = node.get("label", "\\N")
    return node["name"] if label == "\\N" else " ".join(_shown(label).split()) or node["name"]


def _symbols(label: str, empty: frozenset[str]) -> list[str | None]:
    """A label lists symbols, separated by commas or line ends."""
    text = _shown(label)
    if not text:
        raise _NotSymbols("has no label; write ε for an empty move")
    symbols: list[str | None] = []
    for part in [text] if text == "," else map(str.strip, re.split(r",\s*|\n", text)):
        reads, colon, writes = part.partition(":")
        if colon and reads and reads == writes:
            part = reads
        elif len(part) > 2 and "/" in part[1:-1]:
            raise _NotSymbols(f"has an output, in {quoted(text)}, so this is a Mealy machine, not an acceptor")
        elif colon and reads and writes:
            raise _NotSymbols(f"has an output or a weight, in {quoted(text)}, so this is not a plain acceptor")
        if part.split() != [part] or _NOTATION.search(part):
            raise _NotSymbols(f"reads {quoted(text)}, which is not a symbol or a list such as a,b")
        symbols.append(None if part in empty else part)
    return symbols


def write(automaton: Automaton) -> str:
    lines = ["digraph automaton {", "  rankdir=LR;"]
    for state, name in enumerate(automaton.states):
        shape = "doublecircle" if state in automaton.accepting else "circle"
        label = _text(name).replace("/", "&#47;")  # a plain slash would mark an output
        lines.append(f"  s{state} [label={label}, shape={shape}];")
    starts = [f"s{state}" for state in automaton.starts]
    if not starts:
        lines.append('  nowhere [label="", shape=circle];')
    for number, start in enumerate(starts or ["nowhere"]):
        lines += [f'  __start{number} [label="", shape=none];', f"  __start{number} -> {start};"]
    labels = {symbol: _edge_attributes(symbol) for symbol in automaton.symbols}
    labels[""] = 'label="ε"'
    lines += [f"  s{source} -> s{target} [{labels[symbol or '']}];" for source, symbol, target in automaton.moves]
    return "\n".join([*lines, "}", ""])


def _text(text: str) -> str:
    return '"' + html.escape(text, quote=False).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _edge_attributes(symbol: str) -> str:
    """A symbol that would be read as a list, an output or an empty move is also given exactly."""
    try:
        plain = _symbols(_text(symbol)[1:-1], _EMPTY) == [symbol]
    except _NotSymbols:
        plain = False
    return f"label={_text(symbol)}" + ("" if plain else f', symbol="{quote(symbol)}"')
