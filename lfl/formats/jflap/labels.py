"""What the text on a JFLAP edge means. People type choices and ranges there, which JFLAP itself takes as strings."""

import re
import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from lfl.formats.acceptors import EMPTY
from lfl.formats.loaded import FormatError, quoted
from lfl.languages.words import Word, has_words, normalise

_RANGE = re.compile(r"(\w)\s*(?:-|–|\.{2,3}|…)\s*(\w)")
_BRACKETED = re.compile(r"\[((?:\S-\S)+)\]")
_NOTATION = re.compile(r"[][(){}|*+?^\\/;:∪]")
_LONGEST_RANGE = 1000


def text_of(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any, as the layouts name things differently."""
    for path in paths:
        if text := (element.findtext(path) or "").strip():
            return normalise(text)  # XML may spell an accent as a reference
    return ""


def declared(structure: Element, alphabet: str) -> list[str]:
    """The symbols of an alphabet, which only version 8 lists."""
    symbols = structure.iterfind(f"structure[@type='{alphabet}']/symbol")
    return [text for symbol in symbols if (text := text_of(symbol, "."))]


class Labels:
    """Reads the labels of one file, and keeps a remark for each kind of liberty taken."""

    def __init__(self, declared: Iterable[str] = ()) -> None:
        self.declared = frozenset(declared)
        self._long = sorted((symbol for symbol in self.declared if len(symbol) > 1), key=len, reverse=True)
        self._has_words = has_words(tuple(self._long))
        self._remarks: dict[str, str] = {}

    @property
    def remarks(self) -> tuple[str, ...]:
        return tuple(self._remarks.values())

    def remark(self, kind: str, sentence: str) -> None:
        self._remarks.setdefault(kind, sentence)

    def split(self, text: str) -> Word:
        """Symbols are single letters with their accents, or the longer ones that the file declares."""
        symbols: list[str] = []
        runs = text.split()
        for run in runs:
            position, first = 0, len(symbols)
            while position < len(run):
                symbol = next((each for each in self._long if run.startswith(each, position)), run[position])
                if position and unicodedata.combining(symbol[0]):
                    symbols[-1] += symbol
                else:
                    symbols.append(symbol)
                position += len(symbol)
            is_split = len(symbols) > first + 1 and self.declared.issuperset(symbols[first:])
            if is_split and len(runs) > 1 and self._has_words:
                raise FormatError(f"{quoted(run)}, in {quoted(text)}, is not a word of the alphabet")
        return tuple(symbols)

    def string(self, text: str) -> Word:
        """A side of a rule or a part of the stack, where a typed λ is the empty string.

        So is `eps`, if the symbols are known and cannot spell it.
        """
        spells_symbols = len(text) > 1 and (not self.declared or self.declared.issuperset(self.split(text)))
        if text in EMPTY and not spells_symbols:
            self.remark("empty", f"{quoted(text)} is read as the empty string")
            return ()
        return self.split(text)

    def choices(self, label: str, edge: str) -> list[Word]:
        """The strings that an edge reads."""
        if len(label) <= 1 and label not in EMPTY:
            return [tuple(label)]
        parts = [label] if _BRACKETED.fullmatch(label) else [part.strip() for part in label.split(",")]
        words = []
        for part in parts:
            if part in ("...", "..", "…") or (found := self._part(part, edge)) is None:
                raise FormatError(
                    f"{edge} reads {quoted(label)}, which is not a symbol, a string, a choice such as a,b "
                    "or a range such as [0-9]"
                )
            words += found
        if len(parts) > 1:
            self.remark("choice", f"the comma in {quoted(label)}, on {edge}, is read as a choice")
        return words

    def _part(self, part: str, edge: str) -> list[Word] | None:
        if part in EMPTY:
            self.remark("empty", f"{quoted(part)} is read as the empty string")
            return [()]
        word = self.split(part)
        if len(word) == 1:
            return [word]
        if bracketed := _BRACKETED.fullmatch(part):
            return _ranges(re.findall(r"(\S)-(\S)", bracketed[1]))
        if ends := _RANGE.fullmatch(part):
            self.remark("range", f"{quoted(part)}, on {edge}, is read as a range")
            return _ranges([(ends[1], ends[2])])
        if not word or not self._is_string(part):
            return None
        self.remark("string", f"{quoted(part)}, on {edge}, is read as a string of {len(word)} symbols")
        return [word]

    def _is_string(self, part: str) -> bool:
        runs = part.split()
        if len(runs) > 1:
            return bool(self._long) and self.declared.issuperset(runs)
        mixed = any(map(str.isalnum, part)) or part.startswith("[")
        return not (mixed and (_NOTATION.search(part) or ".." in part or _RANGE.search(part)))


def _ranges(ends: list[tuple[str, str]]) -> list[Word] | None:
    """None unless each runs upwards through characters of one kind: `a-Z` and `9-0` are mistakes."""
    for low, high in ends:
        if not 0 <= ord(high) - ord(low) < _LONGEST_RANGE or unicodedata.category(low) != unicodedata.category(high):
            return None
    return [(chr(code),) for low, high in ends for code in range(ord(low), ord(high) + 1)]
