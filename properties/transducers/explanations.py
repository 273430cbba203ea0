"""Why a transducer is not deterministic, not a function, or not the same as another."""

from collections.abc import Iterator

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.kernel.data.transducer import Transducer
from lfl.languages.transducer import outputs_on, some_outputs
from lfl.languages.words import Word

_FLAWS = {
    "starts": "state {state} is a second start",
    "length": "an arc from state {state} does not read exactly one symbol",
    "fork": "two arcs from state {state} read the same symbol",
    "endings": "state {state} has two outputs on stopping",
}


def flawed(ev: Evaluator, kind: str, state: str) -> Iterator[Note]:
    yield note("transducer", _FLAWS[kind], state=state)


def ambiguous(ev: Evaluator, transducer: Transducer, word: Word) -> Iterator[Note]:
    one, other = some_outputs(transducer, word, ev.alphabet)
    yield note("transducer", "on {word} it writes both {one} and {other}", word=word, one=one, other=other)


def differing(ev: Evaluator, first: Transducer, second: Transducer, word: Word) -> Iterator[Note]:
    one, other = outputs_on(first, word), outputs_on(second, word)
    output = one.shortest_difference(other, ev.alphabet)
    writer, rest = ("first", "second") if output in one else ("second", "first")
    template = f"on {{word}} the {writer} writes {{output}}, and the {rest} does not"
    yield note("transducer", template, word=word, output=output)
