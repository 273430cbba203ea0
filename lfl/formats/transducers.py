"""Steps that the readers and writers of transducers share."""

from collections.abc import Iterable, Mapping, Sequence

from lfl.formats.loaded import Loaded
from lfl.kernel.data.grammar import distinct_names
from lfl.kernel.data.transducer import Move, Transducer
from lfl.languages.words import Word


def transducer(
    names: Mapping[str, str],
    starts: Iterable[str],
    endings: Mapping[str, Word],
    arcs: Sequence[tuple[str, Word, Word, str]],
    remarks: Iterable[str] = (),
) -> Loaded:
    """`names` lists every state, and `endings` gives what each final state writes on stopping."""
    numbers = {state: number for number, state in enumerate(names)}
    words = {word for arc in arcs for word in arc[1:3]}.union(endings.values())
    value = Transducer(
        tuple(sorted(set[str]().union(*words))),
        distinct_names(names.values()),
        tuple(numbers[state] for state in starts),
        tuple((numbers[state], word) for state, word in endings.items()),
        tuple(Move(numbers[p], reads, writes, numbers[q]) for p, reads, writes, q in dict.fromkeys(arcs)),
    )
    notes = (*remarks, *(() if endings else ["no state is final, so no input has an output"]))
    return Loaded(value, value.symbols, notes)


def with_one_start(value: Transducer) -> Transducer:
    """For formats with one start state: a new one, with an empty arc to each of the old."""
    if len(value.starts) == 1:
        return value
    new = value.size
    moves = (*(Move(new, (), (), state) for state in value.starts), *value.moves)
    return Transducer(value.symbols, distinct_names([*value.states, "start"]), (new,), value.finals, moves)
