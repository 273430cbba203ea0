"""Finite classes, and classes with a built-in operand."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.flat.classes import flat_class
from lfl.evaluator.listings import small_listing
from lfl.evaluator.procedures import satisfy
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, function, make, string, variable
from lfl.kernel.typed.types import INT, LANGUAGE, STRING
from lfl.logic import formulas as f
from lfl.properties.automatic.evaluation.operations import languages
from lfl.properties.elasticity.evaluation.classes import is_finite, lies_in, operands
from lfl.properties.elasticity.evaluation.members import is_infinite, member_at
from lfl.properties.elasticity.witnesses import offer_chain, optional
from lfl.properties.goals import Goal
from lfl.properties.identification.evaluation.built_in import all_strings, gaps_of, includes_class, is_deletion_closed
from lfl.properties.identification.implications import FLAWS
from lfl.properties.identification.operands import union_of

_MOST_LISTED = 50


def finite_class(goal: Goal) -> None:
    if goal.op != "self_monitoring" and is_finite(goal.evaluator, goal.args[0]):
        goal.offer(goal.op not in FLAWS, "finiteness")
        if goal.op == "has_telltale":
            goal.offer(False, "finiteness")


def built_in(goal: Goal) -> None:
    parts = operands(goal.args[0])
    families = [each for each in parts if isinstance(each, Family)]
    if not families:
        return
    wide = [each for each in families if includes_class(each, "Finite")]
    if goal.op == "vc":
        _dimension(goal, families, wide)
    elif goal.op in ("infinite_elasticity", "finite_thickness"):
        for family in families:
            for element, member in _elastic_sequences(goal, family):
                goal.offer(goal.op in FLAWS, "sequences", element, member)
        if goal.op == "infinite_elasticity":
            goal.offer(True, "gaps")
    elif goal.op == "self_monitoring":
        for family in families:
            _nested_pair(goal, family)
        goal.offer(False, "gaps")
    else:
        _limits(goal, parts, families, bool(wide))


def _dimension(goal: Goal, families: list[Family], wide: list[Family]) -> None:
    for family in wide:
        goal.at_least(math.inf, "gold", all_strings(family))
    if any(map(is_deletion_closed, families)):
        goal.at_least(math.inf, "subsequences")
        goal.exactly(1, "subsequences")
    if any(includes_class(each, "Cofinite") for each in families):
        goal.at_least(math.inf, "gaps")
    elif counts := [count for count in map(gaps_of, families) if count is not None]:
        goal.exactly(max(counts), "gaps")
        goal.at_least(max(counts), "gaps")


def _growing(goal: Goal, family: Family, n: Term) -> Term:
    w = variable("w", STRING)
    condition = function([w], make("<=", make("len", w, type=INT), n))
    everything = goal.evaluator.term_of(all_strings(family))
    return function([n], make("comprehension", everything, condition, type=LANGUAGE, data=False))


def _elastic_sequences(goal: Goal, family: Family) -> Iterator[tuple[Term, Term]]:
    n = variable("n", INT)
    everything = goal.evaluator.term_of(all_strings(family))

    def run(length: Term) -> Term:
        return make("repeat", string(family.alphabet[:1]), length, type=STRING)

    if includes_class(family, "Finite") or is_deletion_closed(family):
        yield function([n], run(f.add(n, f.ONE))), _growing(goal, family, n)
    elif includes_class(family, "Cofinite") or gaps_of(family) == 1:
        without = make("minus", everything, make("set", run(n), type=LANGUAGE), type=LANGUAGE)
        yield function([n], run(n)), function([n], without)


def _nested_pair(goal: Goal, family: Family) -> None:
    """A member inside another defeats a learner that must announce its final guess."""
    everything, n = all_strings(family), variable("n", INT)
    short = frozenset({(), *((each,) for each in family.alphabet)})
    candidates = [frozenset(), frozenset({()}), short, everything.minus(everything.from_words([()])), everything]
    members = [each for each in candidates if goal.evaluator.contains(family, each)]
    for inner, outer in combinations(members, 2):
        if goal.evaluator.subset(inner, outer):
            goal.offer(False, "rivals", inner, function([n], goal.evaluator.term_of(outer)))


def _limits(goal: Goal, parts: list[Any], families: list[Family], has_finite_sets: bool) -> None:
    """Look for a member with no tell-tale among a few likely ones."""
    evaluator, holds = goal.evaluator, goal.op in FLAWS
    if goal.op in ("limit_point", "has_limit_point") and all(lies_in(each, "Cofinite") for each in families):
        goal.offer(False, "gaps")
    for member in goal.args[1:] or _infinite_members(goal, parts, families):
        with optional():
            if not evaluator.contains(goal.args[0], member):
                if goal.args[1:]:
                    goal.offer(False, "angluin" if goal.op == "has_telltale" else "ramsey")
                continue
            if has_finite_sets or any(map(is_deletion_closed, families)):
                goal.offer(holds, "gold", member)
            if goal.op in FLAWS and (others := [each for each in parts if not isinstance(each, Family)]):
                offer_chain(goal, holds, member, union_of(others))
            if goal.op == "identifiable":
                lacking = make("not", evaluator.question("has_telltale", (goal.args[0], member)).term)
                if goal.lemma(lacking, goal.proof("angluin")):
                    goal.offer(False, "hierarchy", member)


def _infinite_members(goal: Goal, parts: list[Any], families: list[Family]) -> Iterator[Any]:
    evaluator = goal.evaluator
    for family in families:
        everything = all_strings(family)
        first = zip(range(gaps_of(family) or 0), everything.words(family.alphabet), strict=False)
        yield everything.minus(everything.from_words(word for _, word in first)) if gaps_of(family) else everything
    for part in parts:
        if not isinstance(part, Family):
            with suppress(Unsettled):
                listed = small_listing(evaluator, part, _MOST_LISTED)
                yield from _likely_limits(goal, part) if listed is None else map(evaluator.as_set, listed)


def _likely_limits(goal: Goal, collection: Any) -> Iterator[Any]:
    """The first infinite member of each part, and the union of all its members."""
    from lfl.properties.automatic.evaluation.procedures import language_of

    evaluator = goal.evaluator
    flat = flat_class(evaluator, collection)
    for part in flat.parts:
        if (found := satisfy(evaluator, is_infinite(flat, part), part.parameters)) is not None:
            yield evaluator.as_set(evaluator.value(member_at(evaluator, part, found)))
        in_some_member = f.all_of([flat.universe, f.exists(part.parameters, f.all_of([part.valid, part.member]))])
        yield language_of(in_some_member, flat.point, languages(evaluator))
