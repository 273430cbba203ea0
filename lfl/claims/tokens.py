"""The words and signs of the claim language."""

from typing import NamedTuple

from lfl.claims.syntax import Node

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

_PLAIN_KEYWORDS = "and or not implies iff in if then else for where by alphabet let class claim show import exercise"
KEYWORDS = {word: word.upper() for word in _PLAIN_KEYWORDS.split()}
KEYWORDS |= {"forall": "QUANTIFIER", "exists": "QUANTIFIER", "union": "SET_OPERATOR", "inter": "SET_OPERATOR"}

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
