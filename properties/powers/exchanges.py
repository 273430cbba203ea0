"""Substitutability and tail closure: short counterexamples first, and then all exponents of word powers."""

from contextlib import suppress

from lfl.kernel.findings import note
from lfl.kernel.powers.conversion import powers_of
from lfl.kernel.values import ordered
from lfl.languages.powers.closure import exchange
from lfl.languages.powers.integers import plus
from lfl.languages.powers.language import Powers
from lfl.logic.limits import OutOfTime, seconds_left, time_limit
from lfl.logic.solver import Solver
from lfl.properties.contextfree.members import Members, acceptor
from lfl.properties.goals import Goal
from lfl.search.exchanges import ExchangeSearch, Forced
from lfl.search.least import least_model

_QUICK = 20_000, 16
_THOROUGH = 1_000_000, 100
_MOST_REMEMBERED = 400_000
_STAND_INS = (0, 1, 2, 4, 8)


def settle(goal: Goal) -> None:
    language, family = goal.args
    powers = powers_of(goal.kernel, language)
    if None in family.sizes:
        for size in _STAND_INS if powers else ():
            goal.offer(True, "exponents", *(size if each is None else each for each in family.sizes))
        return
    with suppress(OutOfTime), time_limit(seconds_left() * (0.2 if powers else 0.9)):
        _search(goal, *(_QUICK if powers else _THOROUGH))
    if powers and not goal.offer(True, "exponents", *family.sizes):
        forced = _least_violation(powers, family.sizes)
        if forced:
            goal.offer(False, "exchange", *forced)


def _search(goal: Goal, symbols: int, longest: int) -> None:
    kernel, (language, family) = goal.kernel, goal.args
    members, search = (
        Members(kernel, language, symbols, longest),
        ExchangeSearch(acceptor(kernel, language), *family.sizes),
    )
    try:
        for level in members:
            if found := {each.result: each for each in reversed(search.add(level))}:
                goal.offer(False, "exchange", *found[ordered(found, kernel.alphabet)[0]])
                return
            if search.size > _MOST_REMEMBERED:
                return
    finally:
        if members.reached >= 0:
            goal.remark(
                note("searched", "no counterexample from members of length up to {length}", length=members.reached)
            )


def _least_violation(language: Powers, sizes: tuple[int, ...]) -> Forced | None:
    case = exchange(language, *sizes)
    lengths = [each.string.length for each in case.members]
    model = least_model(Solver(case.escapes(language)), [plus(*lengths), *lengths[:2], *case.cuts])
    if model is None:
        return None
    first, second, third = (each.string.at(model) for each in case.members)
    left, right, other_left = (model[cut] for cut in case.cuts)
    factor = first[left : len(first) - right]
    contexts = first[len(first) - right :], third[:other_left], third[other_left + len(factor) :]
    return Forced(first[:left], factor, second[left : len(second) - right], *contexts)
