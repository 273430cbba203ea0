"""Regular expressions: building them and printing them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lfl.claims import regexes
from lfl.claims.regexes import ESCAPE, REPEATS, SPECIAL, TOKEN
from lfl.claims.spelling import Misspelling
from lfl.kernel.data.regexes import Regex as Regex
from lfl.languages.misspellings import spelling_error
from lfl.languages.words import EMPTY_NAMES, Alphabet, Word, per_alphabet, spell

EPSILON = Regex("concat")
NOTHING = Regex("union")
ANY = Regex("any")


def literal(word: Word) -> Regex:
    return sequence(Regex("symbol", (), symbol) for symbol in word)


def sequence(parts: Iterable[Regex]) -> Regex:
    found = tuple(parts)
    return found[0] if len(found) == 1 else Regex("concat", found)


def choice(parts: Iterable[Regex]) -> Regex:
    found = tuple(parts)
    return found[0] if len(found) == 1 else Regex("union", found)


def repeat(part: Regex, low: int = 0, high: int | None = None) -> Regex:
    return Regex("repeat", (part,), "", low, high)


_CHARACTER = re.compile(r"\S(?:[\u035c\u0361]\S|[\u0300-\u036f])*")  # A tie bar joins two letters.


def parse_regex(text: str, alphabet: Alphabet, textbook: bool = False) -> Regex:
    """Read an expression, given without its slashes. With `textbook`, `+` is union. Raises `SpellingError`."""
    try:
        return regexes.parse_regex(text, alphabet, textbook)
    except Misspelling as mistake:
        raise spelling_error(mistake, text) from None


def symbols_in(text: str) -> Alphabet:
    """For an expression with no alphabet: each character that is no operator, with its diacritics, sorted."""
    symbols = set()
    for token in TOKEN.findall(text):
        if token not in SPECIAL and token not in EMPTY_NAMES and token[0] != "{":
            symbols.update(_CHARACTER.findall(ESCAPE.sub(r"\1", token[1:-1] if token[0] in '"“' else token)))
    return tuple(sorted(symbols - EMPTY_NAMES))


@per_alphabet
def _gap(alphabet: Alphabet) -> str:
    """Letters that could run together into `eps`, or into another symbol, are kept apart."""
    tight = spell(alphabet, alphabet) == "".join(alphabet) and all(len(symbol) == 1 for symbol in alphabet)
    return "" if tight and not {"e", "p", "s"} <= set(alphabet) else " "


def regex_source(regex: Regex, alphabet: Alphabet) -> str:
    """Text, without slashes, that `parse_regex` reads as the same tree."""
    gap = _gap(alphabet)

    def source(node: Regex, binding: int) -> str:
        if node.kind == "symbol":
            return _symbol_source(node.symbol, alphabet)
        if node.kind == "any":
            return "."
        if node.kind == "repeat":
            text = source(node.parts[0], 3) + _repeat_source(node.low, node.high)
            return f"({text})" if binding == 3 else text
        if not node.parts:
            return "∅" if node.kind == "union" else "eps" if binding < 1 else "(eps)"
        own = 0 if node.kind == "union" else 1
        texts = []
        for part in node.parts:
            texts.append("eps" if part == EPSILON and not own else source(part, own + 1))
        text = (gap if own else "|").join(texts)
        return f"({text})" if binding > own else text

    return source(regex, 0)


def _symbol_source(symbol: str, alphabet: Alphabet) -> str:
    escaped = "".join("\\" + letter if letter in SPECIAL else letter for letter in symbol)
    return f'"{escaped}"' if symbol in EMPTY_NAMES or spell((symbol,), alphabet) != symbol else escaped


@lru_cache(maxsize=64)
def _repeat_source(low: int, high: int | None) -> str:
    for sign, bounds in REPEATS.items():
        if bounds == (low, high):
            return sign
    return f"{{{low}}}" if low == high else f"{{{low},{'' if high is None else high}}}"
