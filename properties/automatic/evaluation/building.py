"""Builds the automaton of a constraint, removing each quantified track as early as it can."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from lfl.classes.automatic import atoms
from lfl.classes.automatic.codings import Letters, Track, Unary
from lfl.classes.automatic.relations import Relation
from lfl.kernel.limits import check_deadline
from lfl.languages.dfa import Dfa
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet
from lfl.properties.automatic.evaluation.constraints import (
    All,
    Constraint,
    Element,
    Ending,
    Exists,
    Iff,
    Mark,
    Not,
    Shift,
    Sum,
    Unknown,
    conjuncts,
    negation,
)


class Builder:
    def __init__(self, tracks: Mapping[Unknown, Track], alphabet: Alphabet) -> None:
        self.tracks, self.alphabet = tracks, alphabet
        self._built: dict[Constraint, Relation] = {}
        self._hidden: dict[tuple[frozenset[Unknown], Constraint], Relation] = {}

    def relation(self, constraint: Constraint) -> Relation:
        """Right on well-formed tracks, and arbitrary on others."""
        if constraint not in self._built:
            check_deadline()
            self._built[constraint] = self._build(constraint)
        return self._built[constraint]

    def _build(self, constraint: Constraint) -> Relation:
        match constraint:
            case Not(body):
                return self.relation(body).complement()
            case All(parts):
                return self.some((), parts)
            case Iff(left, right):
                return self.relation(left).combine(self.relation(right), np.equal)
            case Exists(bound, body):
                return self.some(bound, conjuncts(body))
            case Sum():
                return self._sum(constraint)
            case Element((number, numbers)):
                return atoms.element(self.tracks[number], self.tracks[numbers])
            case Mark((marked,), place):
                return atoms.mark(self.tracks[marked], place)
            case Ending((word,)):
                return atoms.accepted(self.tracks[word], self._tails(constraint))
            case Ending((start, word)):
                return atoms.extension(self.tracks[start], self.tracks[word], self._tails(constraint))
            case Shift((rest, word), front):
                return atoms.shifted(Letters(self.alphabet).encode(front), self.tracks[rest], self.tracks[word])
        raise TypeError(f"no automaton for {constraint!r}")

    def _tails(self, atom: Ending) -> Dfa:
        tails = RegularLanguage.everything(self.alphabet).concat(atom.tails) if atom.gap else atom.tails
        return tails.over(self.alphabet).dfa

    def _sum(self, atom: Sum) -> Relation:
        tracks = [self.tracks[each] for each in atom.unknowns]
        scales = [track.coding.scale if isinstance(track.coding, Unary) else 1 for track in tracks]
        unit = math.lcm(*scales)
        weights = [weight * unit // scale for weight, scale in zip(atom.weights, scales, strict=True)]
        if atom.modulus:
            return atoms.congruence(tracks, weights, atom.bound * unit, atom.modulus * unit)
        return atoms.comparison(tracks, weights, atom.bound * unit, atom.equal)

    def some(self, bound: Sequence[Unknown], parts: Sequence[Constraint], given: Sequence[Relation] = ()) -> Relation:
        """Holds when some values of `bound` satisfy all of `parts` and `given`."""
        uses = Counter(each for part in parts for each in part.free)
        pinned = {track for each in given for track in each.tracks}
        private = frozenset(each for each in bound if uses[each] == 1 and self.tracks[each] not in pinned)
        relations = list(given)
        for part in sorted(parts, key=lambda each: len(each.free)):
            relations.append(self._hiding(private & part.free, part))
            if relations[-1].is_empty():
                return Relation.constant(False)
        pending = [self.tracks[each] for each in bound]
        while pending:
            track = min(pending, key=lambda each: len({t for r in relations if each in r.tracks for t in r.tracks}))
            pending.remove(track)
            if touching := [each for each in relations if track in each.tracks]:
                relations = [each for each in relations if track not in each.tracks]
                relations.append(meet([atoms.well_formed(track), *touching]).project(track))
        return meet(relations)

    def _hiding(self, bound: frozenset[Unknown], part: Constraint) -> Relation:
        """A disjunction is quantified case by case, as each case may need few of the tracks."""
        if not (bound and isinstance(part, Not) and isinstance(part.body, All) and part.body.parts):
            return self.relation(part)
        if (bound, part) not in self._hidden:
            ordered = [each for each in self.tracks if each in bound]
            cases = [self.some(ordered, conjuncts(negation(each))) for each in part.body.parts]
            self._hidden[bound, part] = reduce(lambda left, right: left.combine(right, np.logical_or), cases)
        return self._hidden[bound, part]


def meet(relations: Sequence[Relation]) -> Relation:
    ordered = sorted(relations, key=lambda each: (len(each.tracks), each.dfa.size))
    return reduce(Relation.combine, ordered) if ordered else Relation.constant(True)
