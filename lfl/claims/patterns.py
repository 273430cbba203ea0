"""The regular expressions that the scanner is made of."""

import re

from lfl.claims.tokens import STATEMENT_KEYWORDS

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ"
NAME = rf"[^\W\d{SUPERSCRIPTS}][^\W{SUPERSCRIPTS}]*['′]*"
NUMBER = r"[0-9]+(?:\.[0-9]+)?"
STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[“”„][^"“”\\\n]*(?:\\.[^"“”\\\n]*)*["“”]'
SPACE = r"[\s\u200b\ufeff]*(?:#[^\n]*(?![^\n])[\s\u200b\ufeff]*)*"
# Anything but spaces, quotes and ASCII punctuation, so that all of IPA is included.
_LETTER = r"[^\s\u200b\ufeff!-/:-@\[-^`{-~“”„∣]"
RUN = rf"{_LETTER}+(?:-{_LETTER}+|'{_LETTER}*)*"

STATEMENT_START = rf"(?:{'|'.join(STATEMENT_KEYWORDS)})\b"
BLANK = re.compile(SPACE)
IN_FORMULA = re.compile(
    rf"{SPACE}(?:(?P<name>(?:lfl\.)?{NAME})(?P<brace>\s*\{{)?|(?P<number>{NUMBER})|(?P<string>{STRING})"
    r"|(?P<sign>[=!<>~]=|->|\.\.|.|\Z))"
)
# Patterns that many files never need are compiled on first use, by the cache of `re`.
IN_WORD = rf"{SPACE}(?:(?P<run>{RUN})|(?P<string>{STRING})|(?P<sign>.|\Z))"
IN_BLOCK = rf'{STRING}|\\["“”„]|#.*|[{{}}]|\n{STATEMENT_START}'
BEFORE_BAR = rf"{STRING}|#.*|\\.|[][(){{}},:/|∣]|\n{STATEMENT_START}"
CONDITION = rf"{SPACE}(?:{NAME}|\([\w\s,'′]*\))(?:(?<!\w)|\b){SPACE}(?:in\b|[∈∊])"
IN = re.compile(rf"{SPACE}(?:in\b|[∈∊])")
REGEX = re.compile(r"/[^/\\\n]*(?:\\.[^/\\\n]*)*/")
