"""Substitutability and tail closure: short counterexamples first, and then all exponents of word powers."""

from contextlib import suppress

from lfl.evaluator.findings import note
from lfl.evaluator.values import ordered
from lfl.kernel.limits import OutOfTime, seconds_left, time_limit
from lfl.languages.powers.closure import leaves
from lfl.properties.contextfree.members import Members, acceptor
from lfl.properties.goals import Goal
from lfl.properties.powers.evaluation.conversion import powers_of
from lfl.properties.powers.explanations import exchanges_among, least_members
from lfl.search.exchanges import ExchangeSearch

# Symbols to list, the longest member, and contexts and answers to remember.
_QUICK = 20_000, 40, 2_500
_THOROUGH = 1_000_000, 100, 400_000
_STAND_INS = (0, 1, 2, 4, 8, 16, 64, 256, 1024)


def settle(goal: Goal) -> None:
    language, family = goal.args
    powers = powers_of(goal.evaluator, language)
    if None in family.sizes:
        if powers:
            _at_some_index(goal)
        else:
            goal.remark(note("searched", "`*` is settled only for a regular language or for word powers"))
        return
    with suppress(OutOfTime), time_limit(seconds_left() * (0.2 if powers else 0.9)):
        _search(goal, *(_QUICK if powers else _THOROUGH))
    if powers and not goal.offer(True, "exponents", *family.sizes):
        for each in exchanges_among(least_members(powers, leaves, family.sizes), *family.sizes):
            if not powers.accepts(each.result):
                goal.offer(False, "exchange", *each)


def _at_some_index(goal: Goal) -> None:
    """Most languages that are closed at some index are so at a small one, which is quicker to check."""
    for size in _STAND_INS:
        goal.offer(True, "exponents", *(size if each is None else each for each in goal.args[1].sizes))
        if size == 1:
            goal.offer(False, "long_exchanges")


def _search(goal: Goal, symbols: int, longest: int, room: int) -> None:
    evaluator, (language, family) = goal.evaluator, goal.args
    members, search = (
        Members(evaluator, language, symbols, longest),
        ExchangeSearch(acceptor(evaluator, language), *family.sizes),
    )
    try:
        for level in members:
            if found := {each.result: each for each in reversed(search.add(level))}:
                goal.offer(False, "exchange", *found[ordered(found, evaluator.alphabet)[0]])
                return
            if search.size > room:
                return
    finally:
        if members.reached >= 0:
            goal.remark(
                note("searched", "no counterexample from members of length up to {length}", length=members.reached)
            )
