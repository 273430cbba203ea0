"""Asking for a certificate about weights, and the shape that its checker expects."""

from fractions import Fraction
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel.hol.shapes import WrongShape, copy_as
from lfl.kernel.limits import Unsettled

_Word = tuple[str, ...]
_Vector = dict[int, Fraction]
_Groups = list[tuple[_Vector, _Vector, _Vector]]
_Beliefs = list[dict[int, int]]
_Moves = dict[int, dict[str, int]]
_Mixtures = tuple[_Beliefs, _Vector, list[dict[str, _Vector]]]
_Node = int | str | tuple[int, int]
_Lookaheads = set[str | None]
_ParserState = tuple[dict[tuple[int, int], _Lookaheads], dict[int | str, int]]

_SHAPES: dict[str, object] = {
    "least solution": tuple[_Groups, list[tuple[list[_Vector], _Vector]]],
    "solution of ones": tuple[_Groups, _Vector | None],
    "visits": list[int],
    "path totals": list[int],
    "same weights": tuple[_Word | None, dict[int, _Vector] | None],
    "largest gap": tuple[_Word | None, tuple[list[Fraction], list[_Vector]]],
    "overlap": tuple[list[_Mixtures], list[tuple[dict[_Node, dict[str, _Node]], set[_Node]]]],
    "entropy": tuple[list[_Mixtures], list[tuple[_Beliefs, _Moves]]],
    "cross-entropy": list[tuple[_Beliefs, _Moves, set[tuple[int, int]]]],
    "parser": tuple[set[int], list[_Lookaheads], list[_ParserState]] | None,
    "short strings": list[_Word],
    "differing string": _Word | None,
    "string of largest gap": tuple[_Word, list[_Word]],
}


def certificate(find: Find, kind: str, *objects: object) -> Any:
    """A copy that only the caller holds. It shows nothing until a checker accepts it."""
    offered = find(kind, *objects)
    try:
        return copy_as(_SHAPES[kind], offered)
    except WrongShape:
        raise Unsettled(f"a certificate about weights failed its check: the shape of the {kind}") from None
