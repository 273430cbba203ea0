from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.kernel import reals
from lfl.kernel.hol.solver import SolverNeeded, backend, solver_withheld
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import make, number, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from lfl.logic.simplest import simplest
from lfl.logic.solver import Approximate, Model, Solver, solve

m, n, x = variable("m", INT), variable("n", INT), variable("x", REAL)
BOX = range(-3, 4)
INSIDE = f.all_of(bound for each in (m, n) for bound in (f.at_most(number(-3), each), f.at_most(each, number(3))))

constants = st.fractions(-3, 3, max_denominator=3).map(number)
moduli = st.integers(1, 4).map(number)
numbers = st.recursive(
    st.sampled_from([m, n]) | constants,
    lambda inner: st.one_of(
        st.builds(f.add, inner, inner),
        st.builds(f.mul, constants, inner),
        st.builds(f.neg, inner),
        st.builds(f.mod, inner, moduli),
        st.builds(lambda a, b: f.floor(f.div(a, b)), inner, constants),
    ),
    max_leaves=4,
)
atoms = st.one_of([st.builds(each, numbers, numbers) for each in (f.less, f.at_most, f.equal)])
linear = st.recursive(
    atoms,
    lambda inner: st.builds(f.not_, inner) | st.builds(f.iff, inner, inner) | st.lists(inner, max_size=3).map(f.any_of),
    max_leaves=4,
)


@given(linear)
def test_the_solver_finds_the_least_model_that_brute_force_does(formula):
    holds = f.compiled(formula, [m, n])
    expected = [pair for pair in product(sorted(BOX, key=lambda v: (abs(v), v < 0)), repeat=2) if holds(pair)]
    solver = Solver(INSIDE, formula)
    model = solver.solve()
    assert (model is None) == (not expected)
    if model:
        least = simplest(solver, model, [m, n])
        assert (least[m], least[n]) == expected[0]


def test_elimination_keeps_the_meaning():
    multiple = without_quantifiers(f.exists([m], f.all_of([f.less(f.ZERO, m), f.equal(n, f.mul(number(3), m))])))
    assert [each for each in range(-6, 10) if f.compiled(multiple, [n])([each])] == [3, 6, 9]


def test_a_scope_drops_what_was_added_in_it():
    solver = Solver(f.less(m, n))
    with solver.scope():
        solver.add(f.less(n, x), f.less(x, m))
        assert solver.solve() is None
    assert solver.solve(f.less(n, x)) is not None
    assert solver.solve(f.less(n, x), f.less(n, m)) is None
    assert solver.core(f.less(n, x), f.less(n, m)) == [f.less(n, m)]


def test_an_algebraic_model_is_exact():
    model = solve(f.equal(f.power(x, number(3)), number(2)))
    assert reals.compare(reals.power(model[x], 3), 2) == 0


def test_an_approximated_function_gives_no_model():
    with pytest.raises(Approximate):
        solve(f.less(make("exp", x, type=REAL), f.mul(number(2), x)))


def test_the_solver_can_be_withheld():
    with solver_withheld(), pytest.raises(SolverNeeded):
        solve(f.less(m, n))


def test_a_truth_value_that_the_model_leaves_as_a_formula_is_not_read_as_false():
    z3, flag = backend(), variable("flag", BOOL)
    engine = z3.Then("solve-eqs", "smt").solver()
    engine.from_string("(declare-const b Bool) (assert (= b (exists ((k Int)) (= (* k k) 4))))")
    assert engine.check() == z3.sat
    with pytest.raises(Unsettled, match="no truth value"):
        Model(engine.model(), {flag: "b"})[flag]
