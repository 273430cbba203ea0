"""A multiple context-free grammar beside a deterministic automaton. An untrusted parser supplies the evidence."""

from collections.abc import Callable, Collection, Hashable
from typing import Any

from lfl.kernel.checkers.grammars.multiple import Chart, Instance, Moves, MultipleGrammar, Piece, Span, Step, TupleRule
from lfl.kernel.checkers.grammars.transduction import MOST_RULES
from lfl.kernel.checkers.grammars.tuples import derived_string, rule_instances
from lfl.kernel.hol.values import Word
from lfl.kernel.limits import TooLarge, Unsettled

Ask = Callable[..., Any]  # gives a certificate of a kind and a shape, about some objects
_Charts = tuple[Chart, Chart | None]  # of the grammar, and of its context-free projection


def _from_parser(
    ask: Ask, kind: str, shape: object, grammar: MultipleGrammar, moves: Moves, finals: Collection[int]
) -> Any:
    return ask(kind, shape, grammar, tuple(tuple(row.items()) for row in moves), frozenset(finals))


def common_string(ask: Ask, grammar: MultipleGrammar, moves: Moves, finals: Collection[int]) -> Word | None:
    """A string that the grammar derives and the automaton accepts, or None if there is none."""
    found = _from_parser(ask, "tuple derivation or charts", list[Step] | _Charts, grammar, moves, finals)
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


def transduced(
    ask: Ask,
    grammar: MultipleGrammar,
    moves: Moves,
    finals: Collection[int],
    write: Callable[[int, str], Word],
    symbols: Word,
) -> MultipleGrammar:
    """A grammar of what a deterministic transducer writes on the strings that it accepts."""
    names: dict[Hashable, str] = {}

    def name(category: str, spans: tuple[Span, ...]) -> str:
        return names.setdefault((category, spans), f"A{len(names)}")

    rules: list[TupleRule] = []
    charts = _from_parser(ask, "tuple charts", _Charts, grammar, moves, finals)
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
