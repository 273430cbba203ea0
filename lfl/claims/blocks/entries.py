"""What all blocks share: entries, comments, quotes and weights."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from lfl.claims.syntax import SourceError
from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, Word, normalise, places, split_symbols

QUOTED = r'["“](?:[^"”\\\n]|\\.)*["”]'

_COMMENT = re.compile(rf'({QUOTED})|#[^\n]*|(["“])')
_ENTRY = re.compile(rf'(?=[^\s;])(?:[^;\n"“]+|{QUOTED}|\n\s*(?=\|))+')
_WEIGHT = re.compile(r"([0-9]{1,1000}(?:\.[0-9]{1,1000})?)(?:\s*/\s*([0-9]{1,1000}(?:\.[0-9]{1,1000})?))?")


class Piece(NamedTuple):
    """Some text, and its offset in the file."""

    text: str
    start: int

    def error(self, message: str) -> SourceError:
        return SourceError(message, self.start, self.start + max(len(self.text), 1))

    def cut(self, begin: int, end: int | None = None) -> "Piece":
        """A slice, without the spaces around it."""
        text = self.text[begin:end]
        return Piece(text.strip(), self.start + begin + len(text) - len(text.lstrip()))

    def split(self, separator: str) -> list["Piece"]:
        """The parts between the separators that are outside quotes."""
        pieces, begin = [], 0
        for match in re.finditer(rf"({QUOTED})|{re.escape(separator)}", self.text):
            if not match[1]:
                pieces.append(self.cut(begin, match.start()))
                begin = match.end()
        return [*pieces, self.cut(begin)]

    def tokens(self) -> list["Piece"]:
        """The quoted texts, and the runs between spaces."""
        matches = re.finditer(rf'{QUOTED}|[^\s"“]+|\S', self.text)
        return [Piece(match[0], self.start + match.start()) for match in matches]

    @property
    def quoted(self) -> bool:
        return re.fullmatch(QUOTED, self.text) is not None

    @property
    def name(self) -> str:
        """The text in NFC, without its quotes and escapes."""
        return normalise(re.sub(r"\\(.)", r"\1", self.text[1:-1]) if self.quoted else self.text)


def entries(text: str, offset: int) -> Iterator[Piece]:
    """Split at `;` and new lines, and drop comments. A line that starts with `|` continues the last."""

    def blanked(match: re.Match[str]) -> str:
        if match[2]:
            raise Piece(match[2], offset + match.start()).error("this quote is not closed on its line")
        return match[1] or " " * len(match[0])

    if any(mark in text for mark in '#"“'):
        text = _COMMENT.sub(blanked, text)
    for match in _ENTRY.finditer(text):
        yield Piece(match[0].rstrip(), offset + match.start())


def read_weight(piece: Piece) -> Fraction:
    match = _WEIGHT.fullmatch(piece.text)
    if not match:
        raise piece.error("a weight is a number that is not negative, such as 0.25 or 1/4")
    if match[2] and not Fraction(match[2]):
        raise piece.error("this weight divides by zero")
    return Fraction(match[1]) / Fraction(match[2] or 1)


def split_weight(piece: Piece) -> tuple[Piece, Fraction | None]:
    """Take `: weight` off the end, if it is there."""
    body, *weights = piece.split(":")
    if len(weights) > 1:
        raise weights[1].error('there is already a weight here; write ":" in quotes for the symbol')
    return body, read_weight(weights[0]) if weights else None


def read_word(token: Piece, alphabet: Alphabet, spaced: bool = True) -> Word:
    """The symbols of one token, which stands among others if `spaced`. Bare `eps` is empty."""
    if token.text in EMPTY_NAMES:
        return ()
    if token.name in places(alphabet):
        return (token.name,)
    try:
        return split_symbols(token.name, alphabet, spaced)
    except SpellingError as error:
        raise token.error(error.message) from None


def read_string(piece: Piece, alphabet: Alphabet) -> Word:
    """The symbols of all its tokens."""
    tokens = piece.tokens()
    return tuple(symbol for token in tokens for symbol in read_word(token, alphabet, spaced=len(tokens) > 1))
