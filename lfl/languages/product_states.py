"""The states of a composition of transducers, found a frontier of pairs at a time."""

from array import array
from collections.abc import Iterator

import numpy as np

from lfl.kernel.data.regular.relations import MOST_MOVES, too_many_moves
from lfl.languages.dfa import Numbers
from lfl.languages.frontiers import Index, numbering, reachable
from lfl.languages.transducer_tables import Arcs


def product_states(
    starts: list[int], arcs: Arcs, answers: Arcs, size: int, width: int, labels: int
) -> tuple[Numbers, Numbers]:
    """Match arcs with answers that read the label that they write. The pair of states (p, q) is p * width + q.

    Gives the pairs that the starts reach, breadth first, and the place among them of the target of each match.
    """
    leaving = Index(arcs.sources, size)
    answering = Index(answers.sources * labels + answers.reads, width * labels)
    bases = arcs.targets * width
    label_of, base_of, target_of = arcs.writes.data, bases.data, answers.targets.data
    found = array("q")

    def after_one(pair: int) -> Iterator[int]:
        if len(found) > MOST_MOVES:
            raise too_many_moves()
        p, q = divmod(pair, width)
        for arc in leaving.of_one(p):
            for answer in answering.of_one(q * labels + label_of[arc]):
                found.append(base_of[arc] + target_of[answer])
                yield found[-1]

    def after_many(pairs: Numbers) -> Numbers:
        p = pairs // width
        owners, places = leaving.of_many(p)
        matched, answered = answering.of_many(((pairs - p * width) * labels).take(owners) + arcs.writes.take(places))
        targets: Numbers = bases.take(places.take(matched)) + answers.targets.take(answered)
        found.frombytes(targets.tobytes())
        if len(found) > MOST_MOVES:
            raise too_many_moves()
        return targets

    pairs = reachable(starts, size * width, after_one, after_many)
    return pairs, numbering(pairs, size * width)(np.array(found))
