"""The plain constructions of regular languages. Each is the meaning of its operation."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import Any

from lfl.kernel.data.graphs import closure
from lfl.kernel.data.regexes import Regex
from lfl.kernel.data.regular.languages import Moves, Regular, State, trie
from lfl.kernel.data.regular.positions import PositionAutomaton, after, check_subsets, position_automaton
from lfl.kernel.data.regular.tables import MAX_STATES, Flags, Hashes, Targets
from lfl.kernel.hol.values import Word

Arc = tuple[int, str | None, int]  # None reads nothing
Certificate = Callable[..., Any]  # `Evaluation.certificate`


@lru_cache(maxsize=64)
def ordered(*alphabets: Word) -> Word:
    return tuple(sorted(set().union(*alphabets)))


def everything(symbols: Word) -> Regular:
    return Regular(ordered(symbols), 0, lambda _: dict.fromkeys(symbols, 0), lambda _: True)


@lru_cache(maxsize=64)
def of_words(words: frozenset[Word]) -> Regular:
    children, ends = trie(words)
    return Regular(tuple(sorted(set().union(*words))), 0, children.__getitem__, ends.__contains__)


def of_choices(
    symbols: Word,
    starts: Iterable[State],
    arcs: Callable[[State], Iterable[tuple[str | None, State]]],
    is_final: Callable[[State], object],
) -> Regular:
    """The subset construction (Rabin and Scott 1959). `arcs` gives those that leave a state; None reads nothing."""

    @cache
    def leaving(state: State) -> Mapping[str | None, list[State]]:
        found = defaultdict(list)
        for symbol, target in arcs(state):
            found[symbol].append(target)
        return found

    def closed(states: Iterable[State]) -> frozenset[State]:
        return frozenset(closure(states, lambda state: leaving(state).get(None, ())))

    def moves(states: frozenset[State]) -> Moves:
        reached = defaultdict[str | None, list[State]](list)
        for state in states:
            for symbol, targets in leaving(state).items():
                reached[symbol] += targets
        return {symbol: closed(targets) for symbol, targets in reached.items() if symbol is not None}

    return Regular(ordered(symbols), closed(starts), moves, lambda states: any(map(is_final, states)))


def of_arcs(symbols: Word, size: int, starts: Iterable[int], finals: Iterable[int], arcs: Iterable[Arc]) -> Regular:
    """The language of any automaton on the states below `size`."""
    leaving: list[list[tuple[str | None, int]]] = [[] for _ in range(size)]
    for source, symbol, target in arcs:
        leaving[source].append((symbol, target))
    used = tuple({symbol for row in leaving for symbol, _ in row if symbol is not None})
    return of_choices(ordered(symbols, used), starts, leaving.__getitem__, frozenset(finals).__contains__)


def combined(rule: Callable[[bool, bool], bool], first: Regular, second: Regular) -> Regular:
    """The strings of which the rule holds, given whether each language has them. It must fail if neither does."""
    first, second = first.reduced, second.reduced
    needs_first, needs_second = not rule(False, True), not rule(True, False)

    def moves(pair: tuple[State, State]) -> Moves:
        left, right = first.moves(pair[0]), second.moves(pair[1])
        symbols: Collection[str] = left if needs_first else right if needs_second else {**left, **right}
        return {each: (left.get(each), right.get(each)) for each in symbols if each in right or not needs_second}

    def is_final(pair: tuple[State, State]) -> bool:
        return rule(first.is_final(pair[0]), second.is_final(pair[1]))

    return Regular(ordered(first.symbols, second.symbols), (first.start, second.start), moves, is_final)


union, inter, minus = (partial(combined, rule) for rule in (bool.__or__, bool.__and__, bool.__gt__))


def over(language: Regular, symbols: Word) -> Regular:
    """The members that use only these symbols, with just those as `symbols`."""
    if language.symbols == ordered(symbols):
        return language
    both = inter(everything(symbols), language)
    return Regular(ordered(symbols), both.start, both.moves, both.is_final)


def concat(first: Regular, second: Regular) -> Regular:
    """Each string of the first followed by each of the second: an empty move joins each final state to the next
    start.
    """
    parts = first.reduced, second.reduced

    def arcs(place: tuple[int, State]) -> Iterable[tuple[str | None, State]]:
        part, state = place
        yield from ((symbol, (part, target)) for symbol, target in parts[part].moves(state).items())
        if part == 0 and parts[0].is_final(state):
            yield None, (1, parts[1].start)

    symbols = ordered(first.symbols, second.symbols)
    return of_choices(symbols, [(0, parts[0].start)], arcs, lambda place: place[0] and parts[1].is_final(place[1]))


def repeated(language: Regular, low: int = 0, high: int | None = None) -> Regular:
    """The concatenations of at least `low` members and at most `high`.

    Only copies that are not empty are counted, as empty ones make up any shortfall. A state is the count of the copies
    begun, which stops at `low` if there is no `high`, and the state in the last of them; or None between two copies.
    """
    body, low = language.reduced, 0 if () in language else low

    def arcs(place: tuple[int, State]) -> Iterable[tuple[str | None, State]]:
        copies, state = place
        if state is not None:
            yield from [(None, (copies, None))] * body.is_final(state)
        elif high is None or copies < high:
            copies, state = min(copies + 1, low) if high is None else copies + 1, body.start
        yield from ((symbol, (copies, target)) for symbol, target in body.moves(state).items() if target is not None)

    return of_choices(body.symbols, [(0, None)], arcs, lambda place: place[0] >= low and place[1] is None)


def reverse(language: Regular) -> Regular:
    dfa = language.minimal
    return of_arcs(dfa.symbols, dfa.size, dfa.finals, [0], ((q, symbol, p) for p, symbol, q in dfa.arcs()))


def prefixes(language: Regular) -> Regular:
    dfa = language.minimal
    return Regular(dfa.symbols, 0, dfa.moves, lambda state: state != dfa.dead)


def tails(language: Regular, word: Word) -> Regular:
    return Regular(language.symbols, language.after(language.start, word), language.moves, language.is_final)


def image(language: Regular, mapping: Mapping[str, Word]) -> Regular:
    """Each symbol gives way to its string, and one that the mapping lacks stays. A state has what is left to write."""
    source = language.reduced

    def arcs(place: tuple[State, Word]) -> Iterable[tuple[str | None, State]]:
        state, left = place
        if left:
            return [(left[0], (state, left[1:]))]
        return [(None, (target, mapping.get(symbol, (symbol,)))) for symbol, target in source.moves(state).items()]

    symbols = ordered(source.symbols, *mapping.values())
    return of_choices(symbols, [(source.start, ())], arcs, lambda place: not place[1] and source.is_final(place[0]))


def preimage(language: Regular, mapping: Mapping[str, Word], symbols: Word) -> Regular:
    """The strings of these symbols whose image is a member."""

    def moves(state: State) -> Moves:
        return {each: language.after(state, mapping.get(each, (each,))) for each in symbols}

    return Regular(ordered(symbols), language.start, moves, language.is_final)


def of_regex(certificate: Certificate, regex: Regex, symbols: Word) -> Regular:
    """`.` reads any of the symbols. A long expression is put together from its halves."""
    if positions := position_automaton(regex):
        return _OfPositions(certificate, positions, symbols)
    parts, middle = regex.parts, len(regex.parts) // 2
    if not middle:
        body = of_regex(certificate, parts[0], symbols)
        return repeated(body, regex.low, regex.high) if regex.kind == "repeat" else body
    halves = (of_regex(certificate, Regex(regex.kind, each), symbols) for each in (parts[:middle], parts[middle:]))
    return union(*halves) if regex.kind == "union" else concat(*halves)


class _OfPositions(Regular):
    """A large table comes from a certificate."""

    has_quick_table = True

    def __init__(self, certificate: Certificate, positions: PositionAutomaton, symbols: Word) -> None:
        reads = dict.fromkeys(symbols if positions.wildcards else (), positions.wildcards)
        for symbol, reading in positions.reading:
            reads[symbol] = reads.get(symbol, 0) | reading
        self._certificate, self._follow, self._reads = certificate, positions.follow, reads

        def moves(state: int) -> Moves:
            return {symbol: after(positions.follow, state & mask) for symbol, mask in reads.items() if state & mask}

        super().__init__(ordered(symbols, tuple(reads)), positions.start, moves, (1).__and__)

    def large_table(self) -> tuple[Targets, Flags]:
        automaton = self.start, self._follow, tuple(self._reads.get(each, 0) for each in self.symbols)
        subsets, table = self._certificate("subsets", tuple[Hashes, Targets], *automaton, MAX_STATES)
        table = table.copy()
        return table, check_subsets(*automaton, subsets, table)
