"""Derivation trees."""

from typing import NamedTuple


class Derivation(NamedTuple):
    """A category over its children: subtrees and symbols. An empty rule has no children."""

    label: str
    children: tuple["Derivation | str", ...]

    def __str__(self) -> str:
        """Labelled brackets: `[S a [S] b]`."""
        parts = []
        pending: list[Derivation | str | None] = [self]
        while pending:
            node = pending.pop()
            if isinstance(node, Derivation):
                parts.append(f" [{node.label}")
                pending.extend((None, *reversed(node.children)))
            else:
                parts.append("]" if node is None else f" {node}")
        return "".join(parts)[1:]
