"""Syntax errors in the writer's terms, with the likely fix."""

import re
import unicodedata
from collections.abc import Collection

from lfl.advice.sentences import plainly
from lfl.claims import lalr
from lfl.claims.mistakes import Mistake
from lfl.claims.patterns import SUPERSCRIPTS
from lfl.claims.syntax import Node, SourceError
from lfl.claims.tokens import CLOSING, EXERCISE_KEYWORDS, KEYWORDS, STATEMENT_KEYWORDS, Token

_ONE_A_LINE = "write one statement a line, with no semicolon; on the command line, give each its own -e"
_CHARACTERS = {
    "&": "write `and` between formulas, and `inter` between sets",
    "!": "write `not`, != for `is not equal to`, or factorial(n)",
    "~": "write `not`, or ~= for `is about`",
    ";": _ONE_A_LINE,
    "\\": "write - for the difference of two sets",
    ".": "a decimal point needs a digit on both sides, and a quantifier ends with a colon",
    **dict.fromkeys("'‘’`", 'a string stands in double quotes, as in "ab"'),
    "√": "write sqrt(x)",
    "∑": "write a sum as sum(i for i in 1..n)",
    "…": "write a range as 1..n, with no braces",
    **dict.fromkeys("⌊⌈", "write floor(x) or ceil(x)"),
    **dict.fromkeys("⊄⊈⊅⊉", "write `not` before the inclusion, as in not A <= B"),
    **dict.fromkeys(SUPERSCRIPTS, "write a power with ^, as in x^2"),
}
# Keyed by the text around the token that did not fit.
_SPELLINGS = {
    "||": "write `or` in place of ||",
    "**": "write ^ for a power",
    "<=>": "write `iff` in place of <=>",
    "<->": "write `iff` in place of <->",
    "=>": "write `implies`, or >= for `at least`",
    "=<": "write <= for `at most`",
    "<>": "write != for `is not equal to`",
    "===": "write == to compare",
    "/=": "write != for `is not equal to`",
    ":=": "write = in a definition",
    "...": _CHARACTERS["…"],
    "for all": "write `forall` as one word",
}
_FOREIGN_WORDS = {
    "is": "== or in",
    "mod": "%",
    "subset": "<=",
    "subseteq": "<=",
    "notin": "not in",
    "intersect": "inter",
    "intersection": "inter",
    "cap": "inter",
    "cup": "union",
    "elif": "else if",
    "xor": "!=",
}
_FORMS = {
    "LET": "let NAME = VALUE",
    "CLASS": "class NAME = SET for PARAMETERS",
    "IMPORT": 'import "file.lfl"',
    "EXERCISE": 'exercise NAME points 2 "prompt" {',
    "ASK": "ask NAME in DOMAIN",
}
_NEEDED = {"THEN": "`then`", "ELSE": "`else`", "COLON": "a colon", "BAR": "|", "EQUALS": "=", "IN": "`in`"}
_TELLING_TERMINALS = (*_NEEDED, "LITERAL", "NAME", "RUN", "STAR", "COMPARE", "IMPLIES", "COMMA")
_VALUE_STARTS = ("NAME", "LITERAL", "STRING", "WORD")
_SIGN_NAMES = {",": "comma", ":": "colon", ";": "semicolon", ".": "full stop"}
_BY_PARAMETERS = "a set of values is written (2*n for n in Nat)"


def unclosed(opening: Token, found: str = "") -> SourceError:
    ending = f"is closed by {found}" if found else "is never closed"
    interval = "; an interval is { x in Real | 0 < x <= 1 }" * (opening.text + found in ("(]", "[)"))
    message = f"this {opening.text} {ending}; add {CLOSING[opening.text]}{interval}"
    return SourceError(message, opening.end - 1, opening.end)


def stray_character(place: Node, text: str) -> SourceError:
    start = place.start
    character = text[start]
    if character in '"“”„':
        return SourceError("this string needs a closing quote on the same line", start, start + 1)
    if character in _CHARACTERS:
        advice = _CHARACTERS["…" if text.startswith("...", max(start - 2, 0)) else character]
        return SourceError(f"unexpected {_SIGN_NAMES.get(character, character)}; {advice}", start, start + 1)
    described = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return SourceError(f"unexpected character {character if character.isprintable() else described}", start, start + 1)


def in_alphabet(place: Node, text: str) -> SourceError:
    start = place.start
    if text[start] in '"“”„':
        return stray_character(place, text)
    if re.compile(rf"(?:;|\\n)\s*(?:{'|'.join(STATEMENT_KEYWORDS)})\b").match(text, start):
        return SourceError(_ONE_A_LINE, start, start + 1)
    advice = f'separate symbols by spaces, as in `alphabet a b`, and quote punctuation, as in "{text[start]}"'
    return SourceError(f"unexpected {_SIGN_NAMES.get(text[start], text[start])}; {advice}", start, start + 1)


