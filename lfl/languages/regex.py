"""Regular expressions: the tree, its parser and its printer."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from lfl.languages.words import (
    EMPTY_NAMES,
    Alphabet,
    SpellingError,
    Word,
    normalise,
    per_alphabet,
    places,
    spell,
    split_symbols,
)

MAX_NESTING = 100


class Regex(NamedTuple):
    """`kind` is symbol, any, concat, union or repeat. A repeat has one part, and `high` None for no bound."""

    kind: str
    parts: tuple["Regex", ...] = ()
    symbol: str = ""
    low: int = 0
    high: int | None = None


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


_SPECIAL = '()|∣∪*∗+?.{}∅"“”\\/'
_TOKEN = re.compile(rf'(?:[^\s{re.escape(_SPECIAL)}]|\\.)+|\{{[^{{}}]*\}}|["“](?:[^"”\\]|\\.)*["”]|\S', re.DOTALL)
_BOUNDS = re.compile(r"\{\s*([0-9]{0,100})\s*(?:(,)\s*([0-9]{0,100})\s*)?\}")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_CHARACTER = re.compile(r"\S(?:[\u035c\u0361]\S|[\u0300-\u036f])*")  # A tie bar joins two letters.
_REPEATS = {"*": (0, None), "∗": (0, None), "+": (1, None), "?": (0, 1)}
_new = tuple.__new__  # Half the cost of calling Regex, which matters on a file of many small expressions.


@per_alphabet
def _known_atoms(alphabet: Alphabet) -> dict[bool, dict[str, tuple[Regex, ...]]]:
    """What each token read so far under this alphabet stands for, in expressions with spaces and without."""
    constants = {".": (ANY,), "∅": (NOTHING,), "{}": (NOTHING,), **dict.fromkeys(EMPTY_NAMES, (EPSILON,))}
    return {spaced: dict(constants) for spaced in (False, True)}


def parse_regex(text: str, alphabet: Alphabet, textbook: bool = False) -> Regex:
    """Read an expression, given without its slashes. With `textbook`, `+` is union."""
    spaced = len(text.split(maxsplit=1)) > 1
    atoms = _known_atoms(alphabet)[spaced]
    tokens = _TOKEN.findall(text)
    outer: list[tuple[list[Regex], list[Regex], int]] = []
    options: list[Regex] = []
    items: list[Regex] = []
    place = 0
    try:
        for place, token in enumerate(tokens):
            if token in atoms:
                items += atoms[token]
            elif token == "(":
                outer.append((options, items, place))
                options, items = [], []
            elif token in ("|", "∣", "∪") or (textbook and token == "+"):
                if token == "+" and (not items or tokens[place + 1 : place + 2] in ([], [")"])):
                    raise SpellingError("+ is union here, and needs an expression on each side")
                options.append(items[0] if len(items) == 1 else _new(Regex, ("concat", tuple(items), "", 0, None)))
                items = []
            elif token == ")":
                if not outer:
                    raise SpellingError("this ) closes nothing; write \\) for the symbol")
                group = _close(options, items)
                options, items, _ = outer.pop()
                items.append(group)
            elif token in _REPEATS or token[0] == "{":
                low, high = _REPEATS.get(token) or _bounds(token)
                if not items:
                    raise SpellingError(f"{token} has nothing before it to repeat; write \\{token[0]} for the symbol")
                items[-1] = _new(Regex, ("repeat", (items[-1],), "", low, high))
            else:
                found = _read_atoms(token, alphabet, spaced)
                if len(atoms) < 10_000:
                    atoms[token] = found
                items += found
        if outer:
            place = outer[-1][2]
            raise SpellingError("this ( is never closed")
    except SpellingError as error:
        start = next(islice(_TOKEN.finditer(text), place, None)).start()
        raise SpellingError(error.message, start + error.offset) from None
    regex = _close(options, items)
    if len(tokens) > MAX_NESTING and _too_deep(regex):
        raise SpellingError(f"the expression is nested too deeply (the limit is {MAX_NESTING} brackets)", 0)
    return regex


def symbols_in(text: str) -> Alphabet:
    """For an expression with no alphabet: each character that is no operator, with its diacritics, sorted."""
    symbols = set()
    for token in _TOKEN.findall(text):
        if token not in _SPECIAL and token not in EMPTY_NAMES and token[0] != "{":
            symbols.update(_CHARACTER.findall(_ESCAPE.sub(r"\1", token[1:-1] if token[0] in '"“' else token)))
    return tuple(sorted(symbols - EMPTY_NAMES))


def _close(options: list[Regex], items: list[Regex]) -> Regex:
    last = items[0] if len(items) == 1 else _new(Regex, ("concat", tuple(items), "", 0, None))
    return _new(Regex, ("union", (*options, last), "", 0, None)) if options else last


def _too_deep(regex: Regex) -> bool:
    level = [regex]
    for _ in range(3 * MAX_NESTING + 3):  # A bracket adds at most a union, a concatenation and a repeat.
        level = [part for node in level for part in node.parts]
    return bool(level)


def _bounds(token: str) -> tuple[int, int | None]:
    match = _BOUNDS.fullmatch(token)
    if not match or not (match[1] or match[3]):
        raise SpellingError("a count is written {3}, {2,5} or {2,}; write \\{ for the symbol")
    low = int(match[1] or 0)
    high = low if not match[2] else int(match[3]) if match[3] else None
    if high is not None and high < low:
        raise SpellingError(f"the counts in {token} are the wrong way round")
    return low, high


def _read_atoms(token: str, alphabet: Alphabet, spaced: bool) -> tuple[Regex, ...]:
    if len(token) == 1 and token in _SPECIAL:
        problem = "this quote is never closed" if token in '"“' else f"unexpected {token}"
        raise SpellingError(f"{problem}; write \\{token} for the symbol")
    if token[0] in '"“':
        text = normalise(_ESCAPE.sub(r"\1", token[1:-1]))
        return (literal((text,) if text in places(alphabet) else split_symbols(text, alphabet, spaced)),)
    text = _ESCAPE.sub(r"\1", token)
    try:
        return tuple(Regex("symbol", (), symbol) for symbol in split_symbols(text, alphabet, spaced))
    except SpellingError as error:
        stuck = text[error.offset : error.offset + 1]
        if stuck in EMPTY_NAMES and text == token:
            pieces = re.findall("[ελ]|[^ελ]+", token)
            return tuple(
                atom
                for piece in pieces
                for atom in ((EPSILON,) if piece in "ελ" else _read_atoms(piece, alphabet, spaced))
            )
        hints = {"[": "; a choice is written (a|b)", "^": "; a power is written a{3}, and no anchors are needed"}
        raise SpellingError(error.message + hints.get(stuck, ""), error.offset) from None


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
    escaped = "".join("\\" + letter if letter in _SPECIAL else letter for letter in symbol)
    return f'"{escaped}"' if symbol in EMPTY_NAMES or spell((symbol,), alphabet) != symbol else escaped


@lru_cache(maxsize=64)
def _repeat_source(low: int, high: int | None) -> str:
    for sign, bounds in _REPEATS.items():
        if bounds == (low, high):
            return sign
    return f"{{{low}}}" if low == high else f"{{{low},{'' if high is None else high}}}"
