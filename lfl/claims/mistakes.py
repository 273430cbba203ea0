"""How input is refused: with the kind of mistake and its facts, for which `lfl.advice` finds the words."""

from typing import TYPE_CHECKING

from lfl.claims.syntax import Node, SourceError

if TYPE_CHECKING:
    from lfl.claims.blocks.entries import Piece
    from lfl.claims.tokens import Token


class Mistake(SourceError):
    """`kind` is a key of `lfl.advice.wording.ADVISERS`, whose function takes the place and the facts."""

    def __init__(self, kind: str, place: "Node | Token | Piece", **facts: object) -> None:
        super().__init__(kind, place.start, place.end)
        self.kind, self.place, self.facts = kind, place, facts


def require(condition: object, kind: str, place: "Node | Token | Piece", **facts: object) -> None:
    """`kind` is the mistake that has been made if the condition fails."""
    if not condition:
        raise Mistake(kind, place, **facts)
