"""What is particular to the drawings of OpenFst's `fstdraw`: weights after a slash, and labels that are numbers."""

import math
import re

from lfl.formats.acceptors import COST, COSTS_LEFT_OUT
from lfl.formats.graphviz import Drawing
from lfl.formats.loaded import FormatError

_NUMBERED = re.compile(r"(\d+)(?::\1)?")


def drew(drawing: Drawing) -> bool:
    """It names its graph FST, numbers the nodes, and draws the start in bold."""
    numbered = all(node["name"].isdecimal() for node in drawing.nodes)
    return drawing.name == "FST" and numbered and any("bold" in node.get("style", "") for node in drawing.nodes)


def plain(drawing: Drawing) -> tuple[Drawing, list[str]]:
    """The drawing with no weights and with ε on its empty moves, and remarks on what that changed."""
    nodes, edges, costs = [], [], set()
    for node in drawing.nodes:
        label, cost = _unweighted(node.get("label", "\\N"))
        costs.add(cost)
        nodes.append(node | {"label": label} | ({"shape": "circle"} if cost == math.inf else {}))
    for tail, head, edge in drawing.edges:
        label, cost = _unweighted(edge.get("label", ""))
        costs.add(cost)
        if cost != math.inf:
            edges.append((tail, head, edge | {"label": label}))
    remarks = [COSTS_LEFT_OUT] if costs - {0, math.inf} else []
    if _zero_is_empty({edge["label"] for _, _, edge in edges}):
        remarks.append("the labels are OpenFst's numbers for the symbols, so 0 is read as an empty move")
        for _, _, edge in edges:
            if edge["label"] in ("0", "0:0"):
                edge["label"] = "ε"
    return Drawing(nodes, edges, drawing.name), remarks


def _unweighted(label: str) -> tuple[str, float]:
    rest, _, last = label.rpartition("/")
    return (rest, float(last)) if rest and COST.fullmatch(last) else (label, 0.0)


def _zero_is_empty(labels: set[str]) -> bool:
    """With no table of symbols, 0 is the empty label. With a table of digits, it is a symbol."""
    numbers = [match[1] for match in map(_NUMBERED.fullmatch, labels) if match]
    if len(numbers) < len(labels) or "0" not in numbers:
        return False
    if all(len(number) == 1 for number in numbers):
        raise FormatError(
            "the label 0 may be OpenFst's empty move or the symbol 0; write <eps> for it if it is empty, "
            "and otherwise give the graph a name other than FST"
        )
    return True
