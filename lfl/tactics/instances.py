"""Finding the instances of quantifiers and definitions from which the solver can derive a goal.

The solver treats a quantifier or a defined name as an unknown, so it first finds a model in which the goal fails.
Each round adds lemmas about the terms that matter in that model: a definition unfolded, a counterexample to a false
`forall`, instances of a true one. The simplest come first. When no model is left, the lemmas that were needed are the
premises of one solver step.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lfl.kernel.hol import evaluation
from lfl.kernel.hol.terms import BOOL, REAL, Term, apply, for_all, make, number, variable
from lfl.logic.limits import Unsettled, check_deadline, time_limit
from lfl.tactics.derivation import Derivation
from lfl.tactics.ground import Ground
from lfl.tactics.matching import Matcher

MOST_LEMMAS = 1500
MOST_DEPTH = 16
_MOST_IN_A_ROUND = 60
_MOST_COMPARED = 12
_SECONDS_TO_EVALUATE = 1
_DIGITS = 10**12  # of the bounds on an irrational number


class Lemma(NamedTuple):
    """What to derive about a term: a rule of the kernel, `instance`, `counterexample` or `bounds`."""

    kind: str
    about: Term
    value: Term | None = None


class Found(NamedTuple):
    place: int
    lemmas: list[Lemma]


def derive(derivation: Derivation, facts: Sequence[int], goal: Term) -> Found | None:
    """A step that proves the goal from the facts, or None if none is found within the limits."""
    return _Search(derivation, facts, goal).run()


class _Search:
    def __init__(self, derivation: Derivation, facts: Sequence[int], goal: Term) -> None:
        self._derivation, self._goal, self._ground = derivation, goal, Ground()
        self._depths: dict[Term, int] = {}  # how many guesses lie between the problem and each term
        self._tried: set[Lemma] = set()
        self._consequences: defaultdict[tuple[Term, bool | None], list[Term]] = defaultdict(list)
        self._roots = [make("not", goal), *map(derivation.formula, facts)]
        for formula, place in zip(self._roots, (None, *facts), strict=True):
            self._ground.add(formula, (place, None))
            self._note_depth(formula, 0)

    def run(self) -> Found | None:
        while (needed := self._ground.contradiction()) is None:
            candidates: dict[Lemma, int] = {}
            for lemma, depth in self._candidates(self._relevant()):
                if lemma not in self._tried:
                    candidates[lemma] = min(depth, candidates.get(lemma, depth))
            least = min(candidates.values(), default=MOST_DEPTH + 1)
            if least > MOST_DEPTH or len(self._tried) > MOST_LEMMAS:
                return None
            for lemma in [each for each, depth in candidates.items() if depth == least][:_MOST_IN_A_ROUND]:
                self._add(lemma, least)
        premises = sorted(place for place, _ in needed if place is not None)
        lemmas = [lemma for _, lemma in sorted(needed, key=lambda each: each[0] or 0) if lemma]
        return Found(self._derivation.step("solve", self._goal, *premises), lemmas)

    def _note_depth(self, term: Term, depth: int) -> None:
        if term not in self._depths:
            self._depths[term] = depth
            for each in term.args if term.op not in ("defined", "lambda") else ():
                self._note_depth(each, depth)

    def _add(self, lemma: Lemma, depth: int) -> None:
        self._tried.add(lemma)
        for place in self._derived(lemma):
            formula = self._derivation.formula(place)
            self._ground.add(formula, (place, lemma))
            self._note_depth(formula, depth)
            truth = {"instance": True, "counterexample": False}.get(lemma.kind)
            self._consequences[lemma.about, truth].append(formula.args[1] if formula.op != "not" else formula)
            if lemma.kind == "unfold" or (lemma.kind == "extensionality" and lemma.value is None):
                self._add_what_is_free(formula.args[1], depth)
        if lemma.kind == "extensionality" and lemma.value is not None:
            self._roots.append(lemma.about)
        if lemma.kind == "choice":
            self._roots.append(formula.args[0])

    def _add_what_is_free(self, term: Term, depth: int) -> None:
        """Unfold a set operation or the like at once, which saves a round."""
        if term.op == "apply" and _unfolding_cost(term) == 0 and (lemma := Lemma("unfold", term)) not in self._tried:
            self._add(lemma, depth)
        elif term.op in ("and", "or", "not"):
            for each in term.args:
                self._add_what_is_free(each, depth)

    def _derived(self, lemma: Lemma) -> list[int]:
        kind, about, value = lemma
        if kind == "instance" and value is not None:
            return [self._derivation.instance(about, value)]
        if kind == "counterexample":
            return [self._derivation.counterexample(about)]
        if kind == "choice":
            x = variable("x", about.type)
            return [self._derivation.counterexample(for_all(x, make("not", apply(about.args[0], x))))]
        if kind == "evaluate":
            return [self._derivation.step(kind, each) for each in _computable_facts(about)]
        return [self._derivation.step(kind, about)]

    def _relevant(self) -> list[Term]:
        """The terms on whose values the truth of the facts, and the failure of the goal, depend in the model."""
        holds, seen, pending = self._ground.holds, dict[Term, None](), self._roots[::-1]
        while pending:
            term = pending.pop()
            if term in seen:
                continue
            seen[term] = None
            parts: Sequence[Term] = term.args
            if term.op in ("and", "or") and holds(term) == (term.op == "or"):
                parts = [each for each in parts if holds(each) == holds(term)][:1]
            elif term.op == "implies" and holds(term):
                parts = parts[1:] if holds(parts[1]) else parts[:1]
            elif term.op == "if":
                parts = [parts[0], parts[1 if holds(parts[0]) else 2]]
            elif term.op in ("defined", "lambda", "forall", "choice"):
                parts = ()
            truth = holds(term) if term.op == "forall" else None
            pending += reversed([*parts, *self._consequences.get((term, truth), ())])
        check_deadline()
        return list(seen)

    def _candidates(self, relevant: list[Term]) -> Iterator[tuple[Lemma, int]]:
        matcher = Matcher(relevant, self._ground.value)
        for term in relevant:
            depth = self._depths.get(term, 0)
            if term.op == "forall" and not self._ground.holds(term):
                yield Lemma("counterexample", term), depth
            elif term.op == "forall":
                yield from self._instances(term, depth, matcher)
            elif term.op == "==" and term.args[0].type.name == "function" and term.args[0] is not term.args[1]:
                yield Lemma("extensionality", term), depth + self._ground.holds(term)
            elif term.op == "choice":
                yield Lemma("choice", term), depth + 1
            elif term.op in ("apply", "sqrt", "exp", "ln") and _computable_facts(term):
                yield Lemma("evaluate", term), depth
            elif term.op == "apply" and (cost := _unfolding_cost(term)) is not None:
                yield Lemma("unfold", term), depth + cost
        for uses in matcher.by_head.values():
            yield from self._possibly_equal([each for each in uses if each.op == "apply"][:_MOST_COMPARED])

    def _instances(self, universal: Term, depth: int, matcher: Matcher) -> Iterator[tuple[Lemma, int]]:
        """The simplest instance for each value in the model, unless one with that value is there already."""
        best: dict[int, tuple[Lemma, int]] = {}
        covered = set()
        for value, source, doubt in matcher.matches(universal):
            lemma, cost = Lemma("instance", universal, value), max(depth, self._depths.get(source, 0)) + 1 + doubt
            key = self._ground.value(value)
            if lemma in self._tried:
                covered.add(key)
            elif key not in best or cost < best[key][1]:
                best[key] = lemma, cost
        for key, (lemma, cost) in best.items():
            yield lemma, cost + 3 * (key in covered)

    def _possibly_equal(self, uses: list[Term]) -> Iterator[tuple[Lemma, int]]:
        """If f(A) and f(B) differ, A and B must: ask for an element that tells them apart."""
        value = self._ground.value
        for one, other in combinations(uses, 2):
            if value(one) != value(other):
                apart = [(a, b) for a, b in zip(one.args, other.args, strict=True) if value(a) != value(b)]
                if len(apart) == 1 and apart[0][0].type.name == "function" and apart[0][0] is not one.args[0]:
                    depth = max(self._depths.get(one, 0), self._depths.get(other, 0))
                    yield Lemma("extensionality", make("==", *apart[0]), one), depth + 3


def _unfolding_cost(use: Term) -> int | None:
    """None unless it uses a definition. The library's plumbing is free, so that notions are what is counted."""
    head = use
    while head.op == "apply":
        head = head.args[0]
    if head.op != "defined" or use.type.name == "function":
        return None
    name, falling = head.data
    return 0 if falling is None and (name.startswith("_") or name == "Classes") else 2


@lru_cache(maxsize=10_000)
def _computable_facts(term: Term) -> tuple[Term, ...]:
    """Closed terms that the kernel can compute, and that give this term's value or close bounds on it."""
    if term.free or term.type not in (BOOL, REAL):
        return ()
    with time_limit(_SECONDS_TO_EVALUATE):
        with suppress(Unsettled, RecursionError):
            evaluation.value_of(term)
            return (term,)
        with suppress(Unsettled, RecursionError):
            if term.type == REAL:
                low = evaluation.value_of(make("floor", make("mul", term, number(_DIGITS)))).data / _DIGITS
                return make("<=", number(low), term), make("<", term, number(low + Fraction(1, _DIGITS)))
    return ()
