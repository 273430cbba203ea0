"""Substitution, evaluation and the solver step, against an interpreter over small models."""

from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from lfl.kernel.hol import solver
from lfl.kernel.hol.definitions import unfolded
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.terms import Term, apply, for_all, function, make, number, with_types
from lfl.kernel.hol.types import BOOL, REAL
from lfl.kernel.limits import Unsettled, time_limit
from tests.kernel.oracle import POINT, Model, Terms, Undecided, falsified, same

SEEDS = st.integers(0, 10**9)


def outcomes(trial, examples):
    """How often the trial gave each result, so that a test can tell that it compared something."""
    tally = Counter()

    @settings(max_examples=examples)
    @given(SEEDS)
    def run(seed):
        with suppress(Undecided, Unsettled), time_limit(5):
            tally[trial(seed)] += 1

    run()
    return tally


def test_substitution_gives_the_variables_their_values():
    def trial(seed):
        terms, model = Terms(seed), Model(seed)
        body = terms.of(terms.chance.choice(terms.kinds), 4)
        variables = list(dict.fromkeys(terms.variable(terms.chance.choice(terms.kinds)) for _ in range(3)))
        values = [terms.of(each.type, 2) for each in variables]
        expected = Model(seed, zip(variables, map(model.value, values), strict=True)).value(body)
        assert same(model.value(apply(function(variables, body), *values)), expected)
        assert function(variables, body).free <= body.free - set(variables)
        return not body.free.isdisjoint(variables)

    assert outcomes(trial, 150)[True] > 50


def test_reductions_under_binders_keep_the_value():
    def reduced(term):
        return make(term.op, *map(reduced, term.args), data=term.data)

    def trial(seed):
        term = Terms(seed).of(BOOL, 4)
        assert Model(seed).value(reduced(term)) == Model(seed).value(term)
        return reduced(term) is not term

    assert outcomes(trial, 200)[True] > 50


def test_a_type_for_a_type_variable_is_as_a_model_with_those_points():
    def trial(seed):
        terms = Terms(seed)
        formula = terms.of(BOOL)
        closed = function(sorted(formula.free, key=lambda x: repr(x.data)) or [terms.variable(POINT)], formula)
        typed, model = with_types(closed, ((POINT, BOOL),)), Model(seed, points=[False, True])
        arguments = [model.value(terms.variable(each)) for each in closed.data]
        assert "?X" not in repr(typed.type)
        assert Model(seed).value(typed)(*arguments) == model.value(closed)(*arguments)
        return typed is not closed

    assert outcomes(trial, 100)[True] > 40


def test_what_is_computed_is_the_value_in_every_model():
    def trial(seed):
        terms = Terms(seed, computable=True)
        term = terms.of(terms.chance.choice([BOOL, REAL]), 4)
        value = Evaluation({}.get).result(term)
        assert all(model.value(term) == model.value(value) for model in (Model(seed), Model(seed + 1)))
        return value.op

    assert min(outcomes(trial, 200)[each] for each in ("number", "and", "or")) > 15


def test_an_unfolded_use_has_the_same_value():
    def trial(seed):
        terms = Terms(seed)
        use = apply(terms.definition(), terms.of(REAL, 1), terms.of(REAL, 1))
        assert Model(seed).value(unfolded(use)) == Model(seed).value(use)
        return use.args[0].data[1]

    assert min(outcomes(trial, 80)[each] for each in (None, 0, 1)) > 10


def test_the_solver_never_contradicts_what_holds_in_a_model():
    """Each part of some terms is given its value in one model, so any false axiom about a part is contradicted."""

    def parts(term):
        return [term] * (not term.loose) + [each for part in term.args if term.op != "defined" for each in parts(part)]

    def trial(seed):
        terms, model, facts = Terms(seed), Model(seed), []
        for part in dict.fromkeys(each for _ in range(3) for each in parts(terms.of(BOOL))):
            if part.type == BOOL:
                facts.append(part if model.value(part) else make("not", part))
            elif part.type == REAL:
                facts.append(make("==", part, number(model.value(part))))
        assert not solver.is_contradictory(facts)
        return True

    assert outcomes(trial, 60)[True] > 40


def test_the_solver_agrees_on_closed_arithmetic():
    def is_plain(term):
        return term.op not in ("apply", "div", "floor") and all(map(is_plain, term.args))

    def trial(seed):
        formula = Terms(seed, computable=True).of(BOOL, 2)
        if is_plain(formula):
            assert solver.is_contradictory([formula]) != Model(seed).value(formula)
        return is_plain(formula)

    assert outcomes(trial, 60)[True] > 20


def test_the_interpreter_tells_a_false_sequent_from_a_true_one():
    x = Terms(0).variable(POINT)
    holds = apply(Term("constant", (), ("P", function([x], make("and")).type)), x)
    assert falsified([holds], for_all(x, holds))
    assert not falsified([for_all(x, holds)], holds)
