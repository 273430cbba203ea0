"""The composition of two transducers. Certificates, which `find` gives, spare it the search for its states.

An answer is a run of the second transducer on a string that the first writes. The composition has an arc for each arc
of the first and each answer to it. Claims can count and compare its states, so the checks leave no choice about them:
they are the pairs of states on the way from a start to a stop, in breadth-first order.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from lfl.kernel.checkers import need
from lfl.kernel.checkers.certificates import Find, certificate
from lfl.languages.dfa import Numbers
from lfl.languages.transducer import MOST_MOVES, Arcs, Computed, Table, Transducer, too_many_moves
from lfl.languages.words import Word, merge_alphabets
from lfl.logic.limits import check_deadline

_BATCH = 1 << 13  # pairs


def compose(find: Find, first: Transducer, second: Transducer) -> Transducer:
    """The second reads what the first writes. Two deterministic transducers give a deterministic one."""
    if second.table.read_lengths.max(initial=0) > 1:
        second = second.stepwise
    runs = _Runs(second.table)
    if not runs.is_forced:  # The second could read a long output of the first in too many ways.
        first = first.stepwise
    table, width, labels = first.table, second.size, len(first.table.outputs) + 1
    arcs, answers = table.arcs, runs.on(table.outputs)
    endings = runs.stopped(answers)
    if len((silent := second.table.arcs.at(second.table.arcs.reads == 0)).reads):
        # The first waits on a loop with a label of its own, while the second moves without reading.
        states = np.arange(first.size)
        arcs = _joined([arcs, Arcs(states, np.zeros_like(states), np.full_like(states, labels - 1), states)])
        answers = _joined([answers, silent._replace(reads=silent.reads + labels - 1)])
    starts = list({one * width + other: None for one in first.starts for other in second.starts})
    # The search gets copies, and `flatten` copies what it gives, so it can change nothing that is checked or kept.
    given = list(starts), _copied(arcs), _copied(answers), first.size, width, labels
    pairs, targets = (each.flatten() for each in certificate(find, "product", tuple[Numbers, Numbers], *given))
    arcs = _matched(pairs, arcs, answers, first.size, width, labels)
    check_breadth_first(starts, pairs, arcs, targets)
    arcs, stops = arcs._replace(targets=targets), _matched(pairs, table.stops, endings, first.size, width, labels)
    graph = stops.sources.copy(), arcs.sources.copy(), arcs.targets.copy(), len(pairs)
    ranks = certificate(find, "ranks", Numbers, *graph).flatten()
    check_ranks(len(pairs), arcs, stops.sources, ranks)
    if not (kept := ranks >= 0).all():
        numbers, arcs = kept.cumsum() - 1, arcs.at(kept[targets])
        arcs = arcs._replace(sources=numbers[arcs.sources], targets=numbers[arcs.targets])
        stops = stops._replace(sources=numbers[stops.sources])
    table = Table(int(kept.sum()), table.inputs, list(runs.words), _distinct(arcs), _distinct(stops))
    return Computed(merge_alphabets(first.symbols, second.symbols), range(kept[: len(starts)].sum()), table)


def _copied(arcs: Arcs) -> Arcs:
    return Arcs(*(column.copy() for column in arcs))


def check_breadth_first(starts: list[int], pairs: Numbers, arcs: Arcs, places: Numbers) -> None:
    """`pairs` lists all that the starts reach, breadth first, and `places` has the place there of each arc's target.

    The arcs are those that leave `pairs`, in order. A source is a place in the list, and a target is a pair.
    """
    need(pairs[: len(starts)].tolist() == starts and np.diff(np.sort(pairs)).all(), "distinct pairs, the starts first")
    need(places.min(initial=0) >= 0 and places.max(initial=-1) < len(pairs), "places in the list")
    need(np.array_equal(pairs[places], arcs.targets), "each arc's target")
    newest = np.maximum.accumulate(np.append(len(starts) - 1, places))  # the last pair that is found before each arc
    need(newest[-1] == len(pairs) - 1 and (arcs.sources <= newest[:-1]).all(), "each pair is reached")
    need((places <= newest[:-1] + 1).all(), "breadth-first order")


def check_ranks(size: int, arcs: Arcs, finals: Numbers, ranks: Numbers) -> None:
    """A state leads to a final one exactly when it has a rank, which is a number of at least 0.

    Each state with a rank is final or has an arc to a lower rank, and the other states lead only to one another.
    """
    need(len(ranks) == size and (ranks[finals] >= 0).all(), "each final state has a rank")
    before, after = ranks[arcs.sources], ranks[arcs.targets]
    need(((before >= 0) | (after < 0)).all(), "no state without a rank leads to one with a rank")
    explained = ranks < 0
    explained[finals] = explained[arcs.sources[(after >= 0) & (after < before)]] = True
    need(explained.all(), "the rank can fall until a final state")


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
    need(pairs.min(initial=0) >= 0 and pairs.max(initial=-1) < size * width, "pairs of states")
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
