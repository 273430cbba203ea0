"""The messages for mistakes in names and types."""

from collections.abc import Iterable

from lfl.claims.syntax import Node, SourceError
from lfl.logic.terms import Term
from lfl.logic.types import HIERARCHY, describe

_LONGEST_NAME = 40


def error(node: Node, message: str) -> SourceError:
    return SourceError(message, node.start, node.end)


def mismatch(node: Node, role: str, wanted: str, found: Term, hint: str = "") -> SourceError:
    if found.type == HIERARCHY:
        return error(node, f"{found.op} needs an index, as in {found.op}[2] or {found.op}[*]")
    if found.op == "lambda" and node.kind == "name":
        sizes = ", ".join("2" for _ in found.args[:-1])
        return error(node, f"{node.value} is a template, which needs its sizes, as in {node.value}[{sizes}]")
    if found.op == "definition" and node.kind == "name" and not wanted.startswith("a function"):
        parameters = ", ".join(each.data for each in found.args[0].args[1:-1])
        return error(node, f"{node.value} needs its arguments, as in {node.value}({parameters})")
    return error(node, f"{role} must be {wanted}, but this is {describe(found.type)}{hint and '; ' + hint}")


def suggestion(name: str, candidates: Iterable[str]) -> str:
    """Such as "; did you mean Rays?", or nothing."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in candidates if len(each) <= _LONGEST_NAME}
    close = get_close_matches(name[:_LONGEST_NAME].casefold(), folded, n=1, cutoff=0.7)
    return f"; did you mean {folded[close[0]]}?" if close else ""
