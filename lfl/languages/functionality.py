"""Whether a transducer is deterministic, whether it is a function, and whether two are the same."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile

from lfl.languages import transducer as relations
from lfl.languages.transducer import Move, Transducer
from lfl.languages.words import Alphabet, Word, all_words, merge_alphabets
from lfl.logic.limits import Unsettled, check_deadline

INPUTS_TRIED = 500
LONGEST_TRIED = 20
_TRIED_FIRST = 16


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


def ambiguous_input(transducer: Transducer, order: Alphabet = ()) -> Word | None:
    """An input with two outputs, or None if there is none (Béal, Carton, Prieur and Sakarovitch, 2003)."""
    if not nondeterminism(transducer):
        return None

    def is_ambiguous(word: Word) -> bool:
        return relations.outputs_on(transducer, word).size() > 1

    strings = islice(all_words(merge_alphabets(order, transducer.symbols), LONGEST_TRIED), INPUTS_TRIED)
    # A few short strings most often show a fault, and cost far less than all pairs of states.
    if (word := next(filter(is_ambiguous, islice(strings, _TRIED_FIRST)), None)) is not None:
        return word
    candidates = _suspects(transducer.stepwise)
    if not candidates:
        return None
    found = min(filter(is_ambiguous, candidates), key=len)
    return next(filter(is_ambiguous, takewhile(lambda word: len(word) <= len(found), strings)), found)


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
    return list(islice(relations.outputs_on(transducer, word).words(order), 2))


def _square(steps: Transducer) -> tuple[Transducer, list[tuple[Word, Word]]]:
    """Two runs on one input. A move writes the place, in the list, of the pair of strings that the runs write."""
    places: dict[tuple[Word, Word], int] = {}

    def both(one: Word, other: Word) -> Word:
        return (str(places.setdefault((one, other), len(places))),)

    def moves(pair: tuple[int, int]) -> Iterator[tuple[Word, Word, tuple[int, int]]]:
        left, right = (steps.leaving[state] for state in pair)
        yield from (((), both(one.writes, ()), (one.target, pair[1])) for one in left if not one.reads)
        yield from (((), both((), other.writes), (pair[0], other.target)) for other in right if not other.reads)
        for one in left:
            for other in right:
                if one.reads and one.reads == other.reads:
                    yield one.reads, both(one.writes, other.writes), (one.target, other.target)

    starts = [(one, other) for one in steps.starts for other in steps.starts]
    square = relations.built((), starts, moves, lambda pair: [()] * all(state in steps.endings for state in pair))
    return square, list(places)


def _suspects(steps: Transducer) -> list[Word]:
    """Inputs of which one has two outputs.

    In a function, the lead of one run over the other depends only on their two states, and is nothing at a stop.
    """
    square, written = _square(steps)
    leads: dict[int, tuple[Word, Word]] = dict.fromkeys(square.starts, ((), ()))
    came_by: dict[int, Move] = {}

    def way_to(state: int) -> Word:
        pieces = []
        while state in came_by:
            pieces.append(came_by[state].reads)
            state = came_by[state].source
        return tuple(symbol for piece in reversed(pieces) for symbol in piece)

    queue = deque(square.starts)
    while queue:
        check_deadline()
        state = queue.popleft()
        if state in square.endings and any(leads[state]):
            return [way_to(state)]
        for move in square.leaving[state]:
            one, other = (old + new for old, new in zip(leads[state], written[int(move.writes[0])], strict=True))
            if one and one[:1] == other[:1]:
                one, other = one[1:], other[1:]
            if (one and other) or leads.get(move.target, (one, other)) != (one, other):
                rest = _way_out(square, move.target)
                rival = [way_to(move.target) + rest] if move.target in leads else []
                return [way_to(state) + move.reads + rest, *rival]
            if move.target not in leads:
                leads[move.target], came_by[move.target] = (one, other), move
                queue.append(move.target)
    return []


def _way_out(transducer: Transducer, state: int) -> Word:
    from_there = Transducer(
        merge_alphabets(*(move.reads for move in transducer.moves)),
        transducer.states,
        (state,),
        transducer.finals,
        tuple(move._replace(writes=move.reads) for move in transducer.moves),
    )
    return relations.outputs(from_there).shortest() or ()


def differing_input(first: Transducer, second: Transducer, order: Alphabet = ()) -> Word | None:
    """An input on which the two have different sets of outputs. Decided if either is a function."""
    domain = relations.inputs(first)
    if (word := domain.shortest_difference(relations.inputs(second), order)) is not None:
        return word

    def differs(word: Word) -> bool:
        return relations.outputs_on(first, word) != relations.outputs_on(second, word)

    if ambiguous_input(first) is None or ambiguous_input(second) is None:
        return ambiguous_input(relations.side_by_side(first, second), order)
    names = tuple(dict.fromkeys(map(relations.label, (*first.stepwise.moves, *second.stepwise.moves))))
    one, other = (relations.paths(each.stepwise, relations.label, names) for each in (first, second))
    if one == other:
        return None
    tried = list(islice(domain.words(order, LONGEST_TRIED), INPUTS_TRIED))
    word = next(filter(differs, tried), None)
    if word is None and len(tried) < domain.size():
        raise Unsettled(f"neither transducer is a function, and they agree on their first {len(tried)} inputs")
    return word
