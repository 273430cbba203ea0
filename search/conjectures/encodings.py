"""An unknown automaton, and an unknown finite class, as Boolean variables for the solver."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import FALSE, Term, boolean, variable
from lfl.kernel.typed.types import BOOL
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word
from lfl.logic import formulas as f
from lfl.logic.solver import Model
from lfl.search.conjectures.finite_classes import FiniteClass, subsets

Membership = Mapping[frozenset[int], Term]  # For each set of points, whether it is a member.


def flag() -> Term:
    return variable("b", BOOL)


def _at_most_one(flags: Sequence[Term]) -> list[Term]:
    return [f.not_(f.all_of(pair)) for pair in combinations(flags, 2)]


def differs(flags: Sequence[Term], model: Model) -> Term:
    return f.any_of(f.not_(each) if model[each] else each for each in flags)


class UnknownAutomaton:
    """`pending` gathers the constraints that define the variables, for the caller to hand to the solver."""

    def __init__(self, size: int, alphabet: Alphabet) -> None:
        self._alphabet, self._states = alphabet, range(size)
        self._finals = [flag() for _ in self._states]
        self._arcs = {(state, symbol): [flag() for _ in self._states] for state in self._states for symbol in alphabet}
        self._reached: dict[Word, list[Term]] = {(): [boolean(state == 0) for state in self._states]}
        self._accepts: dict[Word, Term] = {}
        self.flags = [*self._finals, *(each for targets in self._arcs.values() for each in targets)]
        self.pending: list[Term] = []
        # States are named in order of first use, which rules out most isomorphic copies.
        named = self._reached[()]
        for targets in self._arcs.values():
            self.pending += [f.any_of(targets), *_at_most_one(targets)]
            self.pending += [f.implies(targets[state], named[state - 1]) for state in self._states[1:]]
            named = [f.any_of(pair) for pair in zip(named, targets, strict=True)]

    def accepts(self, word: Word) -> Term:
        if not set(word) <= set(self._alphabet):
            return FALSE
        if word not in self._accepts:
            for length in range(1, len(word) + 1):
                if word[:length] not in self._reached:
                    self._extend(word[: length - 1], word[length - 1])
            self._accepts[word] = accepted = flag()
            for there, final in zip(self._reached[word], self._finals, strict=True):
                self.pending.append(f.implies(there, f.iff(accepted, final)))
        return self._accepts[word]

    def _extend(self, word: Word, symbol: str) -> None:
        check_deadline()
        self._reached[(*word, symbol)] = after = [flag() for _ in self._states]
        self.pending += _at_most_one(after)
        for state, there in enumerate(self._reached[word]):
            for arc, next_there in zip(self._arcs[state, symbol], after, strict=True):
                self.pending.append(f.any_of([f.not_(there), f.not_(arc), next_there]))

    def read(self, model: Model) -> RegularLanguage:
        table = [
            [[model[each] for each in self._arcs[state, symbol]].index(True) for symbol in self._alphabet]
            for state in self._states
        ]
        return RegularLanguage.from_table(table, [model[each] for each in self._finals], self._alphabet)


class UnknownClass:
    def __init__(self, points: int) -> None:
        self.members: Membership = {member: flag() for member in subsets(points)}
        self.flags = list(self.members.values())
        self.pending: list[Term] = []

    def read(self, model: Model) -> FiniteClass:
        return frozenset(member for member, present in self.members.items() if model[present])


def count(conditions: Sequence[Term]) -> Term:
    return f.add(*(f.ite(each, f.ONE, f.ZERO) for each in conditions))


def _points(members: Membership) -> frozenset[int]:
    return max(members, key=len)


def _labels(members: Membership, sample: frozenset[int], inside: frozenset[int]) -> Term:
    return f.any_of(present for member, present in members.items() if member & sample == inside)


def size(members: Membership) -> Term:
    return count(list(members.values()))


def vc(members: Membership) -> Term:
    shattered = {
        sample: f.all_of(_labels(members, sample, inside) for inside in members if inside <= sample)
        for sample in members
    }
    sizes = range(len(_points(members)) + 1)
    reached = [f.any_of(each for sample, each in shattered.items() if len(sample) == d) for d in sizes]
    return f.sub(count(reached), f.ONE)


def littlestone(members: Membership) -> Term:
    points = _points(members)

    @cache
    def has_tree(sample: frozenset[int], inside: frozenset[int], depth: int) -> Term:
        if depth == 0:
            return _labels(members, sample, inside)
        return f.any_of(
            f.all_of(has_tree(sample | {point}, side, depth - 1) for side in (inside, inside | {point}))
            for point in sorted(points - sample)
        )

    return f.sub(count([has_tree(frozenset(), frozenset(), depth) for depth in range(len(points) + 1)]), f.ONE)


def teaching(members: Membership) -> Term:
    def needs_more(member: frozenset[int], examples: int) -> Term:
        return f.all_of(
            f.any_of(present for other, present in members.items() if other != member and not (other ^ member) & sample)
            for sample in members
            if len(sample) == examples
        )

    sizes = range(len(_points(members)))
    return count([f.any_of(f.all_of([members[member], needs_more(member, d)]) for member in members) for d in sizes])


MEASURES = {"size": size, "vc": vc, "littlestone": littlestone, "teaching": teaching}
