"""An expression of several lines, as written, on one line and without its comments."""

import re

from lfl.claims.patterns import STRING
from lfl.claims.syntax import Node


def on_one_line(text: str, expression: Node) -> str:
    if text.find("\n", expression.start, expression.end) < 0:
        return text[expression.start : expression.end]
    nodes = [expression]
    for node in nodes:
        nodes += node.children
    pieces, position = [], expression.start
    for node in sorted((each for each in nodes if each.kind in ("regex", "block")), key=lambda each: each.start):
        written = text[node.start : node.end]
        pieces += [_joined(text[position : node.start]), _joined(written, "; ") if node.kind == "block" else written]
        position = node.end
    return "".join([*pieces, _joined(text[position : expression.end])])


def _joined(text: str, separator: str = " ") -> str:
    """The text holds no regex, so a `#` outside quotes starts a comment."""
    lines = re.sub(rf"({STRING})|#.*", r"\1", text).split("\n")
    pieces = [lines[0]]
    for line in filter(None, map(str.lstrip, lines[1:])):
        last = pieces.pop().rstrip()
        if last.endswith(("(", "[")) or line[0] in ")]":
            pieces += [last, line]
        else:
            pieces += [last, " " if last.endswith(("{", ";")) or line[0] in "{}|;" else separator, line]
    ends_in_break = len(lines) > 1 and not lines[-1].strip()
    return "".join(pieces).rstrip() + " " if ends_in_break else "".join(pieces)
