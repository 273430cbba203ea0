"""The composition of two transducers, on arrays. It has the states and arcs that the kernel's plain one has.

An answer is a run of the second transducer on a string that the first writes. The composition has an arc for each arc
of the first and each answer to it.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from lfl.kernel.data.regular.relations import MOST_MOVES, too_many_moves
from lfl.kernel.data.transducer import Transducer
from lfl.kernel.limits import check_deadline
from lfl.languages import frontiers
from lfl.languages.dfa import Numbers
from lfl.languages.product_states import product_states
from lfl.languages.transducer_tables import Arcs, Computed, Table, table_of
from lfl.languages.words import Word, merge_alphabets

_BATCH = 1 << 13  # pairs


def compose(first: Transducer, second: Transducer) -> Transducer:
    """The second reads what the first writes. Two deterministic transducers give a deterministic one."""
    if (reader := table_of(second)).read_lengths.max(initial=0) > 1:
        reader = table_of(second := second.stepwise)
    runs = _Runs(reader)
    if not runs.is_forced:  # The second could read a long output of the first in too many ways.
        first = first.stepwise
    table = table_of(first)
    width, labels = second.size, len(table.outputs) + 1
    arcs, answers = table.arcs, runs.on(table.outputs)
    endings = runs.stopped(answers)
    if len((silent := reader.arcs.at(reader.arcs.reads == 0)).reads):
        # The first waits on a loop with a label of its own, while the second moves without reading.
        states = np.arange(first.size)
        arcs = _joined([arcs, Arcs(states, np.zeros_like(states), np.full_like(states, labels - 1), states)])
        answers = _joined([answers, silent._replace(reads=silent.reads + labels - 1)])
    starts = list({one * width + other: None for one in first.starts for other in second.starts})
    pairs, targets = product_states(starts, arcs, answers, first.size, width, labels)
    arcs = _matched(pairs, arcs, answers, first.size, width, labels)._replace(targets=targets)
    stops = _matched(pairs, table.stops, endings, first.size, width, labels)
    ranks = frontiers.ranks(stops.sources, arcs.sources, arcs.targets, len(pairs))
    if not (kept := ranks >= 0).all():
        numbers, arcs = kept.cumsum() - 1, arcs.at(kept[targets])
        arcs = arcs._replace(sources=numbers[arcs.sources], targets=numbers[arcs.targets])
        stops = stops._replace(sources=numbers[stops.sources])
    table = Table(int(kept.sum()), table.inputs, list(runs.words), _distinct(arcs), _distinct(stops))
    return Computed(merge_alphabets(first.symbols, second.symbols), range(kept[: len(starts)].sum()), table)


class Index:
    """The places in a list that have each key. Keys are below a bound."""

    def __init__(self, keys: Numbers, bound: int) -> None:
        self._order = np.argsort(keys, kind="stable")
        ranked = keys[self._order]
        self.is_unique = np.diff(ranked).all()
        self._count_below: Callable[[Numbers], Any] = ranked.searchsorted
        if bound <= 8 * len(keys) + 10_000:
            self._count_below = ranked.searchsorted(np.arange(bound + 1)).take

    def matches(self, keys: Numbers) -> tuple[Numbers, Numbers]:
        """For each match: which of these keys it has, and its place in the list."""
        check_deadline()
        ends = self._count_below(keys + 1)
        counts = ends - self._count_below(keys)
        if counts.sum() > 8 * MOST_MOVES:
            raise too_many_moves()
        owners = np.arange(len(keys)).repeat(counts)
        return owners, self._order[(ends - counts.cumsum())[owners] + np.arange(len(owners))]


class _Runs:
    """The ways that a transducer, which reads at most one symbol on an arc, can read whole strings."""

    def __init__(self, table: Table) -> None:
        self._table, self._letters = table, len(table.inputs) + 1
        self._leaving = Index(table.arcs.sources * self._letters + table.arcs.reads, table.size * self._letters)
        self.is_forced = self._leaving.is_unique and table.arcs.reads.all()
        self.words = {word: place for place, word in enumerate(table.outputs)}

    def on(self, strings: list[Word]) -> Arcs:
        """An arc for each run from each state, which reads the place of its string in the list."""
        arcs, states = self._table.arcs, np.arange(self._table.size)
        letter_of = {word[0]: place for place, word in enumerate(self._table.inputs) if len(word) == 1}
        letters = np.array([letter_of.get(each, self._letters - 1) for word in strings for each in word], np.int64)
        lengths = np.array([len(word) for word in strings])
        offsets = lengths.cumsum() - lengths
        ended = [Arcs(states, np.zeros_like(states), np.zeros_like(states), states)]
        owners, places = Index(arcs.reads, self._letters).matches(letters[offsets[1:]])
        going = arcs.at(places)._replace(reads=owners + 1)
        for done in count(1):
            at_end = lengths[going.reads] == done
            ended.append(going.at(at_end))
            if at_end.all():
                break
            going = going.at(~at_end)
            keys = going.targets * self._letters + letters[offsets[going.reads] + done]
            going = self._extended(going, *self._leaving.matches(keys), arcs)
        return _joined(ended)

    def stopped(self, runs: Arcs) -> Arcs:
        """Those that end in a final state, with what is written on stopping."""
        stops = self._table.stops
        return self._extended(runs, *Index(stops.sources, self._table.size).matches(runs.targets), stops)

    def _extended(self, runs: Arcs, owners: Numbers, places: Numbers, arcs: Arcs) -> Arcs:
        before, after = runs.writes[owners], arcs.writes[places]
        writes = before + after  # right where either is the empty string, whose place is 0
        if len(both := (before * after).nonzero()[0]):
            words = list(self.words)
            codes, which = np.unique(before[both] * len(words) + after[both], return_inverse=True)
            longer = (words[code // len(words)] + words[code % len(words)] for code in codes.tolist())
            writes[both] = np.array([self.words.setdefault(word, len(self.words)) for word in longer])[which]
        return Arcs(runs.sources[owners], runs.reads[owners], writes, arcs.targets[places])


def _matched(pairs: Numbers, arcs: Arcs, answers: Arcs, size: int, width: int, labels: int) -> Arcs:
    """The arcs of the composition, from the place of a pair in the list to a pair. (p, q) is p * width + q."""
    leaving, answering = Index(arcs.sources, size), Index(answers.sources * labels + answers.reads, width * labels)
    found = []
    for start in range(0, len(pairs) + 1, _BATCH):
        p, q = np.divmod(pairs[start : start + _BATCH], width)
        sources, taken = leaving.matches(p)
        matched, answered = answering.matches(q[sources] * labels + arcs.writes[taken])
        taken = taken[matched]
        targets = arcs.targets[taken] * width + answers.targets[answered]
        found.append(Arcs(sources[matched] + start, arcs.reads[taken], answers.writes[answered], targets))
    return _joined(found)


def _joined(parts: list[Arcs]) -> Arcs:
    return Arcs(*map(np.concatenate, zip(*parts, strict=True)))


def _distinct(arcs: Arcs) -> Arcs:
    """The arcs without repeats, which arise where the second transducer writes the same on two outputs of the first.

    Comparing hashes is quick, and usually shows that there is no repeat.
    """
    hashes = ((arcs.sources * 1_048_583 + arcs.targets) * 65_537 + arcs.reads) * 65_537 + arcs.writes
    if np.diff(np.sort(hashes)).all():
        return arcs
    return arcs.at(np.sort(np.unique(np.column_stack(arcs), axis=0, return_index=True)[1]))
