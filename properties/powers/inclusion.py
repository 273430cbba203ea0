"""Inclusion of a word-power language in another, or else the shortest string outside it, and the first such."""

from collections.abc import Iterable

from lfl.evaluator.values import ordered
from lfl.kernel.typed.terms import Term, number
from lfl.languages.powers.closure import outside
from lfl.languages.powers.least import least_model
from lfl.languages.powers.strings import Spelled
from lfl.languages.words import Word
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, solve
from lfl.logic.terms import variables_of
from lfl.properties.goals import Goal
from lfl.properties.powers.evaluation.conversion import membership, powers_of

_MOST_TIES = 200


def compare(goal: Goal) -> None:
    evaluator = goal.evaluator
    with evaluator.mode(inside_rule=True):
        smaller = powers_of(evaluator, goal.args[0])
        if smaller is None:
            return
        if larger := powers_of(evaluator, goal.args[1]):
            cases = [(each.string, condition) for each, condition in outside(smaller, larger)]
        else:
            missing = smaller.where(lambda part: f.not_(membership(evaluator, part.string, goal.args[1])))
            cases = [(part.string, part.condition) for part in missing.parts]
    if words := _shortest(cases):
        goal.offer(False, "witness", ordered(words, evaluator.alphabet)[0])
    elif larger and any(solve(part.condition) for part in smaller.parts):  # the general rule warns of an empty set
        goal.offer(True, "side_by_side")


def _shortest(cases: Iterable[tuple[Spelled, Term]]) -> list[Word]:
    """The shortest strings of each case."""
    found = []
    for string, condition in cases:
        solver = Solver(condition)
        model = least_model(solver, [string.length])
        if model is not None:
            solver.add(f.equal(string.length, number(len(string.at(model)))))
        for _ in range(_MOST_TIES):
            if model is None:
                break
            found.append(string.at(model))
            solver.add(f.not_(f.all_of(f.equal(each, number(model[each])) for each in variables_of(string.length))))
            model = solver.solve()
    return found
