"""`features { start S; {A, C} -> a; S -> {A, C} B }`. A feature is a name, or a context such as `(a, eps)`.

One feature needs no braces. The sentence feature is the one after `start`, or else `(eps, eps)` if that occurs, or
else the first that is written.
"""

import re

from lfl.claims.blocks.entries import QUOTED, Piece, entries, read_string, read_word
from lfl.claims.blocks.grammar import ARROW, split_rule
from lfl.claims.syntax import SourceError
from lfl.languages.contextfree.features import EMPTY_CONTEXT, Feature, FeatureGrammar
from lfl.languages.words import Alphabet

_CONTEXT = rf'\((?:{QUOTED}|[^()"“])*\)'
_NAME = r'[^\s,(){}"“”]+'
_FEATURE = re.compile(rf"{_CONTEXT}|{_NAME}|[^\s,]")
_SIDE = re.compile(rf'\{{(?:{QUOTED}|[^{{}}"“])*\}}|{_CONTEXT}|{QUOTED}|{_NAME}|\S')
_EXAMPLE = "{A, C} -> a` or `S -> {A, C} B"


def _parts(pattern: re.Pattern[str], piece: Piece) -> list[Piece]:
    return [piece.cut(match.start(), match.end()) for match in pattern.finditer(piece.text)]


def _feature(piece: Piece, alphabet: Alphabet) -> Feature:
    if re.fullmatch(_NAME, piece.text):
        return piece.name
    if not re.fullmatch(_CONTEXT, piece.text) or len(sides := piece.cut(1, -1).split(",")) != 2:
        raise piece.error("a feature is a name, or a context such as (a, eps)")
    left, right = (read_string(side, alphabet) for side in sides)
    return left, right


def read(text: str, offset: int, alphabet: Alphabet) -> FeatureGrammar:
    start: Feature | None = None
    seen: dict[Feature, None] = {}
    asked: dict[Feature, Piece] = {}
    lexical, branching = [], []

    def features(piece: Piece) -> dict[Feature, Piece]:
        braced = len(piece.text) > 1 and piece.text[0] == "{"
        found = {_feature(p, alphabet): p for p in (_parts(_FEATURE, piece.cut(1, -1)) if braced else [piece])}
        seen.update(dict.fromkeys(found))
        return found

    for entry in entries(text, offset):
        if re.match(r"start\s", entry.text) and not ARROW.search(entry.text):
            if start is not None:
                raise entry.error("there is already a start")
            start = _feature(entry.cut(len("start")), alphabet)
            continue
        left, alternatives = split_rule(entry, _EXAMPLE)
        if len(_parts(_SIDE, left)) != 1:
            raise left.error("the left side is one feature, or several in braces: {A, C}")
        head = features(left)
        for alternative in alternatives:
            parts = _parts(_SIDE, alternative)
            if len(parts) == 2:
                first, second = map(features, parts)
                asked = {**second, **first, **asked}
                branching.append((head, first, second))
            elif len(parts) == 1 and parts[0].text[0] not in "{(" and len(word := read_word(parts[0], alphabet)) == 1:
                lexical.append((head, word[0]))
            else:
                raise alternative.error(f"a right side is one symbol, or two sets of features: `{_EXAMPLE}`")
    given = {feature for head, *_ in (*lexical, *branching) for feature in head}
    for feature, piece in asked.items():
        if isinstance(feature, str) and feature not in given:
            raise piece.error(f'no rule gives the feature "{feature}"')
    if start is None and not seen:
        raise SourceError(f"a feature grammar needs a rule, such as `{_EXAMPLE}`", offset - 1, offset + len(text) + 1)
    if start is None:
        start = EMPTY_CONTEXT if EMPTY_CONTEXT in seen else next(iter(seen))
    bits = {feature: 1 << index for index, feature in enumerate([start, *sorted(seen.keys() - {start}, key=str)])}

    def mask(found: dict[Feature, Piece]) -> int:
        return sum(bits[feature] for feature in found)

    return FeatureGrammar(
        alphabet,
        tuple(bits),
        tuple((mask(head), symbol) for head, symbol in lexical),
        tuple((mask(head), mask(first), mask(second)) for head, first, second in branching),
    )
