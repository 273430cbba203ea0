"""A corpus with one sentence a line, as a text."""

import unicodedata
from typing import NamedTuple

from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, Word, split_symbols


class Corpus(NamedTuple):
    alphabet: Alphabet
    sentences: list[Word]
    lines: list[int]


class CorpusError(ValueError):
    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


def _letters(line: str) -> Word:
    """A letter keeps its diacritics and modifiers, so `tʰ` and `aː` are one symbol each."""
    letters: list[str] = []
    for character in "".join(line.split()):
        if letters and not character.isascii() and _modifies(character, letters[-1]):
            letters[-1] += character
        else:
            letters.append(character)
    return tuple(letters)


def _modifies(character: str, letter: str) -> bool:
    if character in "ˈˌ":  # Stress marks come before their syllable.
        return False
    return unicodedata.category(character) in ("Mn", "Mc", "Lm") or letter[-1] in "\u0361\u035c"


def read_corpus(text: str, alphabet: Alphabet | None = None, by_words: bool | None = None) -> Corpus:
    """Blank lines are skipped, and a line that is just `eps` is the empty string.

    Without an alphabet, the symbols are words if some line has two, and letters otherwise; `by_words` overrides this.
    """
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if by_words is None:
        by_words = any(len(line.split()) > 1 for _, line in lines)
    sentences: list[Word] = []
    for number, line in lines:
        if line.strip() in EMPTY_NAMES and line.strip() not in (alphabet or ()):
            sentences.append(())
        elif alphabet is None:
            sentences.append(tuple(line.split()) if by_words else _letters(line))
        else:
            try:
                sentences.append(split_symbols(line, alphabet))
            except SpellingError as error:
                raise CorpusError(error.message, number, error.offset + 1) from None
    symbols = alphabet if alphabet is not None else tuple(sorted(set().union(*sentences)))
    return Corpus(symbols, sentences, [number for number, _ in lines])
