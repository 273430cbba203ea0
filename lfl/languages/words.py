"""Strings as tuples of symbols, and how they are typed and printed."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from itertools import count, product
from typing import TypeVar

import lfl.claims.spelling as spelling
from lfl.claims.spelling import EMPTY_NAMES as EMPTY_NAMES
from lfl.claims.spelling import Misspelling
from lfl.claims.spelling import count_letters as count_letters
from lfl.kernel.hol.values import merge_alphabets as merge_alphabets
from lfl.languages.misspellings import SpellingError as SpellingError
from lfl.languages.misspellings import spelling_error

Word = tuple[str, ...]
Alphabet = tuple[str, ...]
Result = TypeVar("Result")

_KEPT_ALPHABETS = 64
_TIE_BARS = "\u0361\u035c"
_STRESS_MARKS = "ˈˌ"


def normalise(text: str) -> str:
    """NFC. A very long run of accents raises `SpellingError`."""
    try:
        return spelling.normalise(text)
    except Misspelling as mistake:
        raise spelling_error(mistake) from None


def letters(text: str) -> Word:
    """A letter keeps its diacritics and modifiers, so `tʰ` and `aː` are one letter each. Spaces are dropped."""
    text = "".join(text.split())
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for character in text:
        # Stress marks come before their syllable, so they do not belong to the last letter.
        if found and character not in _STRESS_MARKS and (_is_diacritic(character) or found[-1][-1] in _TIE_BARS):
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)


def _is_diacritic(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Lm")


def per_alphabet(compute: Callable[[Alphabet], Result]) -> Callable[[Alphabet], Result]:
    """A cache that knows an alphabet by its identity, as hashing a tuple of words takes time for each word."""
    by_value = lru_cache(maxsize=_KEPT_ALPHABETS)(compute)
    by_identity: dict[int, tuple[Alphabet, Result]] = {}  # An entry keeps its alphabet alive, and so its id unique.

    @wraps(compute)
    def cached(alphabet: Alphabet) -> Result:
        entry = by_identity.get(id(alphabet))
        if entry is None:
            if len(by_identity) >= _KEPT_ALPHABETS:
                by_identity.clear()
            entry = by_identity[id(alphabet)] = alphabet, by_value(alphabet)
        return entry[1]

    return cached


@per_alphabet
def places(alphabet: Alphabet) -> dict[str, int]:
    """The place of each symbol. The result is shared, so never change it."""
    return {symbol: place for place, symbol in enumerate(alphabet)}


_speller = per_alphabet(spelling.speller)


def has_words(alphabet: Alphabet) -> bool:
    """Whether some symbol has three letters or more, diacritics aside."""
    return _speller(alphabet).has_words


def split_symbols(text: str, alphabet: Alphabet, spaced: bool = False) -> Word:
    """As `Speller.split`, with a mistake as a `SpellingError`."""
    try:
        return _speller(alphabet).split(text, spaced)
    except Misspelling as mistake:
        raise spelling_error(mistake) from None


def spell(word: Word, alphabet: Alphabet) -> str:
    """Text that `split_symbols` reads as this word, without quotes. A symbol that holds a space is put in brackets."""
    speller = _speller(alphabet)
    spellings = [speller.bracketed.get(symbol, symbol) for symbol in word] if speller.bracketed else word
    if speller.lengths in ([], [1]):
        joined = "".join(spellings)
        if len(joined) == len(word) and normalise(joined) == joined:
            return joined
    return " ".join(spellings)


def shortlex_key(alphabet: Alphabet) -> Callable[[Word], tuple[int, list[tuple[int, str]]]]:
    """A sort key: shorter first, then in alphabet order. Other symbols come last, by name."""
    rank = places(alphabet)
    return lambda word: (len(word), [(rank.get(symbol, len(rank)), symbol) for symbol in word])


def all_words(alphabet: Alphabet, max_length: int | None = None) -> Iterator[Word]:
    """Every string in shortlex order, without end unless a length is given."""
    for length in count() if max_length is None else range(max_length + 1):
        if length and not alphabet:
            return
        yield from product(alphabet, repeat=length)
