"""The type checker as Python expressions need it."""

from collections.abc import Iterator
from contextlib import contextmanager

from lfl.api.errors import ClaimError
from lfl.claims.expressions import Checker
from lfl.claims.syntax import Node, SourceError
from lfl.logic.terms import Term
from lfl.logic.types import ANY, BOOL, LANGUAGE, Type

# What a Python operator means for formulas, and for sets.
_MEANINGS = {"&": ("and", "inter"), "|": ("or", "union")}


def node(kind: str, *children: Node, value: object = None) -> Node:
    """Syntax with no place in any text."""
    return Node(kind, 0, 0, children, value)


def builtin(name: str) -> Node:
    return node("name", value=f"lfl.{name}")


class PythonChecker(Checker):
    """Also knows `&`, `|` and `~`, whose meaning waits for the type of the first operand."""

    def term(self, syntax: Node, expected: Type = ANY) -> Term:
        if syntax.kind not in ("&", "|", "~"):
            return super().term(syntax, expected)
        first = self.term(syntax.children[0])
        operands = (node("term", value=first), *syntax.children[1:])
        if syntax.kind != "~":
            return super().term(node(_MEANINGS[syntax.kind][first.type != BOOL], *operands))
        is_language = first.type.plain == LANGUAGE
        return super().term(node("call", builtin("complement"), *operands) if is_language else node("not", *operands))


@contextmanager
def reporting_mistakes() -> Iterator[None]:
    try:
        yield
    except SourceError as mistake:
        advice = 'call lfl.alphabet("a b") first'
        raise ClaimError(str(mistake).replace("put a line such as `alphabet a b` above", advice)) from None
