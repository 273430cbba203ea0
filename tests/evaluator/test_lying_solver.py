"""A model from the solver proves nothing until it is replayed."""

import pytest

from lfl.kernel.typed.types import BOOL
from lfl.logic.solver import Model, Solver
from tests.support import check

CLASSES = """
class Rays = { x in Real | x <= t } for t in Real
class Spans = { x in Real | s <= x <= t } for s, t in Real
class Slopes = { x in 0..2 | s * x <= t } for s, t in Real
class Void = { x in 0..2 | x <= s + t } for s, t in Real where s + t < 0
class Pair = { x in Real | x <= t } for t in 0..1
class Tiny = { x in 0..1 | x <= t } for t in Real
class Multiples = { x in 0..3 | exists m in Int: m * m * k == x } for k in 1..3
class Finals = { x in Nat | x >= k } for k in Real
class Points = { x in Real | x == k } for k in Int
class Thin = { x in Real | x <= k } for k in Int where 0 <= k and k + k <= 2
"""

# Each is false, and would follow from a model that is none.
FALSE = [
    "vc(Rays) >= 2 by points({1, 2})",
    "shatters(Spans, {1, 2, 3}) by points({1, 2, 3})",
    "growth(Slopes, 3) >= 7 by points({0, 1, 2})",
    "growth(Rays, 2) >= 4 by unfolding",
    "growth(Tiny, 3) <= 0 by placements",
    "littlestone(Pair) >= 2 by unfolding",
    "teaching(Pair) >= 2 by unfolding",
    "vc(Multiples) == 0 by table",
    "vc(Void) >= 1 by table",
    "size({ x in Int | 0 < x^2 < 5 }) >= 5 by counting",
    "not identifiable(Finals) by angluin",
    "not has_telltale(Finals, Finals(2)) by angluin",
    "not telltale(Finals, Finals(2), {2}) by angluin",
    "not finite_thickness(Thin) by thickness",
    "not finite_thickness(Points) by ramsey",
    "infinite_elasticity(Finals) by ramsey",
    "exists x in Real: x^2 < 0 by decision",
]


class Invented(Model):
    def __init__(self, seed):
        self._values, self._seed = {}, seed

    def _read(self, variable):
        value = self._seed + len(self._values)
        return value % 2 == 0 if variable.type == BOOL else value


def lie(monkeypatch, lies, instead_of_none):
    """Invent the first few answers: in place of "no model", or else of a model."""
    honest, told = Solver.solve, []

    def solve(solver, *assumptions, **options):
        model = honest(solver, *assumptions, **options)
        if (model is None) != instead_of_none or len(told) >= lies:
            return model
        told.append(Invented(7 * len(told)))
        return told[-1]

    monkeypatch.setattr(Solver, "solve", solve)
    return told


@pytest.mark.parametrize("lies", [1, 6])
@pytest.mark.parametrize("claim", FALSE)
def test_an_invented_model_proves_nothing_false(monkeypatch, claim, lies):
    told = lie(monkeypatch, lies, instead_of_none=True)
    assert check(f"{CLASSES}claim {claim}", search=False).verdict in ("unknown", "rejected")
    assert told


@pytest.mark.parametrize("claim", FALSE)
def test_an_honest_solver_rejects_the_same_proofs(claim):
    assert check(f"{CLASSES}claim {claim}", search=False).verdict == "rejected"


@pytest.mark.parametrize("claim", ["vc(Slopes) <= 1 by table", "size(Slopes) <= 5 by table", "vc(Void) >= 1 by table"])
@pytest.mark.parametrize("lies", [1, 6])
def test_wrong_values_in_a_model_give_no_wrong_table(monkeypatch, claim, lies):
    told = lie(monkeypatch, lies, instead_of_none=False)
    assert check(f"{CLASSES}claim {claim}", search=False).verdict in ("unknown", "rejected")
    assert told
