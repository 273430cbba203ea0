"""DOT text to nodes and edges, through Graphviz's own parser."""

import os
import re
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from lfl.formats.loaded import FormatError, line_at

MAX_WITH_GROUPS = 5000  # Graphviz makes an edge for each pair, so a small file could fill the memory

_BETWEEN_GROUPS = re.compile(r"\}\s*-[->]\s*(\{|subgraph\b)", re.IGNORECASE)
_DIGRAPH = re.compile(r'"(?:[^"\\]|\\.)*"|/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*|\b(digraph)\b', re.DOTALL | re.IGNORECASE)
_NODE_ATTRIBUTES = ("label", "shape", "style", "peripheries", "is_start")
_EDGE_ATTRIBUTES = ("label", "style", "symbol", "dir")
_COMPLAINT = re.compile(
    rb"(?:Error: |Warning: )?((?:syntax (?:error|ambiguity)|attribute macros).*)\n?(?:String starting:(?s:.{0,81})\n)?"
)
_PARSER = threading.Lock()  # Graphviz's parser and standard error each belong to the whole process


class Drawing(NamedTuple):
    """Nodes by position, with their names under the key `name`, and edges as (tail, head, attributes)."""

    nodes: list[dict[str, str]]
    edges: list[tuple[int, int, dict[str, str]]]
    name: str = ""


def parse(text: str) -> Drawing:
    import pygraphviz

    if "\0" in text:  # Graphviz would drop the rest of the line without a word
        line = line_at(text, text.index("\0"))
        raise FormatError(f"line {line}: DOT cannot hold the character NUL")
    text = text.replace("\xa0", " ")  # to Graphviz, the no-break space of a web page is a letter
    if len(text) > MAX_WITH_GROUPS and _BETWEEN_GROUPS.search(text):
        raise FormatError(f"{{...}} -> {{...}} is read only in a file of at most {MAX_WITH_GROUPS:,} characters")
    with _PARSER, _complaints() as complaints:
        graph = _graph(pygraphviz, text)
    if complaints or graph is None:
        raise FormatError(complaints[0] if complaints else "no graph can be read from the file")
    if text.lower().count("digraph") > 1 and sum(bool(word) for word in _DIGRAPH.findall(text)) > 1:
        raise FormatError("there is more than one graph; give each its own file")
    if not graph.is_directed():
        raise FormatError("the graph is undirected, so it is not an automaton; use digraph and ->")
    return _drawing(pygraphviz.graphviz, graph.handle)


def _graph(pygraphviz: Any, text: str) -> Any:
    """None after a syntax error."""
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        # pygraphviz reads from a copy of the descriptor, and leaves it open if it fails. It crashes when none is left.
        os.close(copy := os.dup(file.fileno()))
        try:
            graph = pygraphviz.AGraph()
            graph.read(file)
        except pygraphviz.DotError:
            with suppress(OSError):
                if os.path.sameopenfile(copy, file.fileno()):
                    os.close(copy)
            return None
        return graph


@contextmanager
def _complaints() -> Iterator[list[str]]:
    """Graphviz gives the place of a syntax error only by printing it. What other threads print is passed on."""
    complaints: list[str] = []
    with tempfile.TemporaryFile() as captured:
        original = os.dup(2)
        os.dup2(captured.fileno(), 2)
        try:
            yield complaints
        finally:
            os.dup2(original, 2)
            os.close(original)
        captured.seek(0)
        printed = captured.read()
    complaints += [each.decode(errors="replace").strip() for each in _COMPLAINT.findall(printed)]
    with suppress(OSError):
        os.write(2, _COMPLAINT.sub(b"", printed))


def _drawing(api: Any, graph: Any) -> Drawing:
    # The classes of pygraphviz fail on a node named "", which is a common start marker.
    def attributes(item: Any, names: tuple[str, ...]) -> dict[str, str]:
        return {name: value.decode() for name in names if (value := api.agget(item, name.encode()))}

    handles = list(_chain(graph, api.agfstnode(graph), api.agnxtnode))
    positions = {int(node): position for position, node in enumerate(handles)}
    nodes = [{"name": (api.agnameof(node) or b"").decode(), **attributes(node, _NODE_ATTRIBUTES)} for node in handles]
    edges = []
    for tail, node in enumerate(handles):
        with suppress(StopIteration):
            for edge in _chain(graph, api.agfstout(graph, node), api.agnxtout):
                edges.append((tail, positions[int(api.aghead(edge))], attributes(edge, _EDGE_ATTRIBUTES)))
    return Drawing(nodes, edges, (api.agnameof(graph) or b"").decode())


def _chain(graph: Any, item: Any, following: Callable[[Any, Any], Any]) -> Iterator[Any]:
    with suppress(StopIteration):
        while item is not None:
            yield item
            item = following(graph, item)
