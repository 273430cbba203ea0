"""Which names a piece of syntax uses, and how."""

from collections.abc import Iterator
from typing import NamedTuple

from lfl.claims.definitions import has_parameters
from lfl.claims.syntax import Node, Source
from lfl.printing.one_line import on_one_line


class Use(NamedTuple):
    """A node, with those around it (innermost last) and the names that they bind."""

    node: Node
    around: tuple[Node, ...]
    bound: frozenset[str]


def bare_text(source: Source, node: Node) -> str:
    """The text on one line, without comments and with single spaces."""
    return " ".join(on_one_line(source.text, node).split())


def descendants(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += reversed(current.children)


def walk(node: Node, around: tuple[Node, ...] = (), bound: frozenset[str] = frozenset()) -> Iterator[Use]:
    """Every node but the names that are being bound or defined."""
    yield Use(node, around, bound)
    around, children = (*around, node), node.children
    if node.kind in ("forall", "exists", "generator") or (node.kind in ("let", "class") and has_parameters(node)):
        for binder in (each for each in children if each.kind == "binder"):
            yield from walk(binder.children[-1], around, bound)
            bound |= _names(*binder.children[:-1])
        children = tuple(each for each in children if each.kind != "binder")
        if node.kind in ("let", "class"):
            bound, children = bound | _names(children[0]), children[1:]
    elif node.kind == "comprehension":
        yield from walk(children[1], around, bound)
        bound, children = bound | _names(children[0]), children[2:]
    elif node.kind == "lambda":
        bound, children = bound | _names(*children[:-1]), children[-1:]
    elif node.kind in ("let", "class"):
        bound, children = bound | _names(*children[2:]), children[1:2]
    elif node.kind == "powers":
        functions = [each.children[0] for each in descendants(children[0]) if each.kind in ("call", "index")]
        bound |= _names(children[0]) - _names(*functions)
    for child in children:
        yield from walk(child, around, bound)


def _names(*nodes: Node) -> frozenset[str]:
    return frozenset(each.value for node in nodes for each in descendants(node) if each.kind == "name")


def free_names(*nodes: Node) -> list[str]:
    uses = (use for node in nodes for use in walk(node))
    return list(
        dict.fromkeys(use.node.value for use in uses if use.node.kind == "name" and use.node.value not in use.bound)
    )


def path_nodes(statement: Node) -> Iterator[Node]:
    """The strings that name files."""
    for node in descendants(statement):
        if node.kind in ("import", "alphabet_from"):
            yield node.children[0]
        elif node.kind == "call" and node.children[0].value in ("load", "lfl.load"):
            yield from (each for each in node.children[1:2] if each.kind == "string")
