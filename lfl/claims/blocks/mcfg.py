"""`mcfg { S(x y) <- A(x, y); A(a x, a y) <- A(x, y); A(eps, eps) }`. The first left side is the start."""

import re

from lfl.claims.blocks.entries import QUOTED, Piece, entries, read_word
from lfl.languages.multiple.grammar import MultipleGrammar, TupleRule
from lfl.languages.multiple.grammar import Piece as RulePiece
from lfl.languages.words import EMPTY_NAMES, Alphabet

MAX_CHILDREN = 100

_NAME = r"[\w'′]+"
_PREDICATE = re.compile(rf'\s*({_NAME})\s*\(((?:{QUOTED}|[^()"“])*)\)\s*')
_ARROW = re.compile(r"<[−–-]{1,2}|←|:-")
_SHAPE = "a rule looks like `A(a x, y b) <- B(x), C(y)`, or `A(a, eps)` if it has no children"


def read(text: str, offset: int, alphabet: Alphabet) -> MultipleGrammar:
    written = [_predicates(entry) for entry in entries(text, offset)]
    if not written:
        raise Piece(text, offset).error("a grammar needs a rule, such as `S(a x b) <- S(x)`")
    start, strings = written[0][0]
    if len(strings) != 1:
        raise start.error("the first left side is the start, so it must have one string")
    sizes: dict[str, int] = {}
    for (name, parts), *_ in written:
        sizes.setdefault(name.name, len(parts))
    for name, parts in (predicate for rule in written for predicate in rule):
        if name.name not in sizes:
            raise name.error(f"{name.name} is the left side of no rule")
        if len(parts) != sizes[name.name]:
            raise name.error(f"{name.name} has {len(parts)} strings here, and {sizes[name.name]} in its first rule")
    return MultipleGrammar(alphabet, start.name, tuple(_rule(rule, alphabet) for rule in written))


def _predicates(entry: Piece) -> list[tuple[Piece, list[Piece]]]:
    found: list[tuple[Piece, list[Piece]]] = []
    place = 0
    while place < len(entry.text) or not found:
        if len(found) == 1:
            if not (arrow := _ARROW.match(entry.text, place)):
                raise entry.cut(place).error(_SHAPE)
            place = arrow.end()
        elif found:
            place += entry.text[place] == ","
        if not (match := _PREDICATE.match(entry.text, place)):
            raise entry.cut(place).error(_SHAPE)
        if len(found) > MAX_CHILDREN:
            raise entry.error(f"a rule has more than {MAX_CHILDREN} children")
        found.append((entry.cut(*match.span(1)), entry.cut(*match.span(2)).split(",")))
        place = match.end()
    return found


def _rule(predicates: list[tuple[Piece, list[Piece]]], alphabet: Alphabet) -> TupleRule:
    (left, parts), *children = predicates
    variables: dict[str, tuple[int, int]] = {}
    unused: dict[str, Piece] = {}
    for child, (_, names) in enumerate(children):
        for place, name in enumerate(names):
            if not re.fullmatch(_NAME, name.text) or name.text in EMPTY_NAMES:
                raise name.error("each string of a child is one variable")
            if name.name in alphabet or name.name in variables:
                kind = "a symbol" if name.name in alphabet else "already a variable of this rule"
                raise name.error(f"{name.name} is {kind}: choose another name")
            variables[name.name], unused[name.name] = (child, place), name
    built = []
    for part in parts:
        if not part.text:
            raise part.error("this string is blank: write eps for the empty string")
        pieces: list[RulePiece] = []
        for token in part.tokens():
            if token.quoted or token.name not in variables:
                pieces += read_word(token, alphabet)
            elif unused.pop(token.name, None) is None:
                raise token.error(f"{token.name} is used twice, and a rule may not copy")
            else:
                pieces.append(variables[token.name])
        built.append(tuple(pieces))
    for name in unused.values():
        raise name.error(f"{name.name} is not used on the left, and a rule may not erase")
    return TupleRule(left.name, tuple(built), tuple(name.name for name, _ in children))
