"""Whether a transducer is a function, and whether two are the same relation. `find` gives certificates."""

from collections.abc import Mapping
from itertools import product

from lfl.kernel.checkers import need
from lfl.kernel.checkers.certificates import Find, certificate
from lfl.languages.runs import nondeterminism
from lfl.languages.transducer import Transducer, inputs, moves_of_both, outputs_on, same_paths, side_by_side
from lfl.languages.words import Alphabet, Word

Delays = Mapping[tuple[int, int], tuple[Word, Word] | None]


def check_delays(steps: Transducer, delays: Delays) -> None:
    """The stepwise transducer is a function (Béal, Carton, Prieur and Sakarovitch 2003).

    Two runs on one input stay among the listed pairs of states. At a pair with the delay (u, v) they have written wu
    and wv for some w, by induction. Where both can stop, u and v are empty, so they have written the same. None in
    place of a delay marks a pair from which the two runs can never both stop.
    """
    for pair in product(steps.starts, steps.starts):
        need(pair in delays and delays[pair] in (None, ((), ())), "the runs start with no delay")
    for pair, delay in delays.items():
        need(delay == ((), ()) or not all(state in steps.endings for state in pair), "the runs stop with no delay")
        for _, one, other, target in moves_of_both(steps, pair):
            need(target in delays, "the pairs are closed")
            if (later := delays[target]) is not None:
                need(delay and _without_common_start(delay[0] + one, delay[1] + other) == later, "the next delay")


def _without_common_start(one: Word, other: Word) -> tuple[Word, Word]:
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    return one, other


def ambiguous_input(find: Find, transducer: Transducer, order: Alphabet = ()) -> Word | None:
    """An input with two outputs, or None if there is none."""
    if not nondeterminism(transducer):
        return None
    found: Word | Delays = certificate(find, "functionality", Word | Delays, transducer, order)
    if isinstance(found, tuple):
        need(outputs_on(transducer, found).size() > 1, "the input has two outputs")
        return found
    check_delays(transducer.stepwise, found)
    return None


def differing_input(find: Find, first: Transducer, second: Transducer, order: Alphabet = ()) -> Word | None:
    """An input on which the two have different sets of outputs, or None if there is none.

    Relations with one domain are equal if their union is a function, which delays show. If the certificate is None,
    they must have the same paths, or agree on each string of a finite domain.
    """
    domain, both = inputs(first), side_by_side(first, second)
    if (word := domain.shortest_difference(inputs(second), order)) is not None:
        return word

    def differs(word: Word) -> bool:
        return outputs_on(first, word) != outputs_on(second, word)

    found = certificate(find, "equivalence", Word | Delays | None, first, second, both, domain, order)
    if isinstance(found, tuple):
        need(differs(found), "the outputs differ")
        return found
    if found is not None:
        check_delays(both.stepwise, found)
    elif not same_paths(first, second):
        need(domain.is_finite() and not any(map(differs, domain.words())), "they agree on all of a finite domain")
    return None
