"""`automaton { start 0; final 1; 0 -a,b-> 1 : 1/2 }`. The entry `states` lists states that nothing else mentions."""

import re

from lfl.claims.blocks.entries import QUOTED, Piece, entries, read_word, split_weight
from lfl.languages.automaton import Arc, Automaton, Weight
from lfl.languages.words import EMPTY_NAMES, Alphabet, places

STATE = rf'{QUOTED}|[^\s,:"“”>→−–-]+'
ARC = re.compile(rf'({STATE})\s*[−–-]+((?:{QUOTED}|[^"“])*?)(?:[−–-]{{1,2}}>|[−–-]?→)\s*({STATE})\s*(:.*)?')
LIST = re.compile(r"(start|final|states)(?:\s+|$)")


class _Reader:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.numbers: dict[str, int] = {}
        self.starts: list[int] | None = None
        self.finals: dict[int, Weight] = {}
        self.arcs: list[Arc] = []
        self.weighted = False
        # A large automaton repeats its spellings of states and labels, so each is read once.
        self._states: dict[str, int] = {}
        self._labels: dict[str, list[str | None]] = {}

    def state(self, text: str) -> int:
        if text not in self._states:
            name = text if text.isascii() and text[0] != '"' else Piece(text, 0).name
            self._states[text] = self.numbers.setdefault(name, len(self.numbers))
        return self._states[text]

    def symbol(self, label: Piece) -> str | None:
        if not label.text:
            raise label.error('an arc needs a symbol, or eps for none; write "," in quotes for the symbol')
        if label.text not in EMPTY_NAMES and label.name in places(self.alphabet):
            return label.name
        if read_word(label, self.alphabet):
            raise label.error("an arc reads one symbol: write -a,b-> for a choice, or add a state for a string")
        return None

    def read_arc(self, entry: Piece, match: re.Match[str]) -> None:
        source, label, target, weighted = match.groups()
        if label not in self._labels:
            self._labels[label] = [self.symbol(piece) for piece in entry.cut(*match.span(2)).split(",")]
        weight = split_weight(entry.cut(match.start(4)))[1] if weighted else None
        self.weighted |= weight is not None
        first, last = self.state(source), self.state(target)
        for symbol in self._labels[label]:
            self.arcs.append(Arc(first, symbol, last, 1 if weight is None else weight))

    def read_list(self, keyword: str, rest: Piece) -> None:
        if keyword == "start" and self.starts is None:
            self.starts = []
        for group in rest.split(","):
            names, weight = split_weight(group)
            if weight is not None and (keyword != "final" or not names.text):
                raise group.error("only arcs and final states have weights, as in `final 0 : 0.5`")
            self.weighted |= weight is not None
            for name in names.tokens():
                if not re.fullmatch(STATE, name.text):
                    raise name.error("this is not the name of a state; is a `;` missing before an arc?")
                state = self.state(name.text)
                if keyword == "start" and self.starts is not None:
                    self.starts.append(state)
                elif keyword == "final":
                    given = 1 if weight is None else weight
                    if self.finals.setdefault(state, given) != given:
                        raise name.error(f"state {name.text} is already final with another weight")


def read(text: str, offset: int, alphabet: Alphabet) -> Automaton:
    reader = _Reader(alphabet)
    for entry in entries(text, offset):
        if arc := ARC.fullmatch(entry.text):
            reader.read_arc(entry, arc)
        elif listed := LIST.match(entry.text):
            reader.read_list(listed[1], entry.cut(listed.end()))
        else:
            raise entry.error(
                "expected `start 0`, `final 1 2` or an arc such as `0 -a-> 1`, each ended by `;` or a line"
            )
    if reader.starts is None and reader.numbers:
        raise Piece(text, offset).cut(0).error("the automaton has no start: add an entry such as `start 0`")
    return Automaton(alphabet, reader.numbers, reader.starts or (), reader.finals, reader.arcs, reader.weighted)