def in_word(place: Node, text: str, after_caret: bool) -> SourceError:
    start = place.start
    if after_caret:
        return SourceError("an exponent is one name, a number or a round bracket, as in a^(n + 1)", start, start + 1)
    if text[start] in '"“”„':
        return stray_character(place, text)
    advice = "a word has symbols, brackets and ^, as in {a^n b | n >= 1}; a set by a condition needs a domain"
    advice += f", as in {{ (x, y) in Nat^2 | x < y }}; {_BY_PARAMETERS}"
    return SourceError(f"unexpected {_SIGN_NAMES.get(text[start], text[start])} in a word; {advice}", start, start + 1)


def not_a_statement(place: Node, text: str, in_exercise: bool) -> SourceError:
    from difflib import get_close_matches

    start = place.start
    keywords = EXERCISE_KEYWORDS if in_exercise else STATEMENT_KEYWORDS
    found = re.compile(r"(\w+|.)([^\S\n]*=(?!=))?").match(text, start)
    assert found
    word = found[1]
    if word == "theorem" and not found[2]:
        message = "a file cannot assert anything: only the library has `theorem`; write `claim`, which lfl checks"
        return SourceError(message, start, found.end(1))
    if text.startswith(("//", "--", "%", "/*"), start):
        advice = "a comment starts with #"
    elif text.startswith("{\\rtf", start):
        advice = "this file is rich text, so save it as plain text"
    elif text.startswith(("<?xml", "<structure", "digraph"), start):
        advice = 'an automaton\'s file is named in a claim, as in load("answer.jff")'
    elif word in EXERCISE_KEYWORDS:
        advice = f"`{word}` belongs inside an exercise"
    elif found[2]:
        advice = f"to define a name, write `let {word} = ...`"
    elif word in KEYWORDS and word not in ("forall", "exists", "not", "if"):
        advice = "indent this line if it continues the one above"
    elif close := get_close_matches(word.lower(), keywords, 1):
        advice = f"did you mean `{close[0]}`?"
    else:
        advice = "to check a formula, put `claim` before it"
    return SourceError(f"a statement starts with one of {', '.join(keywords)}; {advice}", start, found.end(1))


def unexpected(token: Token, text: str, tokens: list[Token], index: int) -> SourceError:
    """Why the token at `index` does not fit, or why the statement cannot end there."""
    try:
        expected = _expected_after(tokens[:index])
    except Mistake as too_deep:
        return plainly(too_deep.kind, too_deep.place)
    if index == len(tokens):
        before = text[token.start : token.end][-30:]
        return SourceError(f"expected {_wanted(tokens, index, expected)} after {before}", token.start, token.end)
    written = text[token.start : token.end].partition("\n")[0][:30]
    advice = _advice(text, tokens, index, expected) or _form_advice(tokens, index, expected)
    advice = advice or f"expected {_wanted(tokens, index, expected)}"
    return SourceError(f"unexpected {_SIGN_NAMES.get(written, written)}; {advice}", token.start, token.end)


def _expected_after(tokens: list[Token]) -> set[str]:
    """Which terminals can follow these tokens. An LALR state alone would list too many."""
    expected = set()
    for terminal in _TELLING_TERMINALS:
        try:
            lalr.parse([*tokens, Token(terminal, 0, 0)], lambda method: lambda parts: [])
        except lalr.Stuck as stuck:
            if stuck.args[0] == len(tokens):
                continue
        expected.add(terminal)
    return expected


