"""`minimalist { start C; who :: D -wh; eps :: =V +wh C }`."""

import re

from lfl.claims.blocks.entries import Piece, entries, read_string
from lfl.languages.multiple.minimalist import Features, LexicalItem, MinimalistGrammar
from lfl.languages.words import Alphabet

_NAME = r"[\w'′]+"
_FEATURE = re.compile(rf"([=+−–-]?)({_NAME})")


def read(text: str, offset: int, alphabet: Alphabet) -> MinimalistGrammar:
    start: Piece | None = None
    items = []
    for entry in entries(text, offset):
        sides = max(entry.split("::"), entry.split("∷"), key=len)
        tokens = entry.tokens()
        if len(sides) == 2:
            if not sides[0].text:
                raise entry.error("write eps before `::` for an item that is not pronounced")
            items.append(LexicalItem(read_string(sides[0], alphabet), _features(sides[1])))
        elif len(tokens) == 2 and tokens[0].text == "start" and re.fullmatch(_NAME, tokens[1].name):
            if start is not None:
                raise entry.error(f"the start is already {start.name}")
            start = tokens[1]
        else:
            raise entry.error("expected `start C` or an item such as `who :: D -wh`, each ended by `;` or a line")
    if start is None:
        raise Piece(text, offset).cut(0).error("the grammar has no start: add an entry such as `start C`")
    if all(start.name not in item.features for item in items):
        raise start.error(f"no item has the category {start.name}")
    return MinimalistGrammar(alphabet, start.name, tuple(items))


def _features(piece: Piece) -> Features:
    """Selectors and licensors, then one category, then licensees: no other order can occur in a derivation."""
    features = []
    has_category = False
    for token in piece.tokens():
        match = _FEATURE.fullmatch(token.name)
        if not match:
            raise token.error("a feature is a category D, a selector =D, a licensor +wh or a licensee -wh")
        mark = match[1] if match[1] in "=+" else "-"
        if has_category != (mark == "-"):
            raise token.error("features come in order: =x and +f, then one category, then -f")
        has_category = has_category or not mark
        features.append(mark + match[2])
    if not has_category:
        raise piece.error("an item needs a category, such as the V in `=D V`")
    return tuple(features)
