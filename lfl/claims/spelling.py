"""Which string of symbols a text spells."""

import re
import unicodedata
from functools import cached_property, lru_cache
from itertools import chain

Word = tuple[str, ...]
Alphabet = tuple[str, ...]

EMPTY_NAMES = frozenset({"eps", "ε", "λ"})
MAX_ACCENTS = 100

_LETTERS_IN_A_WORD = 3
_MANY_SIGNS = rf"[^\w\s\x00-\x7f]{{{MAX_ACCENTS + 1},10000}}"  # accents are among these signs


class Misspelling(Exception):
    """A mistake at an offset into a string or a regex. `lfl.languages.misspellings` words it."""

    def __init__(self, kind: str, offset: int = 0, **facts: object) -> None:
        self.kind, self.offset, self.facts = kind, offset, facts


def normalise(text: str) -> str:
    """NFC. It sorts each run of accents in quadratic time, so a very long run is refused."""
    if len(text) > MAX_ACCENTS and not text.isascii():
        for signs in re.finditer(_MANY_SIGNS, text):
            kinds = "".join(unicodedata.category(each)[0] for each in signs[0])
            if (place := kinds.find("M" * (MAX_ACCENTS + 1))) >= 0:
                raise Misspelling("too many accents", signs.start() + place)
    return unicodedata.normalize("NFC", text)


def count_letters(symbol: str) -> int:
    """Diacritics, stress marks and IPA's tone bars are not counted, and a tie bar makes two letters one."""
    counted = re.sub("[\u0361\u035c]+.?|[˥˦˧˨˩˞]", "", "".join(symbol.split()))
    return sum(unicodedata.category(each) not in ("Mn", "Mc", "Lm") for each in counted)


class Speller:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.symbols = frozenset(alphabet)
        self.characters = frozenset("".join(alphabet))
        self.lengths = sorted({len(symbol) for symbol in alphabet if symbol})
        self.bracketed = {symbol: f"[{symbol}]" for symbol in alphabet if symbol.split() != [symbol]}
        self.runs = re.compile("|".join([*map(re.escape, self.bracketed.values()), r"\S+"]))

    @cached_property
    def has_words(self) -> bool:
        return any(count_letters(symbol) >= _LETTERS_IN_A_WORD for symbol in self.alphabet)

    def split(self, text: str, spaced: bool = False) -> Word:
        """Spaces separate runs. A run that is a symbol is that symbol, and any other must split in exactly one way.

        If the alphabet has words, spaced text is never split further: in "we came along", `along` is not `a long`.
        `spaced` says that the text is a part of such text.
        """
        if not self.bracketed and self.symbols.issuperset(whole_runs := text.split()):
            return tuple(whole_runs)
        runs = list(self.runs.finditer(text))
        words = [self._split_run(run[0], run.start(), spaced or len(runs) > 1) for run in runs]
        return tuple(chain.from_iterable(words))

    def _split_run(self, run: str, offset: int, spaced: bool) -> Word:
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
        place = offset if splits or whole else offset + max(cuts)
        raise Misspelling("no single split", place, speller=self, run=run, splits=splits, stuck=max(cuts), whole=whole)

    def _cuts(self, run: str) -> dict[int, list[int]]:
        """`cuts[end]` lists where the last symbol of a split of `run[:end]` can begin."""
        cuts: dict[int, list[int]] = {0: []}
        for begin in range(len(run)):
            for length in self.lengths if begin in cuts else ():
                if begin + length <= len(run) and run[begin : begin + length] in self.symbols:
                    cuts.setdefault(begin + length, []).append(begin)
        return cuts


def _read_back(run: str, cuts: dict[int, list[int]], choice: int) -> Word:
    """The split that takes the first cut each time, or the last. If the two agree, there is no other."""
    symbols, end = [], len(run)
    while end:
        symbols.append(run[cuts[end][choice] : end])
        end = cuts[end][choice]
    return tuple(reversed(symbols))


_speller_of = lru_cache(maxsize=64)(Speller)
_latest: list[tuple[Alphabet, Speller]] = [((), Speller(()))]


def speller(alphabet: Alphabet) -> Speller:
    """Hashing an alphabet takes time for each symbol, so the latest one is known without it."""
    known, found = _latest[0]
    if known is not alphabet:
        found = _speller_of(alphabet)
        _latest[0] = alphabet, found
    return found
