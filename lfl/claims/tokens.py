"""The words and signs of the claim language."""

import re
from typing import NamedTuple

from lfl.claims.syntax import Node, SourceError

MAX_NESTING = 100
MAX_DIGITS = 4000

QUALIFIER = "lfl."  # names a built-in even where a definition hides it


class Token(NamedTuple):
    """`type` is a terminal of the grammar. `text` is in ASCII, and `node` is set on names and literals."""

    type: str
    start: int
    end: int
    text: str = ""
    node: Node | None = None


STATEMENT_KEYWORDS = ("alphabet", "let", "class", "claim", "show", "import", "exercise")
EXERCISE_KEYWORDS = ("ask", "require", "claim")
EMPTY_WORD = ("eps", "ε", "λ")

_PLAIN_KEYWORDS = "and or not implies iff in if then else for where by alphabet let class claim show import exercise"
KEYWORDS = {word: word.upper() for word in _PLAIN_KEYWORDS.split()} | {
    "forall": "QUANTIFIER",
    "exists": "QUANTIFIER",
    "union": "SET_OPERATOR",
    "inter": "SET_OPERATOR",
}

SIGNS = {
    **dict.fromkeys(("==", "!=", "<=", ">=", "<", ">", "~=", "not in"), "COMPARE"),
    **dict.fromkeys("/%", "DIVIDE"),
    **{"+": "PLUS", "-": "MINUS", "*": "STAR", "^": "CARET", "..": "DOTS", "->": "ARROW", "=": "EQUALS"},
    **{",": "COMMA", ":": "COLON", "|": "BAR"},
    **{"(": "LPAR", ")": "RPAR", "[": "LSQB", "]": "RSQB", "{": "LBRACE", "}": "RBRACE"},
}
CLOSING = {"(": ")", "[": "]", "{": "}"}

UNICODE_FORMS = {
    **{"∀": "forall", "∃": "exists", "∈": "in", "∊": "in", "∉": "not in", "∪": "union", "∩": "inter"},
    **{"⊆": "<=", "⊂": "<", "⊊": "<", "⊇": ">=", "⊃": ">", "⊋": ">"},
    **{"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "≈": "~="},
    **{"¬": "not", "∧": "and", "∨": "or", "⇒": "implies", "⟹": "implies", "⇔": "iff", "⟺": "iff"},
    **{"−": "-", "–": "-", "∖": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*", "→": "->", "↦": "->", "∣": "|"},
    **{"∞": QUALIFIER + "inf", "ϵ": "ε"},
}
# Names in their own right, which mean these built-ins unless something hides them: ε and λ may be two variables.
UNICODE_NAMES = {"ε": "eps", "λ": "eps", "ℕ": "Nat", "ℤ": "Int", "ℝ": "Real"}

# The pieces of regular expressions that the scanner is made of.
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ"
NAME = rf"[^\W\d{SUPERSCRIPTS}][^\W{SUPERSCRIPTS}]*['′]*"
NUMBER = r"[0-9]+(?:\.[0-9]+)?"
STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[“”„][^"“”\\\n]*(?:\\.[^"“”\\\n]*)*["“”]'
SPACE = r"[\s\u200b\ufeff]*(?:#[^\n]*(?![^\n])[\s\u200b\ufeff]*)*"
# Anything but spaces, quotes and ASCII punctuation, so that all of IPA is included.
_LETTER = r"[^\s\u200b\ufeff!-/:-@\[-^`{-~“”„∣]"
RUN = rf"{_LETTER}+(?:-{_LETTER}+|'{_LETTER}*)*"


def string_node(text: str, start: int, end: int) -> Node:
    """The string between two quotes. A backslash escapes a quote or a backslash, and is otherwise itself."""
    content = text[start + 1 : end - 1]
    if "\\" in content:
        content = re.sub(r'\\(["“”\\])', r"\1", content)
    return Node("string", start, end, (), content)


def require_unqualified(name: Node) -> None:
    if name.value.startswith(QUALIFIER):
        raise SourceError("this always means the built-in, so it cannot be given another value", name.start, name.end)
