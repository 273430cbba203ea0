"""A parameter with few values, where it makes the formula nonlinear, is replaced by a case for each value."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from lfl.kernel.typed.terms import Term, subterms
from lfl.logic import formulas as f
from lfl.logic.terms import variables_of
from lfl.properties.dimension.evaluation.conditions import atoms, replaced
from lfl.properties.dimension.evaluation.definition import Definition, constants
from lfl.properties.dimension.evaluation.ranges import finite_ranges

_MOST_CASES = 64


def awkward_parameters(definition: Definition, atom: Term, ranges: Mapping[Term, Sequence[Any]]) -> list[Term]:
    awkward = [each.args[1] for each in subterms(atom) if each.op == "pow" and definition.mixed(each)]
    awkward += [each for each in subterms(atom) if each.op in ("mul", "mod") and not each.free <= atom.free]
    chosen = [each for each in variables_of(*awkward) if each in ranges]
    return chosen if prod(len(ranges[each]) for each in chosen) <= _MOST_CASES else []


def by_cases(definition: Definition) -> Term:
    """Membership, for valid parameters, with constants for such exponents, and for such factors under a quantifier."""
    ranges, split = finite_ranges(definition.parameters, definition.valid), {}
    for atom in atoms(definition.holds) if ranges else ():
        if chosen := awkward_parameters(definition, atom, ranges):
            cases = (
                dict(zip(chosen, constants(row), strict=True)) for row in product(*map(ranges.__getitem__, chosen))
            )
            split[atom] = f.any_of(
                f.all_of([*map(f.equal, case, case.values()), f.instantiate(atom, case)]) for case in cases
            )
    return replaced(definition.holds, split) if split else definition.holds
