"""Factors and pieces of strings, and the languages of grammars made of them."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice

from lfl.kernel.checkers.subregular.parts import END as END
from lfl.kernel.checkers.subregular.parts import START as START
from lfl.kernel.checkers.subregular.parts import factors as factors
from lfl.kernel.checkers.subregular.parts import require_no_marks, subsequences
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.dfa import state_budget, too_many_states
from lfl.languages.regular import Deferred, RegularLanguage
from lfl.languages.words import Alphabet, Word, places

MAX_PARTS = 1_000_000
_FEW_SYMBOLS = 8  # An automaton for pieces can have a state for each set of symbols.


def _too_many(parts: str) -> TooLarge:
    return TooLarge(f"there are more than {MAX_PARTS:,} {parts}")


def pieces(word: Word, k: int) -> frozenset[Word]:
    """The subsequences of length exactly k."""
    return subsequences(word, k, k)


def pieces_up_to(word: Word, k: int) -> frozenset[Word]:
    return subsequences(word, 0, k)


def _allows(allowed: frozenset[Word], parts: Callable[[Word, int], frozenset[Word]], k: int, word: Word) -> bool:
    return parts(word, k) <= allowed


def allowing_factors(grammar: Collection[Word], k: int, alphabet: Alphabet) -> RegularLanguage:
    """The strings all of whose k-factors are in the grammar."""
    require_no_marks(places(alphabet))
    allowed = frozenset(grammar)
    deferred = Deferred(partial(_allows, allowed, factors, k), partial(_factor_table, allowed, k, alphabet))
    return RegularLanguage.deferring(alphabet, deferred, costly=len(allowed) > state_budget(len(alphabet)))


def _factor_table(allowed: frozenset[Word], k: int, alphabet: Alphabet) -> RegularLanguage:
    """A state is the last k - 1 symbols read, or all of them at first. Only the arcs that exist are visited."""
    if k == 1 and (START,) not in allowed:
        return RegularLanguage.nothing(alphabet)
    following: dict[Word, set[str]] = {}
    for factor in (each for each in allowed if len(each) <= k):
        for length, symbol in enumerate(factor):
            following.setdefault(factor[:length], set()).add(symbol)
    symbols, budget = places(alphabet), state_budget(len(alphabet))
    states: list[Word] = [(START,)[: k - 1]]
    numbers, moves = {states[0]: 0}, []
    for source, recent in enumerate(states):
        check_deadline()
        if len(states) > budget:
            raise too_many_states(budget)
        for symbol in following.get(recent, ()):
            if symbol in symbols:
                window = (*recent, symbol)[len(recent) == k - 1 :]
                if window not in numbers:
                    numbers[window] = len(states)
                    states.append(window)
                moves.append((source, symbol, numbers[window]))
    finals = [state for state, recent in enumerate(states) if (*recent, END) in allowed]
    return RegularLanguage.from_moves(alphabet, len(states), [0], finals, moves)


def avoiding_pieces(forbidden: RegularLanguage, alphabet: Alphabet) -> RegularLanguage:
    """The strings with no subsequence in `forbidden`."""
    forbidden = forbidden.over(alphabet)
    rows, finals = forbidden.dfa.rows, forbidden.dfa.finals
    letter_of, dead = forbidden.letter_of, {forbidden.dead}

    def unless_forbidden(states: frozenset[int]) -> frozenset[int] | None:
        return None if any(finals[state] for state in states) else states

    def step(states: frozenset[int] | None, symbol: str) -> frozenset[int] | None:
        if states is None:
            return None
        return unless_forbidden(states | ({rows[state][letter_of[symbol]] for state in states} - dead))

    return RegularLanguage.from_function(unless_forbidden(frozenset([0])), step, lambda at: at is not None, alphabet)


def _lengths(shortest: int, longest: int, alphabet: Alphabet) -> RegularLanguage:
    return RegularLanguage.from_function(
        0, lambda length, _: min(length + 1, longest + 1), lambda length: shortest <= length <= longest, alphabet
    )


def allowing_pieces(grammar: Iterable[Word], k: int, alphabet: Alphabet) -> RegularLanguage:
    """The strings all of whose subsequences of length exactly k are in the grammar."""
    return _allowing_pieces(frozenset(grammar), k, k, alphabet)


def allowing_pieces_up_to(grammar: Iterable[Word], k: int, alphabet: Alphabet) -> RegularLanguage:
    return _allowing_pieces(frozenset(grammar), 0, k, alphabet)


def _allowing_pieces(allowed: frozenset[Word], shortest: int, longest: int, alphabet: Alphabet) -> RegularLanguage:
    accepts = partial(_allows, allowed, pieces if shortest == longest else pieces_up_to, longest)
    deferred = Deferred(accepts, partial(_piece_table, allowed, shortest, longest, alphabet))
    return RegularLanguage.deferring(alphabet, deferred, costly=len(alphabet) > _FEW_SYMBOLS)


def _piece_table(allowed: frozenset[Word], shortest: int, longest: int, alphabet: Alphabet) -> RegularLanguage:
    forbidden = _lengths(shortest, longest, alphabet) - RegularLanguage.from_words(allowed, alphabet)
    return avoiding_pieces(forbidden, alphabet)


def words_up_to(grammar: RegularLanguage, k: int) -> frozenset[Word]:
    """The members of length at most k, which are all that a grammar of width k can use."""
    found = frozenset(islice(grammar.words(max_length=k), MAX_PARTS + 1))
    if len(found) > MAX_PARTS:
        raise _too_many("strings in the grammar")
    return found


def factors_of(language: RegularLanguage, k: int) -> frozenset[Word]:
    """The k-factors of the members."""
    require_no_marks(language.used_symbols)
    rows, finals = language.dfa.rows, language.dfa.finals
    live = frozenset(range(len(rows))) - {language.dead}
    found: set[Word] = set()
    pending: list[tuple[Word, frozenset[int]]] = [((), live), ((START,), live & {0})]
    while pending:
        check_deadline()
        window, states = pending.pop()
        if len(found) > MAX_PARTS:
            raise _too_many("factors")
        if states and len(window) == k:
            found.add(window)
        elif states:
            if any(finals[state] for state in states) and (len(window) == k - 1 or window[:1] == (START,)):
                found.add((*window, END))
            for letter, symbol in enumerate(language.symbols):
                pending.append(((*window, symbol), live & {rows[state][letter] for state in states}))
    return frozenset(found)


def pieces_of(language: RegularLanguage, k: int) -> frozenset[Word]:
    """The subsequences of the members that have length exactly k."""
    moves = language.live_moves()
    skips = [(source, None, target) for source, _, target in moves]
    closure = RegularLanguage.from_moves(
        language.symbols, language.dfa.size, [0], language.final_states(), [*moves, *skips]
    )
    found = closure & _lengths(k, k, language.symbols)
    if found.size() > MAX_PARTS:
        raise _too_many("pieces")
    return frozenset(found.words())
