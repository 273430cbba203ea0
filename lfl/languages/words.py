"""Strings as tuples of symbols, and how they are typed and printed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, wraps
from itertools import count, product
from typing import TypeVar

Word = tuple[str, ...]
Alphabet = tuple[str, ...]
Result = TypeVar("Result")

EMPTY_NAMES = frozenset({"eps", "ε", "λ"})
MAX_ACCENTS = 100

_KEPT_ALPHABETS = 64
_LETTERS_IN_A_WORD = 3
_TIE_BARS = "\u0361\u035c"
_STRESS_MARKS = "ˈˌ"
_MANY_SIGNS = rf"[^\w\s\x00-\x7f]{{{MAX_ACCENTS + 1},10000}}"  # accents are among these signs


class SpellingError(ValueError):
    """A mistake in a string or regular expression, at an offset into its text."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


def normalise(text: str) -> str:
    """NFC. It sorts each run of accents in quadratic time, so a very long run raises `SpellingError`."""
    if len(text) > MAX_ACCENTS and not text.isascii():
        for signs in re.finditer(_MANY_SIGNS, text):
            kinds = "".join(unicodedata.category(each)[0] for each in signs[0])
            if (place := kinds.find("M" * (MAX_ACCENTS + 1))) >= 0:
                raise SpellingError(f"a letter may have at most {MAX_ACCENTS} combining accents", signs.start() + place)
    return unicodedata.normalize("NFC", text)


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


def count_letters(symbol: str) -> int:
    """Diacritics, stress marks and IPA's tone bars are not counted."""
    return sum(not _is_diacritic(letter[0]) and letter[0] not in "˥˦˧˨˩˞" for letter in letters(symbol))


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


class _Speller:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.symbols = frozenset(alphabet)
        self.lengths = sorted({len(symbol) for symbol in alphabet if symbol})
        self.bracketed = {symbol: f"[{symbol}]" for symbol in alphabet if symbol.split() != [symbol]}
        self.runs = re.compile("|".join([*map(re.escape, self.bracketed.values()), r"\S+"]))

    @cached_property
    def has_words(self) -> bool:
        return any(count_letters(symbol) >= _LETTERS_IN_A_WORD for symbol in self.alphabet)

    def split_run(self, run: str, offset: int, spaced: bool) -> Word:
        run = normalise(run)
        if run in self.symbols:
            return (run,)
        if self.lengths == [1] and self.symbols.issuperset(run):
            return tuple(run)
        whole = spaced and self.has_words
        cuts = self._cuts(run)
        splits = list(dict.fromkeys(_read_back(run, cuts, choice) for choice in (0, -1))) if len(run) in cuts else []
        if len(splits) == 1 and not whole:
            return splits[0]
        if run[0] == "[" and run[-1] == "]" and run[1:-1] in self.symbols:
            return (run[1:-1],)
        if not splits:
            stuck = max(cuts)
            at_start = whole and run[stuck].isprintable()
            raise SpellingError(self._not_a_symbol(run, stuck, whole), offset + (0 if at_start else stuck))
        written = " or ".join(f'"{" ".join(word)}"' for word in splits)
        advice = f"write {written}" if len(run) <= 60 else "put spaces between them"
        if whole:
            raise SpellingError(f'"{run[:60]}" is not a word of the alphabet; for several words, {advice}', offset)
        raise SpellingError(f'"{run[:60]}" splits into symbols in more than one way: {advice}', offset)

    def _cuts(self, run: str) -> dict[int, list[int]]:
        """`cuts[end]` lists where the last symbol of a split of `run[:end]` can begin."""
        cuts: dict[int, list[int]] = {0: []}
        for begin in range(len(run)):
            if begin in cuts:
                for length in self.lengths:
                    if begin + length <= len(run) and run[begin : begin + length] in self.symbols:
                        cuts.setdefault(begin + length, []).append(begin)
        return cuts

    def _not_a_symbol(self, run: str, stuck: int, whole: bool) -> str:
        if not self.alphabet:
            return "no alphabet is in force: add a line such as `alphabet a b`"
        listed = " ".join(self.alphabet[:20]) + (" ..." if len(self.alphabet) > 20 else "")
        if run in EMPTY_NAMES:
            return f'"{run}" is not in the alphabet ({listed}); the empty string is "" or eps without quotes'
        if not run[stuck].isprintable():
            return f"there is an invisible character here, U+{ord(run[stuck]):04X}; delete it"
        if len(self.alphabet) == 1 and set(run) <= set(listed):
            return f'the alphabet has the one symbol "{listed}"; for several, put spaces between them'
        if self.lengths == [1]:
            return f'"{run[stuck]}" is not in the alphabet ({listed})'
        from difflib import get_close_matches

        hint = "".join(f'; did you mean "{close}"?' for close in get_close_matches(run[:80], self.alphabet, 1))
        return f'"{run[:80]}" is not {"in" if whole else "made of symbols of"} the alphabet ({listed}){hint}'


def _read_back(run: str, cuts: dict[int, list[int]], choice: int) -> Word:
    symbols, end = [], len(run)
    while end:
        begin = cuts[end][choice]
        symbols.append(run[begin:end])
        end = begin
    return tuple(reversed(symbols))


_speller = per_alphabet(_Speller)


def has_words(alphabet: Alphabet) -> bool:
    """Whether some symbol has three letters or more, diacritics aside."""
    return _speller(alphabet).has_words


def split_symbols(text: str, alphabet: Alphabet, spaced: bool = False) -> Word:
    """Spaces separate runs. A run that is a symbol is that symbol, and any other must split in exactly one way.

    If the alphabet has words, spaced text is never split further: in "we came along", `along` is not `a long`.
    `spaced` says that the text is a part of such text.
    """
    speller = _speller(alphabet)
    if not speller.bracketed and speller.symbols.issuperset(whole_runs := text.split()):
        return tuple(whole_runs)
    runs = list(speller.runs.finditer(text))
    word: list[str] = []
    for run in runs:
        word += speller.split_run(run[0], run.start(), spaced or len(runs) > 1)
    return tuple(word)


def spell(word: Word, alphabet: Alphabet) -> str:
    """Text that `split_symbols` reads as this word, without quotes. A symbol that holds a space is put in brackets."""
    speller = _speller(alphabet)
    spellings = [speller.bracketed.get(symbol, symbol) for symbol in word] if speller.bracketed else word
    if speller.lengths in ([], [1]):
        joined = "".join(spellings)
        if len(joined) == len(word) and normalise(joined) == joined:
            return joined
    return " ".join(spellings)


def merge_alphabets(*alphabets: Iterable[str]) -> Alphabet:
    """All the symbols, each where it first occurs."""
    return tuple(dict.fromkeys(symbol for alphabet in alphabets for symbol in alphabet))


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


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after any that came before."""
    taken: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in taken:
            taken[name] += 1
            candidate = f"{name}_{taken[name]}"
        taken[candidate] = 1
    return tuple(taken)
