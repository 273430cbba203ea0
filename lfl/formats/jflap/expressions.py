"""JFLAP's regular expressions: `+` is union, `*` repeats, `!` is the empty string, and all else is a symbol."""

from itertools import accumulate
from xml.etree.ElementTree import Element

from lfl.formats.acceptors import EMPTY
from lfl.formats.jflap.labels import Labels, declared, text_of
from lfl.formats.loaded import FormatError, Loaded, quoted
from lfl.languages.regex import Regex, parse_regex
from lfl.languages.words import SpellingError

OPERATORS = {
    **{sign: sign for sign in "*()∅"},
    **dict.fromkeys("+|∪", "+"),
    **{sign: "ε" for sign in ("!", *EMPTY) if len(sign) == 1},
}
_NO_STRINGS = "ø"  # JFLAP's sign for the empty language
_LONGEST = 1_000_000


def read_expression(structure: Element, alphabet: tuple[str, ...]) -> Loaded:
    text = text_of(structure, "expression", ".//exp", ".//structure[@type='exp']/*")
    if not text:
        raise FormatError("the regular expression is blank; write ! for the empty string")
    operators = OPERATORS if _NO_STRINGS in alphabet else {**OPERATORS, _NO_STRINGS: "∅"}
    pieces = Labels([*declared(structure, "input_alph"), *alphabet]).split(text)
    symbols = tuple(sorted(set(pieces) - operators.keys()))
    tokens = [operators.get(piece) or '"' + piece.replace("\\", "\\\\").replace('"', '\\"') + '"' for piece in pieces]
    try:
        regex = parse_regex(" ".join(tokens), symbols, textbook=True)
    except SpellingError as error:
        place = sum(end <= error.offset for end in accumulate(len(token) + 1 for token in tokens)) + 1
        raise FormatError(f"at character {place} of {quoted(text)}: {error.message.partition(';')[0]}") from None
    remarks = ["the bar | is read as union, which JFLAP writes +"] if "|" in pieces else []
    if _NO_STRINGS in pieces and _NO_STRINGS in operators:
        remarks.append(f"{_NO_STRINGS} is read as the empty language")
    if literal := [symbol for symbol in symbols if symbol in "?.[]{}^"]:
        remarks.append(f"{quoted(literal[0])} is a symbol in JFLAP's expressions, not an operator")
    return Loaded(regex, symbols, tuple(remarks))


def expression_text(regex: Regex, symbols: tuple[str, ...], binding: int = 0) -> str:
    """`binding` is 1 inside a concatenation and 2 under a star."""
    if regex.kind == "symbol":
        if regex.symbol in OPERATORS or regex.symbol == _NO_STRINGS:
            raise FormatError(f"JFLAP's expressions cannot hold the symbol {quoted(regex.symbol)}")
        return regex.symbol
    if regex.kind == "any":
        return expression_text(Regex("union", tuple(Regex("symbol", (), each) for each in symbols)), symbols, binding)
    if regex.kind == "repeat":
        text = expression_text(regex.parts[0], symbols, 2)
        if len(text) * (regex.high or regex.low) > _LONGEST:
            raise FormatError(f"written without counts, the expression would pass {_LONGEST:,} characters")
        if (regex.low, regex.high) == (0, None):
            return f"({text})*" if text.endswith("*") else f"{text}*"
        more = f"({text})*" if regex.high is None else f"({text}+!)" * (regex.high - regex.low)
        return f"({text * regex.low + more or '!'})"
    if not regex.parts:
        return _NO_STRINGS if regex.kind == "union" else "(!)" if binding > 1 else "!"
    own = 0 if regex.kind == "union" else 1
    text = ("" if own else "+").join(expression_text(part, symbols, own + 1) for part in regex.parts)
    return f"({text})" if binding > own else text
