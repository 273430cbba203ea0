"""`tree("(S a (S) b)")`: a derivation tree, in round or square brackets."""

import re

from lfl.claims.blocks.entries import QUOTED, Piece, read_word
from lfl.languages.contextfree.derivation import Derivation
from lfl.languages.words import Alphabet

MAX_DEPTH = 200

_TOKEN = re.compile(rf"{QUOTED}|[(\[]\s*([^\s()\[\]]*)|[^\s()\[\]]+|\S")


def read(text: str, offset: int, alphabet: Alphabet) -> Derivation:
    top: list[Derivation | str] = []
    open_nodes = [("", top)]
    for match in _TOKEN.finditer(text):
        token = Piece(match[0], offset + match.start())
        if len(open_nodes) == 1 and (top or match[1] is None):
            raise token.error("a tree is one bracket, such as (S a (S) b)")
        if match[1] is not None:
            if not (label := Piece(match[1], 0).name) or len(open_nodes) > MAX_DEPTH:
                raise token.error(f"each bracket starts with a category, and they nest at most {MAX_DEPTH} deep")
            open_nodes.append((label, []))
        elif token.text in ")]":
            label, children = open_nodes.pop()
            open_nodes[-1][1].append(Derivation(label, tuple(children)))
        else:
            open_nodes[-1][1].extend((token.text,) if token.text in alphabet else read_word(token, alphabet))
    if not top or isinstance(top[0], str):
        raise Piece(text, offset).error("a tree is one closed bracket, such as (S a (S) b)")
    return top[0]
