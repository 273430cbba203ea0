"""`transducer { start 0; final 0; final 1 : b; 0 -a:bb, c-> 1 }`. A label with no `:` writes what it reads."""

import re

from lfl.claims.blocks.automaton import ARC, LIST, STATE
from lfl.claims.blocks.entries import Piece, entries, read_string
from lfl.languages.transducer import Move, Transducer
from lfl.languages.words import Alphabet, Word


def _word(piece: Piece, alphabet: Alphabet) -> Word:
    if not piece.text:
        raise piece.error('this side is blank: write eps for the empty string, or "," or ":" in quotes for a symbol')
    return read_string(piece, alphabet)


def _sides(piece: Piece) -> list[Piece]:
    sides = piece.split(":")
    if len(sides) > 2:
        raise sides[2].error('there is already an output here; write ":" in quotes for the symbol')
    return sides


def read(text: str, offset: int, alphabet: Alphabet) -> Transducer:
    numbers: dict[str, int] = {}
    starts: list[int] | None = None
    finals: list[tuple[int, Word]] = []
    moves: list[Move] = []

    def state(name: Piece) -> int:
        if not re.fullmatch(STATE, name.text):
            raise name.error("this is not the name of a state; is a `;` missing before an arc?")
        return numbers.setdefault(name.name, len(numbers))

    for entry in entries(text, offset):
        if arc := ARC.fullmatch(entry.text):
            if arc[4]:
                raise entry.cut(arc.start(4)).error("a transducer has no weights; an output goes inside: `0 -a:b-> 1`")
            source, target = (state(entry.cut(*arc.span(group))) for group in (1, 3))
            for label in entry.cut(*arc.span(2)).split(","):
                words = [_word(side, alphabet) for side in _sides(label)]
                moves.append(Move(source, words[0], words[-1], target))
        elif listed := LIST.match(entry.text):
            for group in entry.cut(listed.end()).split(","):
                names, *ending = _sides(group)
                if ending and (listed[1] != "final" or not names.text):
                    raise group.error("only arcs and final states have outputs, as in `final 0 : b`")
                states = [state(name) for name in names.tokens()]
                if listed[1] == "start":
                    starts = [*(starts or ()), *states]
                elif listed[1] == "final":
                    finals += [(each, _word(ending[0], alphabet) if ending else ()) for each in states]
        else:
            raise entry.error(
                "expected `start 0`, `final 1` or an arc such as `0 -a:b-> 1`, each ended by `;` or a line"
            )
    if starts is None and numbers:
        raise Piece(text, offset).cut(0).error("the transducer has no start: add an entry such as `start 0`")
    return Transducer(
        alphabet, tuple(numbers), tuple(dict.fromkeys(starts or ())), tuple(dict.fromkeys(finals)), tuple(moves)
    )
