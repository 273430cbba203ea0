"""`categorial { a: s/x, (s/x)/s; b: x }`, and the written forms of categories and structures."""

import re

from lfl.claims.blocks.entries import QUOTED, Piece, entries, read_word
from lfl.languages.categorial.categories import (
    MAX_DEPTH,
    Application,
    Basic,
    Category,
    Leaf,
    Slash,
    Structure,
)
from lfl.languages.categorial.grammar import CategorialGrammar
from lfl.languages.words import Alphabet

_BASIC = re.compile(r"[^\s()/\\,:;\"“”#{}|]+")
_CATEGORY_TOKEN = re.compile(rf"{_BASIC.pattern}|\S")
_STRUCTURE_TOKEN = re.compile(rf"{QUOTED}|\(\s*[<>]|[^\s()]+|\S")


class _Tokens:
    def __init__(self, pattern: re.Pattern[str], piece: Piece) -> None:
        self.rest = [piece.cut(*match.span()) for match in pattern.finditer(piece.text)][::-1]
        self.end = Piece("", piece.start + len(piece.text))

    @property
    def next(self) -> Piece:
        return self.rest[-1] if self.rest else self.end

    def take(self, depth: int = 0) -> Piece:
        if depth > MAX_DEPTH:
            raise self.next.error(f"brackets are nested more than {MAX_DEPTH} deep")
        return self.rest.pop() if self.rest else self.end

    def expect(self, text: str, message: str) -> None:
        if (token := self.take()).text != text:
            raise token.error(message)


def read_category(piece: Piece) -> Category:
    tokens = _Tokens(_CATEGORY_TOKEN, piece)
    category = _category(tokens, 0)
    tokens.expect("", "the category ends before this; write `,` between categories, and `;` between symbols")
    return category


def _category(tokens: _Tokens, depth: int) -> Category:
    left = _operand(tokens, depth)
    if tokens.next.text not in ("/", "\\"):
        return left
    rightward = tokens.take().text == "/"
    right = _operand(tokens, depth)
    if tokens.next.text in ("/", "\\"):
        raise tokens.next.error("two slashes need brackets, as in (s/x)/y or s/(x/y)")
    return Slash(left, right, True) if rightward else Slash(right, left, False)


def _operand(tokens: _Tokens, depth: int) -> Category:
    token = tokens.take(depth)
    if token.text == "(":
        inner = _category(tokens, depth + 1)
        tokens.expect(")", "expected `)`")
        return inner
    if not _BASIC.fullmatch(token.text):
        raise token.error("expected a category, such as s, s/x or (x\\s)/x")
    return token.name


def read_structure(piece: Piece, alphabet: Alphabet) -> Structure:
    """`(< function argument)`, `(> argument function)` or a symbol."""
    tokens = _Tokens(_STRUCTURE_TOKEN, piece)
    structure = _structure(tokens, alphabet, 0)
    tokens.expect("", "the structure ends before this")
    return structure


def _structure(tokens: _Tokens, alphabet: Alphabet, depth: int) -> Structure:
    token = tokens.take(depth)
    if token.text in ("", "(", ")"):
        raise token.error("expected a symbol, `(< function argument)` or `(> argument function)`")
    if not token.text.startswith("("):
        return _symbol(token, alphabet)
    left, right = _structure(tokens, alphabet, depth + 1), _structure(tokens, alphabet, depth + 1)
    tokens.expect(")", "expected `)`: each bracket holds one function and one argument")
    return Application(left, right, True) if token.text.endswith("<") else Application(right, left, False)


def _symbol(token: Piece, alphabet: Alphabet) -> str:
    word = (token.name,) if token.text in alphabet else read_word(token, alphabet)
    if len(word) != 1:
        raise token.error("a category belongs to exactly one symbol")
    return word[0]


def read(text: str, offset: int, alphabet: Alphabet) -> CategorialGrammar:
    lexicon: list[tuple[str, Category]] = []
    for entry in entries(text, offset):
        sides = entry.split(":")
        if len(sides) != 2 or not sides[0].text:
            raise entry.error("an entry looks like `a: s/x, (s/x)/s`, and ends at `;` or with its line")
        symbols = [_symbol(token, alphabet) for group in sides[0].split(",") for token in group.tokens()]
        categories = [read_category(piece) for piece in sides[1].split(",")]
        lexicon += [(symbol, category) for symbol in symbols for category in categories]
    return CategorialGrammar(alphabet, tuple(lexicon))


def read_lone_category(text: str, offset: int, alphabet: Alphabet) -> Category:
    """`category { (x\\s)/y }`."""
    category = read_category(Piece(text, offset))
    return Basic(category) if isinstance(category, str) else category


def read_lone_structure(text: str, offset: int, alphabet: Alphabet) -> Structure:
    """`structure("(< (< the moon) shines)")`."""
    structure = read_structure(Piece(text, offset), alphabet)
    return Leaf(structure) if isinstance(structure, str) else structure
