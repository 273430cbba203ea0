"""Strings as tuples of symbols, and how they are typed and printed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count, product

Word = tuple[str, ...]
Alphabet = tuple[str, ...]

EMPTY_NAMES = frozenset({"eps", "ε", "λ"})
MAX_ACCENTS = 100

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


class _Speller:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.symbols = frozenset(alphabet)
        self.lengths = sorted({len(symbol) for symbol in alphabet if symbol})
        spaced = [
            re.escape(f"[{symbol}]") for symbol in alphabet if len(symbol.split()) != 1 or symbol != symbol.strip()
        ]
        self.runs = re.compile("|".join([*spaced, r"\S+"]))
        self.spellings: dict[str, str] = {}

    def split_run(self, run: str, offset: int) -> Word:
        run = normalise(run)
        if self.lengths == [1] and self.symbols.issuperset(run):
            return tuple(run)
        # cuts[end] lists where the last symbol of a split of run[:end] can begin.
        cuts: dict[int, list[int]] = {0: []}
        for begin in range(len(run)):
            if begin in cuts:
                for length in self.lengths:
                    if begin + length <= len(run) and run[begin : begin + length] in self.symbols:
                        cuts.setdefault(begin + length, []).append(begin)
        if len(run) in cuts:
            first, last = _read_back(run, cuts, 0), _read_back(run, cuts, -1)
            if first == last:
                return first
        if run[0] == "[" and run[-1] == "]" and run[1:-1] in self.symbols:
            return (run[1:-1],)
        if len(run) in cuts:
            one, other = (" ".join(map(self.spelling, word)) for word in (first, last))
            advice = f'write "{one}" or "{other}"' if len(run) <= 60 else "put spaces between them"
            raise SpellingError(f'"{run[:60]}" splits into symbols in more than one way: {advice}', offset)
        raise SpellingError(self._not_a_symbol(run, max(cuts)), offset + max(cuts))

    def _not_a_symbol(self, run: str, stuck: int) -> str:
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
        return f'"{run[:80]}" is not made of symbols of the alphabet ({listed}){hint}'

    def spelling(self, symbol: str) -> str:
        """The symbol itself, or `[symbol]` if it could be read as several."""
        if symbol not in self.spellings:
            self.spellings[symbol] = f"[{symbol}]"
            try:
                if symbol not in self.symbols or (symbol.split() == [symbol] and self.split_run(symbol, 0)):
                    self.spellings[symbol] = symbol
            except SpellingError:
                pass
        return self.spellings[symbol]


def _read_back(run: str, cuts: dict[int, list[int]], choice: int) -> Word:
    symbols, end = [], len(run)
    while end:
        begin = cuts[end][choice]
        symbols.append(run[begin:end])
        end = begin
    return tuple(reversed(symbols))


_speller = lru_cache(maxsize=64)(_Speller)


def split_symbols(text: str, alphabet: Alphabet) -> Word:
    """Spaces separate symbols, and a run without spaces must split in exactly one way.

    Under the alphabet `t s ts` the run `ts` is ambiguous; `t s` is two symbols and `[ts]` is one.
    """
    speller = _speller(alphabet)
    word: list[str] = []
    for run in speller.runs.finditer(text):
        word += speller.split_run(run[0], run.start())
    return tuple(word)


def spell(word: Word, alphabet: Alphabet) -> str:
    """Text that `split_symbols` reads as this word, without quotes."""
    speller = _speller(alphabet)
    spellings = [speller.spelling(symbol) for symbol in word]
    joined = "".join(spellings)
    if speller.lengths in ([], [1]) and len(joined) == len(word) and normalise(joined) == joined:
        return joined
    return " ".join(spellings)


def merge_alphabets(*alphabets: Iterable[str]) -> Alphabet:
    """All the symbols, each where it first occurs."""
    return tuple(dict.fromkeys(symbol for alphabet in alphabets for symbol in alphabet))


def shortlex_key(alphabet: Alphabet) -> Callable[[Word], tuple[int, list[tuple[int, str]]]]:
    """A sort key: shorter first, then in alphabet order. Other symbols come last, by name."""
    rank = {symbol: place for place, symbol in enumerate(alphabet)}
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
