"""The least solution of a formula, which does not depend on the models that the solver happens to give."""

from collections.abc import Sequence

from lfl.kernel.typed.terms import Term, number
from lfl.languages.powers.integers import plus, value_at
from lfl.logic import formulas as f
from lfl.logic.solver import Model, Solver


def least_model(solver: Solver, costs: Sequence[Term]) -> Model | None:
    """Make each cost in turn as small as it can be. No cost may be negative."""
    model, fixed = solver.solve(), list[Term]()
    if model is None:
        return None
    for cost in costs:
        low = 0
        while low < (high := value_at(cost, model)):
            middle = min(2 * low, (low + high - 1) // 2)
            better = solver.solve(*fixed, f.at_most(cost, number(middle)))
            low, model = (low, better) if better else (middle + 1, model)
        fixed.append(f.at_most(cost, number(low)))
    return model


def least_vector(solver: Solver, vector: Sequence[Term]) -> tuple[int, ...] | None:
    """The values of natural variables that have the least sum, and among those come first."""
    model = least_model(solver, [plus(*vector), *vector[:-1]])
    return None if model is None else tuple(model[each] for each in vector)
