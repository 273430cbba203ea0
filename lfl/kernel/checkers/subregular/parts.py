"""Factors and pieces, and the languages that allow given ones."""

from collections.abc import Collection, Iterable

from lfl.kernel.checkers.regular.languages import Minimal, Moves, Regular, State
from lfl.kernel.checkers.subregular.graphs import closure
from lfl.kernel.hol.values import Word
from lfl.logic.limits import Unsettled

START, END = ">", "<"
MAX_PARTS = 3_000_000


def require_no_marks(symbols: Collection[str]) -> None:
    if START in symbols or END in symbols:
        raise Unsettled(f'factors mark the ends of a string with "{START}" and "{END}", so neither can be a symbol')


def factors(word: Word, k: int) -> frozenset[Word]:
    """The runs of k symbols in the string with its end marks. A shorter marked string is its own factor."""
    require_no_marks(word)
    marked = (START, *word, END)
    return frozenset([marked[place : place + k] for place in range(max(1, len(marked) - k + 1))])


def subsequences(word: Word, shortest: int, longest: int) -> frozenset[Word]:
    """Each is taken at its first occurrence, and comes with the number of symbols after that."""
    following: list[dict[str, int]] = [{}]
    for symbol in reversed(word):
        following.append({**following[-1], symbol: len(following) - 1})

    def longer(node: tuple[Word, int]) -> list[tuple[Word, int]]:
        piece, steps = node[0], following[node[1] * (len(node[0]) < longest)]
        return [((*piece, symbol), left) for symbol, left in steps.items() if len(piece) + 1 + left >= shortest]

    return frozenset(piece for piece, _ in closure([(Word(), len(word))], longer, MAX_PARTS) if len(piece) >= shortest)


Node = tuple[Word, frozenset[int]]  # a part of a member, and the live states at which it can end


def _longer(dfa: Minimal, word: Word, states: Iterable[int]) -> list[Node]:
    steps = zip(dfa.symbols, map(frozenset, dfa.table[list(states)].T.tolist()), strict=True)
    return [((*word, symbol), targets - {dfa.dead}) for symbol, targets in steps if targets - {dfa.dead}]


def factors_of(dfa: Minimal, k: int) -> frozenset[Word]:
    """The k-factors of the members."""
    require_no_marks({symbol for _, symbol, _ in dfa.arcs()})
    live, found = frozenset(range(dfa.size)) - {dfa.dead}, set()
    starts: list[Node] = [((), live), ((START,), frozenset([0]))] if live else []
    for window, states in closure(starts, lambda node: _longer(dfa, *node) if len(node[0]) < k else (), MAX_PARTS):
        if len(window) == k:
            found.add(window)
        elif any(map(dfa.is_final, states)) and (len(window) == k - 1 or window[:1] == (START,)):
            found.add((*window, END))
    return frozenset(found)


def pieces_of(dfa: Minimal, k: int) -> frozenset[Word]:
    """The subsequences of the members that have length exactly k."""

    def longer(node: Node) -> list[Node]:
        later = closure(node[1], lambda state: dfa.moves(state).values())
        return _longer(dfa, node[0], later) if len(node[0]) < k else []

    starts: list[Node] = [] if dfa.dead == 0 else [((), frozenset([0]))]
    return frozenset(piece for piece, _ in closure(starts, longer, MAX_PARTS) if len(piece) == k)


def allowing_factors(symbols: Word, allowed: Regular, k: int) -> Regular:
    """The strings of the symbols whose k-factors are all allowed. A state is the last k - 1 symbols, or fewer."""
    require_no_marks(known := frozenset(symbols))

    def moves(recent: Word) -> Moves:
        is_full, steps = len(recent) == k - 1, allowed.moves(allowed.after(allowed.start, recent))
        usable = (each for each, state in steps.items() if each in known and (not is_full or allowed.is_final(state)))
        return {each: (*recent, each)[is_full:] for each in usable}

    start = (START,)[: k - 1] if k > 1 or (START,) in allowed else None
    return Regular(symbols, start, moves, lambda recent: (*recent, END) in allowed)


def allowing_pieces(symbols: Word, allowed: Regular, k: int) -> Regular:
    """The same for pieces of length k. A state has the length, and the state in `allowed`, of each shorter piece."""

    def moves(pieces: frozenset[tuple[int, State]]) -> Moves:
        steps = ((each, {(length + 1, allowed.moves(state).get(each)) for length, state in pieces}) for each in symbols)
        return {each: kept(pieces | longer) for each, longer in steps}

    def kept(pieces: frozenset[tuple[int, State]]) -> frozenset[tuple[int, State]] | None:
        is_allowed = all(length < k or allowed.is_final(state) for length, state in pieces)
        return frozenset(each for each in pieces if each[0] < k) if is_allowed else None

    return Regular(symbols, kept(frozenset([(0, allowed.start)])), moves, lambda _: True)