def _advice(text: str, tokens: list[Token], index: int, expected: Collection[str]) -> str | None:
    token, previous = tokens[index], tokens[max(index - 1, 0)]
    for spelling, advice in _SPELLINGS.items():
        if spelling in text[max(token.start - len(spelling) + 1, 0) : token.start + len(spelling)]:
            return advice
    wants_value = "LITERAL" in expected
    if token.type == "EQUALS" and "COMPARE" in expected:
        return "write == to compare"
    if token.type == "ARROW" and "IMPLIES" in expected:
        return (
            "write `implies` between formulas; a function `n -> ...` stands only as an argument, "
            "and to name one, write `let f[n] = ...`"
        )
    if token.type in ("QUANTIFIER", "IF", "NOT") and wants_value:
        return f"put brackets round `{token.text} ...` inside arithmetic or a comparison"
    if token.text in STATEMENT_KEYWORDS and "NAME" not in expected:
        return "write one statement a line"
    if token.text in KEYWORDS and "NAME" in expected and (not wants_value or token.text in STATEMENT_KEYWORDS):
        return f"`{token.text}` is a keyword, so choose another name"
    if token.type == "FOR" and "COMPARE" in expected:
        return f"write `forall x in D: ...`; `for` stands in a definition or in round brackets: {_BY_PARAMETERS}"
    if token.type == "COLON" and "BAR" in expected:
        return "write | before the condition, as in { x in Nat | x > 0 }"
    if previous.type == "STAR" and wants_value:
        return "* multiplies; the star of a language is star(L), or /a*/ in a regex, and all strings are `String`"
    if token.type == "BAR" and wants_value:
        return "write abs(x), len(w) or size(S) in place of bars"
    if token.type == "CARET" and "RUN" in expected:
        return "put a space after an exponent, as in a^n b^n, and brackets round a power of a power"
    if [each.type for each in tokens[:3:2]] == ["CLASS", "LPAR"] and _is_in_parameters(tokens, index, expected):
        return f"write class {tokens[1].text} = SET for k in Nat, or class {tokens[1].text}[n] = ... for a template"
    if [each.type for each in tokens[:3:2]] == ["LET", "LPAR"] and _is_in_parameters(tokens, index, expected):
        return f"each parameter needs a domain, as in let {tokens[1].text}(n in Nat) = ..."
    if token.type in _VALUE_STARTS and "STAR" in expected:
        if token.text in _FOREIGN_WORDS:
            return f"write {_FOREIGN_WORDS[token.text]}"
        if previous.end == token.start and re.fullmatch(r"[eE]\d*", token.text):
            return "write a power of ten with ^, as in 2*10^6"
        if index >= 3 and tokens[index - 2].text == "{" and tokens[index - 3].type == "CARET":
            return "an exponent takes round brackets, and * to multiply, as in a^(2*n)"
        if index >= 2 and tokens[index - 2].type == "CARET":
            return "write * to multiply; a string with powers is word(a^n b^n), and a set of them {a^n b^n | n >= 0}"
        if previous.end == token.start:
            return "write * to multiply, as in 2*x"
    return None


def _is_in_parameters(tokens: list[Token], index: int, expected: Collection[str]) -> bool:
    return _enclosing(tokens, index)[0] is tokens[2] and "STAR" not in expected and "LITERAL" not in expected


def _form_advice(tokens: list[Token], index: int, expected: Collection[str]) -> str | None:
    """The shape of the quantifier, class or set in which the token stands."""
    within, kind = _enclosing(tokens, index), tokens[index].type
    opened = [each for each in within if each.type in ("QUANTIFIER", "FOR", "COLON", "WHERE", "BAR")]
    if opened and opened[-1].type == "QUANTIFIER" and ("IN" in expected or "COLON" in expected):
        word = opened[-1].text
        joined = "x > 0 implies F" if word == "forall" else "x > 0 and F"
        return f"write `{word} x in D: F`, with a domain and a colon; a condition goes after it, as in `{joined}`"
    if opened and opened[-1].type == "FOR" and "IN" in expected:
        return "each parameter needs a domain, as in `for k in Nat where k > 0`"
    if kind == "COMMA" and within[0].type in ("CONDITION", "POWERS"):
        if "BAR" in expected:
            return "several variables form a tuple, as in { (x, y) in Nat^2 | x < y }"
        return "write each condition in full, with `and` between them, as in n >= 1 and m >= 1"
    if tokens[0].type == "CLASS" and kind in ("COMMA", "BAR") and not opened:
        return f"write `{_FORMS['CLASS']}`, as in class C = {{ x in Nat | x < k }} for k in Nat"
    return None


def _enclosing(tokens: list[Token], index: int) -> list[Token]:
    """The tokens before this one, from the innermost open bracket on, without those in closed brackets."""
    levels: list[list[Token]] = [[]]
    for token in tokens[:index]:
        if token.text in CLOSING:
            levels.append([])
        levels[-1].append(token)
        if token.text in CLOSING.values():
            levels.pop()
    return levels[-1] or tokens[:1]


def _wanted(tokens: list[Token], index: int, expected: Collection[str]) -> str:
    if "LITERAL" in expected:
        return "a value"
    if tokens[0].type in _FORMS and ("STAR" not in expected or tokens[0].type == "EXERCISE") and index < 6:
        return f"the form `{_FORMS[tokens[0].type]}`"
    if "NAME" in expected:
        return "a name"
    needed = [words for terminal, words in _NEEDED.items() if terminal in expected]
    if "COMPARE" in expected:
        needed = [words for words in needed if words != "`in`"]
    if needed:
        return " or ".join(needed)
    ending = CLOSING.get(_enclosing(tokens, index)[0].text, "the end of the statement")
    return f"an operator or {'a comma' if 'COMMA' in expected else ending}"
