"""Minimalist grammars (Stabler 1997), translated to multiple context-free ones as in Michaelis (2001).

`=x` selects a phrase of category `x`: on the right of a lexical item, and otherwise on the left. `+f` moves the
phrase that has `-f` to the left. The shortest move constraint allows one waiting phrase for each `-f`, so there
are finitely many kinds of expression, and each is a category of the translation.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lfl.kernel.checkers.grammars.multiple import MultipleGrammar, Piece, TupleRule
from lfl.kernel.hol.values import Word
from lfl.kernel.limits import TooLarge, check_deadline

MAX_RULES = 200_000

Features = tuple[str, ...]
_Chain = tuple[Features, tuple[Piece, ...]]


class LexicalItem(NamedTuple):
    word: Word
    features: Features


class _Kind(NamedTuple):
    """The features left on the head of an expression and on each phrase that waits to move."""

    lexical: bool
    head: Features
    movers: tuple[Features, ...] = ()

    @property
    def name(self) -> str:
        return f"<{':: ' * self.lexical}{', '.join(map(' '.join, (self.head, *self.movers)))}>"

    def chains(self, child: int) -> list[_Chain]:
        return [(features, ((child, part),)) for part, features in enumerate(self.movers, 1)]


@dataclass(frozen=True)
class MinimalistGrammar:
    symbols: tuple[str, ...]
    start: str
    items: tuple[LexicalItem, ...]

    @cached_property
    def multiple(self) -> MultipleGrammar:
        return replace(_Translation(self).grammar(), origin=self)


class _Translation:
    def __init__(self, source: MinimalistGrammar) -> None:
        self.source = source
        self.rules: list[TupleRule] = []
        self.kinds: list[_Kind] = []
        self.seen: set[_Kind] = set()

    def grammar(self) -> MultipleGrammar:
        """The multiple context-free grammar of the same language: the kinds of expression, closed under merge
        and move.
        """
        for word, features in self.source.items:
            self._add((features, word), [], ())
        selectors: dict[str, list[_Kind]] = defaultdict(list)
        selected: dict[str, list[_Kind]] = defaultdict(list)
        for kind in self.kinds:
            feature = kind.head[0]
            if feature.startswith("="):
                selectors[feature[1:]].append(kind)
                for other in selected[feature[1:]]:
                    self._merge(kind, other)
            elif feature.startswith("+"):
                self._move(kind)
            elif not feature.startswith("-"):
                selected[feature].append(kind)
                for other in selectors[feature]:
                    self._merge(other, kind)
            if kind.head == (self.source.start,) and not kind.movers:
                self.rules.append(TupleRule(self.source.start, (((0, 0),),), (kind.name,)))
        return MultipleGrammar(self.source.symbols, self.source.start, tuple(self.rules)).trim()

    def _merge(self, selector: _Kind, phrase: _Kind) -> None:
        movers = selector.chains(0) + phrase.chains(1)
        head: tuple[Piece, ...] = ((0, 0), (1, 0)) if selector.lexical else ((1, 0), (0, 0))
        if phrase.head[1:]:
            head = ((0, 0),)
            movers.append((phrase.head[1:], ((1, 0),)))
        self._add((selector.head[1:], head), movers, (selector, phrase))

    def _move(self, kind: _Kind) -> None:
        movers = kind.chains(0)
        for features, pieces in kind.chains(0):
            if features[0] == "-" + kind.head[0][1:]:
                movers.remove((features, pieces))
                if features[1:]:
                    self._add((kind.head[1:], ((0, 0),)), [*movers, (features[1:], pieces)], (kind,))
                else:
                    self._add((kind.head[1:], (*pieces, (0, 0))), movers, (kind,))

    def _add(self, head: _Chain, movers: list[_Chain], children: tuple[_Kind, ...]) -> None:
        """Add the rule for an expression, unless two movers begin with one feature (the shortest move constraint)."""
        check_deadline()
        if not head[0] or len({features[0] for features, _ in movers}) < len(movers):
            return
        movers = sorted(movers, key=lambda chain: chain[0])
        kind = _Kind(not children, head[0], tuple(features for features, _ in movers))
        parts = tuple(pieces for _, pieces in (head, *movers))
        self.rules.append(TupleRule(kind.name, parts, tuple(child.name for child in children)))
        if len(self.rules) > MAX_RULES:
            raise TooLarge(f"the minimalist grammar translates to more than {MAX_RULES:,} rules")
        if kind not in self.seen:
            self.seen.add(kind)
            self.kinds.append(kind)
