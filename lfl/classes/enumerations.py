"""Complete lists of the members of the finite built-in classes. Each member comes once, in a fixed order."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations, compress, product

from lfl.classes.families import Family
from lfl.kernel.checkers.subregular.listings import minimal_finals, tables, trim_grammars
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages import factors
from lfl.languages.dfa import Dfa
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word, all_words

MAX_CANDIDATES = 1 << 23
_MAX_PIECES = 40
_SORTED = 5000


def members(family: Family) -> Iterator[RegularLanguage]:
    """The distinct members, lazily. Raises TooLarge at once if there are too many to list."""
    alphabet = family.alphabet
    match family.name, family.sizes:
        case "DFA", (int(states),):
            _most_automata(states, len(alphabet))
            return chain.from_iterable(
                (with_states if _most_automata(size, len(alphabet)) > _SORTED else _plain_first)(size, alphabet)
                for size in _sizes(family, states)
            )
        case "SL", (int(k),):
            return (factors.allowing_factors(grammar, k, alphabet) for grammar in _local_grammars(family, k))
        case "SP", (int(k),):
            return (_avoiding(forbidden, alphabet) for forbidden in _antichains(family, k))
        case "Precedence", ():
            _require_few(family, len(alphabet) ** 2)
            return (_avoiding(pairs, alphabet) for pairs in _subsets(list(product(alphabet, repeat=2))))
        case "TSL", (int(k),):
            return _tier_members(members(Family("SL", (k,), alphabet)), k, alphabet)
        case "Co", (0,):
            return iter([RegularLanguage.everything(alphabet)])
    raise TooLarge(f"{family} has too many members to list")


def count(family: Family) -> int:
    """The number of members, without building them where that can be avoided."""
    match family.name, family.sizes:
        case "DFA", (int(states),):
            _most_automata(states, len(family.alphabet))
            every = (table for size in _sizes(family, states) for table in tables(size, len(family.alphabet)))
            return sum(minimal_finals(table).bit_count() for table in every)
        case "SL", (int(k),):
            return len(_trim_grammars(family, k)[1])
        case "SP", (int(k),):
            return sum(1 for _ in _antichains(family, k))
        case "Precedence", () if len(family.alphabet) <= 100:
            return 1 << len(family.alphabet) ** 2
    return sum(1 for _ in members(family))


@lru_cache(maxsize=16)
def most(family: Family) -> int:
    """A bound on the number of members of a class that can be listed. It is exact where that is quick."""
    if family.name == "TSL":
        return most(replace(family, name="SL")) << len(family.alphabet)
    if family.name == "DFA" and (bound := _most_automata(family.sizes[0] or 0, len(family.alphabet))) > 500_000:
        return bound
    return count(family)


def least_member(family: Family, sample: Iterable[Word]) -> RegularLanguage | None:
    """The least member that holds the sample, for the classes whose grammars are collected from strings."""
    match family.name, family.sizes:
        case "SL", (int(k),):
            seen = {factor for word in sample for factor in factors.factors(word, k)}
            return factors.allowing_factors(seen, k, family.alphabet)
        case "SP", (int(k),):
            seen = {piece for word in sample for piece in factors.pieces_up_to(word, k)}
            return factors.allowing_pieces_up_to(seen, k, family.alphabet)
        case "Precedence", ():
            seen = {piece for word in sample for piece in factors.pieces(word, 2)}
            return factors.allowing_pieces(seen, 2, family.alphabet)
    return None


def _require_few(family: Family, choices: int) -> None:
    if choices >= MAX_CANDIDATES.bit_length():
        raise TooLarge(f"{family} has too many members to list")


def _most_automata(states: int, letters: int) -> int:
    """n^(nk) / (n-1)! bounds the tables with n states and k letters, up to renaming."""
    most = 0
    for size in range(1, states + 1 if letters else 2):
        most += (size ** (size * letters) << size) // math.factorial(size - 1) if letters > 1 else size << size
        if most > 4 * MAX_CANDIDATES:
            raise TooLarge(f"DFA[{states}] has too many members to list")
    return most


def _sizes(family: Family, states: int) -> range:
    return range(1, states + 1 if family.alphabet else 2)


@lru_cache(maxsize=16)
def _plain_first(size: int, alphabet: Alphabet) -> list[RegularLanguage]:
    """The first member that settles a quantifier is shown, so a short layer is sorted by its number of live arcs."""

    def arcs(language: RegularLanguage) -> list[bool]:
        return [target == language.dead for row in language.dfa.rows for target in row]

    return sorted(with_states(size, alphabet), key=lambda each: (-sum(arcs(each)), sum(each.dfa.finals), arcs(each)))


def with_states(size: int, alphabet: Alphabet) -> Iterator[RegularLanguage]:
    """The languages whose minimal complete automaton has exactly this many states."""
    subsets = [list(flags[::-1]) for flags in product([False, True], repeat=size)]
    for table in tables(size, len(alphabet)):
        for finals in compress(subsets, map(int, f"{minimal_finals(table):b}"[::-1])):
            yield RegularLanguage(alphabet, Dfa(table, finals, True), True)


def _subsets(items: list[Word]) -> Iterator[tuple[Word, ...]]:
    return (subset for size in range(len(items) + 1) for subset in combinations(items, size))


@lru_cache(maxsize=4)
def _trim_grammars(family: Family, k: int) -> tuple[list[Word], list[int]]:
    """All k-factors, and as bit sets the grammars in which each factor occurs in some member, smallest first."""
    alphabet = family.alphabet
    _require_few(family, min(k, 99) if alphabet else 0)
    _require_few(family, len(alphabet) ** k)
    parts = sorted(factors.factors_of(RegularLanguage.everything(alphabet), k))
    _require_few(family, len(parts))
    return parts, sorted(trim_grammars(parts), key=int.bit_count)


def _local_grammars(family: Family, k: int) -> Iterator[list[Word]]:
    parts, grammars = _trim_grammars(family, k)
    return ([part for i, part in enumerate(parts) if grammar >> i & 1] for grammar in grammars)


def _antichains(family: Family, k: int) -> Iterator[tuple[Word, ...]]:
    """The sets of strings up to length k in which none is a subsequence of another."""
    if len(family.alphabet) > 1:
        _require_few(family, len(family.alphabet) ** min(k, 99))
    elif k > _MAX_PIECES:
        raise TooLarge(f"{family} has too many members to list")
    words = list(all_words(family.alphabet, k))
    below = {word: factors.pieces_up_to(word, k) for word in words}

    def extend(chosen: tuple[Word, ...], free: list[Word]) -> Iterator[tuple[Word, ...]]:
        check_deadline()
        yield chosen
        for place, word in enumerate(free):
            yield from extend((*chosen, word), [later for later in free[place + 1 :] if word not in below[later]])

    return extend((), words)


def _avoiding(forbidden: Iterable[Word], alphabet: Alphabet) -> RegularLanguage:
    return factors.avoiding_pieces(RegularLanguage.from_words(forbidden, alphabet), alphabet)


def _tier_members(local: Iterator[RegularLanguage], k: int, alphabet: Alphabet) -> Iterator[RegularLanguage]:
    yield from local
    # With two live states, a strictly local language ignores no symbol, so it has just one tier.
    for size in range(len(alphabet)):
        for tier in combinations(alphabet, size):
            erased: dict[str, Word] = {symbol: () for symbol in alphabet if symbol not in tier}
            for language in members(Family("SL", (k,), tier)):
                if language.dfa.size - (language.dead is not None) > 1:
                    yield language.preimage(erased, alphabet)
