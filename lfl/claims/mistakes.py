"""How input is refused: with one plain sentence, or with the facts from which `lfl.advice` chooses the words."""

from lfl.claims.syntax import Node, SourceError
from lfl.claims.tokens import MAX_NESTING, Token


class Mistake(SourceError):
    """`kind` is a key of `lfl.advice.wording.ADVISERS`, whose function takes the place and the facts."""

    def __init__(self, kind: str, place: Node | Token, **facts: object) -> None:
        super().__init__(kind, place.start, place.end)
        self.kind, self.place, self.facts = kind, place, facts


def error(place: Node | Token, message: str) -> SourceError:
    return SourceError(message, place.start, place.end)


def mismatch(node: Node, role: str, wanted: object, found: object) -> Mistake:
    """The term that is `found` should be as `wanted`, which is a type or a phrase."""
    return Mistake("wrong type", node, role=role, wanted=wanted, found=found)


def too_deep(place: Node | Token) -> SourceError:
    return error(place, f"brackets and operators may be nested at most {MAX_NESTING} deep")
