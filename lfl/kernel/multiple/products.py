"""A multiple context-free grammar against an automaton: common strings, intersection, and exponents in a skeleton."""

from collections.abc import Callable, Collection, Hashable
from typing import Any

from lfl.kernel.checkers.certificates import certificate
from lfl.kernel.checkers.grammars.multiple import Chart, Instance, Moves, MultipleGrammar, Piece, Span, Step, TupleRule
from lfl.kernel.checkers.grammars.transduction import MOST_RULES
from lfl.kernel.checkers.grammars.tuples import derived_string, rule_instances
from lfl.kernel.evaluator import Evaluator
from lfl.languages.contextfree.approximation import regular_superset
from lfl.languages.contextfree.parikh import parikh_image
from lfl.languages.regular import RegularLanguage
from lfl.languages.semilinear import Semilinear
from lfl.languages.skeletons import Skeleton, skeletons_of
from lfl.languages.words import Alphabet, Word
from lfl.logic.limits import TooLarge, Unsettled

_Charts = tuple[Chart, Chart | None]  # of the grammar, and of its context-free projection


def _from_parser(
    ev: Evaluator, kind: str, shape: object, grammar: MultipleGrammar, moves: Moves, finals: Collection[int]
) -> Any:
    """The parser gets its own copy of the automaton, so that it cannot change the question."""
    return certificate(ev.find, kind, shape, grammar, [dict(row) for row in moves], set(finals))


def moves_of(language: RegularLanguage) -> tuple[Moves, set[int]]:
    moves: list[dict[str, int]] = [{} for _ in range(language.dfa.size)]
    for source, symbol, target in language.live_moves():
        moves[source][symbol] = target
    return moves, set(language.final_states())


def common_string(ev: Evaluator, grammar: MultipleGrammar, moves: Moves, finals: Collection[int]) -> Word | None:
    """A string that the grammar derives and the automaton accepts, or None if there is none."""
    found = _from_parser(ev, "tuple derivation or charts", list[Step] | _Charts, grammar, moves, finals)
    if isinstance(found, list):
        word, state = derived_string(grammar, found), 0
        for symbol in word:
            state = moves[state].get(symbol, -1) if state >= 0 else state
        if state in finals:
            return word
    elif not any(_is_accepted(grammar, finals, each) for each in rule_instances(grammar, moves, finals, *found)):
        return None
    raise Unsettled("the parser's evidence does not bear out its answer")


def _is_accepted(grammar: MultipleGrammar, finals: Collection[int], instance: Instance) -> bool:
    return instance.rule.left == grammar.start and instance.spans[0][0] == 0 and instance.spans[0][1] in finals


def intersect(ev: Evaluator, grammar: MultipleGrammar, language: RegularLanguage) -> MultipleGrammar:
    return _run(ev, grammar, *moves_of(language), lambda state, symbol: (symbol,), grammar.symbols)


def _run(
    ev: Evaluator,
    grammar: MultipleGrammar,
    moves: Moves,
    finals: Collection[int],
    write: Callable[[int, str], Word],
    symbols: Alphabet,
) -> MultipleGrammar:
    """A grammar of what a deterministic transducer writes on the strings that it accepts."""
    names: dict[Hashable, str] = {}

    def name(category: str, spans: tuple[Span, ...]) -> str:
        return names.setdefault((category, spans), f"A{len(names)}")

    rules: list[TupleRule] = []
    charts = _from_parser(ev, "tuple charts", _Charts, grammar, moves, finals)
    for item in rule_instances(grammar, moves, finals, *charts):
        if len(rules) > MOST_RULES:
            raise TooLarge(f"the product of the grammar and the automaton has more than {MOST_RULES:,} rules")
        parts = []
        for part, (state, _) in zip(item.rule.parts, item.spans, strict=True):
            written: list[Piece] = []
            for piece in part:
                written += write(state, piece) if isinstance(piece, str) else [piece]
                state = moves[state][piece] if isinstance(piece, str) else item.children[piece[0]][piece[1]][1]
            parts.append(tuple(written))
        left = name(item.rule.left, item.spans)
        rules.append(TupleRule(left, tuple(parts), tuple(map(name, item.rule.children, item.children))))
        if _is_accepted(grammar, finals, item):
            rules.append(TupleRule("S", (((0, 0),),), (left,)))
    return MultipleGrammar(symbols, "S", tuple(dict.fromkeys(rules))).trim()


def word_powers(ev: Evaluator, grammar: MultipleGrammar) -> list[tuple[Skeleton, Semilinear]] | None:
    """The language as skeletons with their exponents, if it evidently lies within finitely many skeletons.

    Within a deterministic skeleton a string is its exponents, and they are the Parikh image of what a transducer
    writes. That image is semilinear, as the grammar has a letter-equivalent context-free one.
    """
    skeletons = skeletons_of(regular_superset(grammar.projection.context_free()))
    return None if skeletons is None else [(each, exponents_within(ev, grammar, each)) for each in skeletons]


def exponents_within(ev: Evaluator, grammar: MultipleGrammar, skeleton: Skeleton) -> Semilinear:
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
    written = _run(ev, grammar, moves, finals, lambda state, symbol: marks[state, symbol], counted)
    return parikh_image(written.letter_equivalent(), counted)
