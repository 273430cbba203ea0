"""A multiple context-free grammar against an automaton: intersection, and exponents within a skeleton."""

from collections.abc import Callable, Collection, Hashable
from contextlib import suppress

from lfl.languages.contextfree.approximation import regular_superset
from lfl.languages.contextfree.parikh import parikh_image
from lfl.languages.multiple.chart import Item, Moves, rule_instances, shortest_accepted
from lfl.languages.multiple.enumeration import words_by_length
from lfl.languages.multiple.grammar import MultipleGrammar, Piece, TupleRule
from lfl.languages.regular import RegularLanguage
from lfl.languages.semilinear import Semilinear
from lfl.languages.skeletons import Skeleton, skeletons_of
from lfl.languages.words import Alphabet, Word, shortlex_key
from lfl.logic.limits import TooLarge, check_deadline

_MOST_TUPLES_FOR_THE_FIRST = 20_000
_LONGEST_ORDERED = 300


def _moves(language: RegularLanguage) -> tuple[Moves, set[int]]:
    moves: list[dict[str, int]] = [{} for _ in range(language.dfa.size)]
    for source, symbol, target in language.live_moves():
        moves[source][symbol] = target
    return moves, set(language.final_states())


def shortest_within(grammar: MultipleGrammar, language: RegularLanguage, order: Alphabet) -> Word | None:
    """A shortest string of both, and the first in the order unless there are very many of that length."""
    word = shortest_accepted(grammar, *_moves(language))
    if word is not None and len(word) <= _LONGEST_ORDERED:
        with suppress(TooLarge):
            *_, level = words_by_length(grammar, len(word), _MOST_TUPLES_FOR_THE_FIRST)
            return min(filter(language.__contains__, level), key=shortlex_key(order))
    return word


def intersect(grammar: MultipleGrammar, language: RegularLanguage) -> MultipleGrammar:
    return _run(grammar, *_moves(language), lambda state, symbol: (symbol,), grammar.symbols)


def _run(
    grammar: MultipleGrammar,
    moves: Moves,
    finals: Collection[int],
    write: Callable[[int, str], Word],
    symbols: Alphabet,
) -> MultipleGrammar:
    """A grammar of what a deterministic transducer writes on the strings that it accepts."""
    names: dict[Hashable, str] = {}

    def name(item: Item) -> str:
        return names.setdefault((item.rule.left, item.spans), f"A{len(names)}")

    rules = []
    for item in rule_instances(grammar, moves, finals):
        check_deadline()
        parts = []
        for part, (state, _) in zip(item.rule.parts, item.spans, strict=True):
            written: list[Piece] = []
            for piece in part:
                written += write(state, piece) if isinstance(piece, str) else [piece]
                state = moves[state][piece] if isinstance(piece, str) else item.children[piece[0]].spans[piece[1]][1]
            parts.append(tuple(written))
        rules.append(TupleRule(name(item), tuple(parts), tuple(map(name, item.children))))
        if item.rule.left == grammar.start and item.spans[0][0] == 0 and item.spans[0][1] in finals:
            rules.append(TupleRule("S", (((0, 0),),), (name(item),)))
    return MultipleGrammar(symbols, "S", tuple(dict.fromkeys(rules))).trim()


def word_powers(grammar: MultipleGrammar) -> list[tuple[Skeleton, Semilinear]] | None:
    """The language as skeletons with their exponents, if it evidently lies within finitely many skeletons.

    Within a deterministic skeleton a string is its exponents, and they are the Parikh image of what a transducer
    writes. That image is semilinear, as the grammar has a letter-equivalent context-free one.
    """
    skeletons = skeletons_of(regular_superset(grammar.projection.context_free()))
    return None if skeletons is None else [(skeleton, exponents_within(grammar, skeleton)) for skeleton in skeletons]


def exponents_within(grammar: MultipleGrammar, skeleton: Skeleton) -> Semilinear:
    """The exponents at which a deterministic skeleton spells a string of the grammar."""
    places = [(block, place) for block, (word, _) in enumerate(skeleton) for place in range(len(word))]
    numbers = {place: number for number, place in enumerate([*places, (len(skeleton), 0)])}
    moves: list[dict[str, int]] = [{} for _ in numbers]
    marks: dict[tuple[int, str], Word] = {}
    finals = set()
    for (first, place), state in numbers.items():
        for block in range(first, len(skeleton)):
            word, starred = skeleton[block]
            following = (block, place + 1) if place + 1 < len(word) else (block + (not starred), 0)
            moves[state][word[place]] = numbers[following]
            marks[state, word[place]] = (str(block),) if starred and not place else ()
            if place or not starred:
                break
        else:
            finals.add(state)
    counted = tuple(str(block) for block, (_, starred) in enumerate(skeleton) if starred)
    written = _run(grammar, moves, finals, lambda state, symbol: marks[state, symbol], counted)
    return parikh_image(written.letter_equivalent(), counted)
