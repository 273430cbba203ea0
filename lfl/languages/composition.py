"""Composing transducers, on arrays of arcs and a frontier of pairs of states at a time."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from lfl.languages.frontiers import BATCH, Index, Numbers, numbering, reachable, reaching
from lfl.languages.transducer import MOST_MOVES, Arcs, Computed, Table, Transducer, too_many_moves
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.logic.limits import check_deadline


def compose(first: Transducer, second: Transducer) -> Transducer:
    """The second reads what the first writes. Two deterministic transducers give a deterministic one."""
    if second.table.read_lengths.max(initial=0) > 1:
        second = second.stepwise
    runs = _Runs(second.table)
    if not runs.is_forced:  # It could read a long string in too many ways.
        first = first.stepwise
    table, width, labels = first.table, second.size, len(first.table.outputs) + 1
    arcs, answers = table.arcs, runs.on(table.outputs)
    endings = runs.stopped(answers)
    if len((silent := runs.silent(labels - 1)).sources):
        # The first waits on a loop with a label of its own, while the second moves without reading.
        states = np.arange(first.size)
        waiting = Arcs(states, np.zeros_like(states), np.full_like(states, labels - 1), states)
        arcs, answers = _joined([arcs, waiting]), _joined([answers, silent])
    product = _Product(arcs, answers, first.size, width, labels)
    starts = {one * width + other: None for one in first.starts for other in second.starts}
    pairs = reachable(starts, first.size * width, product.after_one, product.after_many)
    arcs, number = product.arcs(), numbering(pairs, first.size * width)
    stops = _Product(table.stops, endings, first.size, width, labels).arcs_from(pairs)
    arcs = arcs._replace(sources=number(arcs.sources), targets=number(arcs.targets))
    stops = stops._replace(sources=number(stops.sources))
    table = Table(len(pairs), table.inputs, list(runs.words), _distinct(arcs), _distinct(stops))
    return _trimmed(merge_alphabets(first.symbols, second.symbols), len(starts), table)


def _joined(parts: list[Arcs]) -> Arcs:
    return Arcs(*map(np.concatenate, zip(*parts, strict=True)))


def _taken(arcs: Arcs, places: Numbers) -> Arcs:
    return Arcs(*(column.take(places) for column in arcs))


class _Runs:
    """The ways that a transducer, which reads at most one symbol on an arc, can read whole strings."""

    def __init__(self, table: Table) -> None:
        self._table, self._letters = table, len(table.inputs) + 1
        self._leaving = Index(table.arcs.sources * self._letters + table.arcs.reads, table.size * self._letters)
        self.is_forced = self._leaving.is_unique and bool(table.arcs.reads.all())
        self.words = {word: place for place, word in enumerate(table.outputs)}

    def on(self, strings: list[Word]) -> Arcs:
        """An arc for each run from each state, which reads the place of its string in the list."""
        size, arcs = self._table.size, self._table.arcs
        letter_of = {word[0]: place for place, word in enumerate(self._table.inputs) if len(word) == 1}
        letters = np.array([letter_of.get(each, self._letters - 1) for word in strings for each in word], np.int64)
        lengths = np.array([len(word) for word in strings])
        offsets = lengths.cumsum() - lengths
        states, none = np.arange(size), np.zeros(size, np.int64)
        ended = [Arcs(states, none, none, states)]
        owners, places = Index(arcs.reads, self._letters).of_many(letters.take(offsets[1:]))
        going = _taken(arcs, places)._replace(reads=owners + 1)
        for done in count(1):
            check_deadline()
            at_end = lengths.take(going.reads) == done
            ended.append(_taken(going, at_end.nonzero()[0]))
            if at_end.all():
                break
            going = _taken(going, (~at_end).nonzero()[0])
            keys = going.targets * self._letters + letters.take(offsets.take(going.reads) + done)
            going = self._extended(going, *self._leaving.of_many(keys), arcs)
        return _joined(ended)

    def stopped(self, runs: Arcs) -> Arcs:
        """Those that end in a final state, with what is written on stopping."""
        stops = self._table.stops
        return self._extended(runs, *Index(stops.sources, self._table.size).of_many(runs.targets), stops)

    def silent(self, label: int) -> Arcs:
        """The arcs that read nothing, with this label in its place."""
        arcs = _taken(self._table.arcs, (self._table.arcs.reads == 0).nonzero()[0])
        return arcs._replace(reads=np.full_like(arcs.reads, label))

    def _extended(self, runs: Arcs, owners: Numbers, places: Numbers, arcs: Arcs) -> Arcs:
        before, after = runs.writes.take(owners), arcs.writes.take(places)
        writes = before + after  # right where either is the empty string, whose place is 0
        if len(both := (before * after).nonzero()[0]):
            words = list(self.words)
            codes, which = np.unique(before[both] * len(words) + after[both], return_inverse=True)
            longer = (words[code // len(words)] + words[code % len(words)] for code in codes.tolist())
            writes[both] = np.array([self.words.setdefault(word, len(self.words)) for word in longer])[which]
        return Arcs(runs.sources.take(owners), runs.reads.take(owners), writes, arcs.targets.take(places))


class _Product:
    """Matches arcs with answers that read the label that they write. The pair of states (p, q) is p * width + q."""

    def __init__(self, arcs: Arcs, answers: Arcs, size: int, width: int, labels: int) -> None:
        self._arcs, self._answers, self._width, self._labels = arcs, answers, width, labels
        self._leaving = Index(arcs.sources, size)
        self._answering = Index(answers.sources * labels + answers.reads, width * labels)
        self._bases = arcs.targets * width
        self._views = arcs.writes.data, self._bases.data, answers.targets.data
        self._found: list[Arcs] = []
        self._postponed: list[int] = []
        self._count = 0

    def after_one(self, pair: int) -> Iterator[int]:
        self._postponed.append(pair)
        if len(self._postponed) > MOST_MOVES:
            raise too_many_moves()
        (labels, bases, targets), (p, q) = self._views, divmod(pair, self._width)
        for arc in self._leaving.of_one(p):
            for answer in self._answering.of_one(q * self._labels + labels[arc]):
                yield bases[arc] + targets[answer]

    def after_many(self, pairs: Numbers) -> Numbers:
        self._found.append(self.arcs_from(pairs))
        self._count += len(self._found[-1].targets)
        if self._count > MOST_MOVES:
            raise too_many_moves()
        return self._found[-1].targets

    def arcs_from(self, pairs: Numbers) -> Arcs:
        p = pairs // self._width
        owners, arcs = self._leaving.of_many(p)
        keys = ((pairs - p * self._width) * self._labels).take(owners) + self._arcs.writes.take(arcs)
        matched, answers = self._answering.of_many(keys)
        owners, arcs = owners.take(matched), arcs.take(matched)
        targets = self._bases.take(arcs) + self._answers.targets.take(answers)
        return Arcs(pairs.take(owners), self._arcs.reads.take(arcs), self._answers.writes.take(answers), targets)

    def arcs(self) -> Arcs:
        """From all the pairs that were asked about."""
        for start in range(0, len(self._postponed) + 1, BATCH):
            self.after_many(np.array(self._postponed[start : start + BATCH], np.int64))
        return _joined(self._found)


def _trimmed(symbols: Alphabet, starts: int, table: Table) -> Transducer:
    """Without the states that lead to no stop. The first few states start."""
    arcs, stops = table.arcs, table.stops
    kept = reaching(stops.sources, arcs.sources, arcs.targets, table.size)
    if not kept.all():
        numbers, arcs = kept.cumsum() - 1, _taken(arcs, kept.take(arcs.targets).nonzero()[0])
        arcs = arcs._replace(sources=numbers.take(arcs.sources), targets=numbers.take(arcs.targets))
        table = table._replace(size=int(kept.sum()), arcs=arcs, stops=stops._replace(sources=numbers[stops.sources]))
    return Computed(symbols, range(np.count_nonzero(kept[:starts])), table)


def _distinct(arcs: Arcs) -> Arcs:
    """Two strings in the middle may give the same arc. Equal hashes are rare otherwise, and are quick to rule out."""
    hashes = np.sort(((arcs.sources * 1_048_583 + arcs.targets) * 65_537 + arcs.reads) * 65_537 + arcs.writes)
    if (hashes[1:] != hashes[:-1]).all():
        return arcs
    order = np.lexsort(arcs)
    is_new = np.any([np.diff(column.take(order), prepend=-1) for column in arcs], axis=0)
    return _taken(arcs, np.sort(order[is_new]))
