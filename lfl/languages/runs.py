"""Running a transducer on one string, which is quick if it is deterministic."""

from functools import lru_cache
from itertools import islice

from lfl.languages.transducer import Transducer, outputs_on
from lfl.languages.words import Alphabet, Word


@lru_cache(maxsize=4)
def nondeterminism(transducer: Transducer) -> tuple[str, int] | None:
    """A flaw and the state that has it: "starts", "length", "fork" or "endings"."""
    if len(transducer.starts) > 1:
        return "starts", transducer.starts[1]
    for state, moves in enumerate(transducer.leaving):
        if any(len(move.reads) != 1 for move in moves):
            return "length", state
        if len({move.reads for move in moves}) < len(set(moves)):
            return "fork", state
        if len(set(transducer.endings.get(state, ()))) > 1:
            return "endings", state
    return None


@lru_cache(maxsize=4)
def _steps(transducer: Transducer) -> list[dict[str, tuple[Word, int]]]:
    return [{reads[0]: (writes, target) for _, reads, writes, target in moves} for moves in transducer.leaving]


def only_output(transducer: Transducer, word: Word) -> Word | None:
    """What a deterministic transducer writes, if it accepts."""
    steps, written = _steps(transducer), list[str]()
    try:
        state = transducer.starts[0]
        for symbol in word:
            writes, state = steps[state][symbol]
            written += writes
        return (*written, *transducer.endings[state][0])
    except LookupError:
        return None


def some_outputs(transducer: Transducer, word: Word, order: Alphabet = ()) -> list[Word]:
    """The first two, if there are so many."""
    if not nondeterminism(transducer):
        output = only_output(transducer, word)
        return [] if output is None else [output]
    return list(islice(outputs_on(transducer, word).words(order), 2))
