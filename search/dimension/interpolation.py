"""One formula for the members of all labellings, where membership is one comparison, linear in the parameters."""

from collections.abc import Sequence

from lfl.kernel.typed.terms import TRUE, number
from lfl.kernel.typed.types import REAL
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from lfl.properties.dimension.evaluation.arrays import stays_rational
from lfl.properties.dimension.evaluation.comparisons import comparison
from lfl.properties.dimension.evaluation.definition import Definition, Values, constants
from lfl.search.dimension.members import is_rational, rational_values
from lfl.search.dimension.traits import can_sample


def can_interpolate(definition: Definition) -> bool:
    parameters, compared = definition.parameters, comparison(definition, definition.holds)
    if compared is None or definition.valid is not TRUE or not can_sample(definition):
        return False
    linear = {(), *((each,) for each in parameters if each.type == REAL)}
    return stays_rational(definition.holds) and all(row.keys() <= linear for row in compared.terms.values())


def interpolation(definition: Definition, points: Sequence[Values]) -> list[Values] | None:
    """For each parameter, its value in a member that holds no point, and then what to add to bring in each point."""
    negated, parameters = definition.holds.op == "not", definition.parameters
    atom = definition.holds.args[0] if negated else definition.holds
    if not all(map(is_rational, points)):
        return None
    values = [definition.at(f.sub(*atom.args), constants(point)) for point in points]
    true, false = number(0 if atom.op == "==" else -1), f.ONE
    inside, outside = (false, true) if negated else (true, false)
    solver, members = Solver(), []
    for chosen in (None, *range(len(points))):
        model = solver.solve(*(f.equal(each, inside if at == chosen else outside) for at, each in enumerate(values)))
        if model is None:
            return None
        members.append(rational_values(model, parameters))
    return [(start, *(value - start for value in moved)) for start, *moved in zip(*members, strict=True)]
