"""Each condition of each rule, with a proof that meets it and one that just fails to."""

from fractions import Fraction

import pytest

from lfl.kernel.hol import rules, solver
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.rules import Rejection, Sequent, Step, Theorem, check
from lfl.kernel.hol.terms import FALSE, TRUE, Term, apply, for_all, function, is_whole, make, number, variable
from lfl.kernel.hol.types import BOOL, REAL, Type, function_type, set_type
from lfl.kernel.limits import Unsettled, time_limit
from lfl.kernel.second_solver import second_opinion

POINT, STRING = Type("?X"), Type("string")
ZERO, ONE, TWO, HALF = map(number, (0, 1, 2, Fraction(1, 2)))
X, Y, Z = (variable(each, REAL) for each in "xyz")
P, Q = variable("p", BOOL), variable("q", BOOL)
A, B = variable("A", set_type(REAL)), variable("B", set_type(REAL))
F = variable("f", function_type([REAL], REAL))
LOOSE = Term("bound", (), (0, BOOL))


def op(name):
    return lambda *args: make(name, *args)


NOT, AND, OR, IMPLIES = map(op, ["not", "and", "or", "implies"])
EQ, LT, LE, ADD, MUL, DIV = map(op, ["==", "<", "<=", "add", "mul", "div"])


def reflexive(kind):
    return for_all(variable("x", kind), EQ(*[variable("x", kind)] * 2))


def literal(text):
    return make("literal", data=(tuple(text), STRING))


def counting(step):
    """f(x) = if x == 0 then 0 else f(x + step) + 1"""
    body = make("if", EQ(X, ZERO), ZERO, ADD(apply(F, ADD(X, number(step))), ONE))
    return make("defined", function([F, X], body), data=("count", 0))


ALL_IN_A, COUNT = for_all(X, apply(A, X)), counting(-1)
DOUBLE = make("defined", function([X], ADD(X, X)), data=("double", None))
BELOW = make("defined", function([X], function([Y], LT(Y, X))), data=("below", None))
LIBRARY = {"reflexive": reflexive(POINT), "free": EQ(X, X), "loose": LOOSE, "number": ONE}.get


def assume(formula):
    return Step("assume", (), formula)


def after(formula, rule, term=FALSE):
    return [assume(formula), Step(rule, (0,), term)]


def alone(rule, term):
    return [Step(rule, (), term)]


def cite(name, *typing):
    return [Step("theorem", name=name, typing=typing)]


# A proof, and the hypotheses and the formula of the sequent that it derives.
VALID = {
    "assume": ([assume(P)], [P], P),
    "discharge": (after(P, "discharge", P), [], IMPLIES(P, P)),
    "discharge another": (after(P, "discharge", Q), [P], IMPLIES(Q, P)),
    "generalise": (after(apply(A, X), "generalise", Y), [apply(A, X)], for_all(Y, apply(A, X))),
    "generalise once discharged": (
        [*after(P, "discharge", P), Step("generalise", (1,), P)],
        [],
        for_all(Q, IMPLIES(Q, Q)),
    ),
    "instantiate": (after(ALL_IN_A, "instantiate", ONE), [ALL_IN_A], apply(A, ONE)),
    "instantiate without capture": (
        after(for_all(X, for_all(Y, LE(X, Y))), "instantiate", Y),
        [for_all(X, for_all(Y, LE(X, Y)))],
        for_all(Z, LE(Y, Z)),
    ),
    "choose": (
        after(NOT(ALL_IN_A), "choose"),
        [NOT(ALL_IN_A)],
        NOT(apply(A, make("choice", function([X], NOT(apply(A, X)))))),
    ),
    "extensionality": (alone("extensionality", EQ(A, B)), [], EQ(EQ(A, B), for_all(X, EQ(apply(A, X), apply(B, X))))),
    "extensionality without capture": (
        alone("extensionality", same := EQ(F, function([X], variable(0, REAL)))),
        [],
        EQ(same, for_all(X, EQ(apply(F, X), variable(0, REAL)))),
    ),
    "unfold": (alone("unfold", apply(DOUBLE, Y)), [], EQ(apply(DOUBLE, Y), ADD(Y, Y))),
    "unfold a membership": (alone("unfold", use := apply(apply(BELOW, ONE), X)), [], EQ(use, LT(X, ONE))),
    "evaluate a number": (alone("evaluate", apply(COUNT, TWO)), [], EQ(apply(COUNT, TWO), TWO)),
    "evaluate a formula": (alone("evaluate", less := LT(make("exp", ONE), TWO)), [], NOT(less)),
    "decide": (alone("decide", square := for_all(X, LE(ZERO, MUL(X, X)))), [], square),
    "decide a false formula": (alone("decide", strict := for_all(X, LT(ZERO, MUL(X, X)))), [], NOT(strict)),
    "detach": ([assume(IMPLIES(P, Q)), assume(P), Step("detach", (0, 1))], [IMPLIES(P, Q), P], Q),
    "replace": (
        [assume(LT(Y, ONE)), assume(EQ(X, Y)), Step("replace", (0, 1), LT(X, ONE))],
        [LT(Y, ONE), EQ(X, Y)],
        LT(X, ONE),
    ),
    "replace formulas": (
        [assume(OR(TRUE, FALSE)), assume(P), assume(NOT(Q)), Step("replace", (0, 1, 2), OR(P, Q))],
        [OR(TRUE, FALSE), P, NOT(Q)],
        OR(P, Q),
    ),
    "solve": ([assume(P), assume(Q), Step("solve", (0, 1), AND(P, Q))], [P, Q], AND(P, Q)),
    "theorem": (cite("reflexive"), [], reflexive(POINT)),
    "theorem at a type": (cite("reflexive", (POINT, A.type)), [], reflexive(A.type)),
}

# A near miss, and the condition that its last step fails.
NEAR_MISSES = [
    ([Step("discharge", (0,), P)], "earlier premises"),
    ([assume(P), Step("discharge", (-1,), P)], "earlier premises"),
    (alone("trust", P), "known rule"),
    (after(P, "assume", P), "number of premises"),
    ([assume(P), Step("discharge", (0, 0), P)], "number of premises"),
    (alone("discharge", P), "number of premises"),
    ([assume(LOOSE)], "no loose variable"),
    ([assume(X)], "a formula"),
    (after(P, "discharge", X), "well typed"),
    (after(apply(A, X), "generalise", X), "not free in a hypothesis"),
    (after(apply(A, ONE), "generalise", ONE), "well typed"),
    (after(NOT(ALL_IN_A), "instantiate", ONE), "a universal premise"),
    (after(apply(A, X), "instantiate", ONE), "a universal premise"),
    (after(ALL_IN_A, "instantiate", P), "well typed"),
    (after(ALL_IN_A, "choose"), "a denied universal premise"),
    (after(AND(ALL_IN_A), "choose"), "a denied universal premise"),
    (after(NOT(apply(A, X)), "choose"), "a denied universal premise"),
    (alone("extensionality", EQ(X, Y)), "an equation of functions"),
    (alone("extensionality", make("tuple", A, B)), "an equation of functions"),
    (alone("unfold", DOUBLE), "a use of a definition"),
    (alone("unfold", apply(F, X)), "a use of a definition"),
    (alone("unfold", make("tuple", DOUBLE, X)), "a use of a definition"),
    (alone("unfold", apply(apply(variable("g", BELOW.type), ONE), X)), "a use of a definition"),
    ([assume(IMPLIES(P, Q)), assume(Q), Step("detach", (0, 1))], "an implication and its premise"),
    ([assume(OR(P, Q)), assume(P), Step("detach", (0, 1))], "an implication and its premise"),
    (alone("replace", P), "number of premises"),
    ([assume(LT(Y, ONE)), assume(LE(X, Y)), Step("replace", (0, 1), LT(X, ONE))], "the formula after replacing"),
    ([assume(TRUE), assume(NOT(P)), Step("replace", (0, 1), P)], "the formula after replacing"),
    (alone("evaluate", EQ(X, X)), "a closed term"),
    (alone("evaluate", Term("value", (), (True, BOOL))), "no computed value"),
    (after(OR(P, Q), "solve", P), "follows from the premises"),
    ([assume(P), Step("solve", (), P)], "follows from the premises"),
    (alone("solve", X), "well typed"),
    *((cite(name), "a theorem of the library") for name in ("absent", "free", "loose", "number")),
]


def checked(proof, hypotheses, formula):
    return check(LIBRARY, Sequent(frozenset(hypotheses), formula), proof)


@pytest.mark.parametrize("name", VALID)
def test_a_valid_proof_gives_its_sequent_and_no_other(name):
    proof, hypotheses, formula = VALID[name]
    assert isinstance(checked(proof, hypotheses, formula), Theorem)
    assert checked(proof, hypotheses, NOT(formula)) == Rejection(len(proof), "ends with the claim")
    for lacking in hypotheses:
        assert checked(proof, set(hypotheses) - {lacking}, formula) == Rejection(len(proof), "no other hypotheses")


@pytest.mark.parametrize(("proof", "condition"), NEAR_MISSES)
def test_a_near_miss_is_rejected(proof, condition):
    assert checked(proof, [], FALSE) == Rejection(len(proof) - 1, condition)


def test_every_rule_has_a_valid_case():
    assert {step.rule for proof, _, _ in VALID.values() for step in proof} == {
        *rules.RULES,
        "theorem",
        "evaluate",
        "decide",
    }


def test_no_steps_prove_nothing():
    assert checked([], [], TRUE) == Rejection(0, "ends with the claim")


def test_a_theorem_names_what_it_uses():
    proof = [*cite("reflexive", (POINT, REAL)), Step("instantiate", (0,), ONE)]
    assert checked(proof, [P], EQ(ONE, ONE))[1:] == (("reflexive",), {"theorem", "instantiate"})


@pytest.mark.parametrize(
    ("step", "at", "falls"), [(-1, 1, True), (0, 1, False), (1, 1, False), (-2, 1, False), (Fraction(-1, 2), 1, False)]
)
def test_a_recursive_call_counts_only_at_a_smaller_natural_number(step, at, falls):
    use = apply(counting(step), number(at))
    recurrence = EQ(use, ADD(apply(counting(step), number(at + step)), ONE))
    assert (
        isinstance(checked([*alone("unfold", use), Step("solve", (0,), recurrence)], [], recurrence), Theorem) == falls
    )
    if falls:
        assert Evaluation({}.get).result(use) is ONE
    else:
        with pytest.raises(Unsettled, match="does not fall"):
            Evaluation({}.get).result(use)


@pytest.mark.parametrize(
    "term",
    [
        make("constant", data=(("c", None), REAL)),
        NOT(for_all(X, TRUE)),
        make("choice", function([X], OR(EQ(X, ONE), EQ(X, TWO)))),
        DIV(ONE, ZERO),
        make("sqrt", number(-1)),
        make("ln", ZERO),
        make("sqrt", TWO),
        make("tuple", ONE, ONE),
        NOT(EQ(function([X], ADD(X, X)), DOUBLE)),
    ],
)
def test_what_is_not_known_is_not_computed(term):
    with pytest.raises(Unsettled):
        checked(alone("evaluate", term), [], FALSE)


def shifted(by):
    return function([X], ADD(X, by))


def pair(*parts):
    return make("tuple", *parts)


# What the solver knows, and something like it that is false in some model.
SOLVED = {
    "equal arguments": (
        IMPLIES(EQ(X, Y), EQ(apply(F, X), apply(F, Y))),
        IMPLIES(EQ(apply(F, X), apply(F, Y)), EQ(X, Y)),
    ),
    "empty connectives": (AND(AND(), NOT(OR())), OR()),
    "empty arithmetic": (LT(ADD(), MUL()), LT(MUL(), ADD())),
    "negative fractions": (LT(number(Fraction(-1, 3)), ZERO), LT(number(Fraction(-1, 3)), number(Fraction(-1, 2)))),
    "literals": (NOT(EQ(literal("a"), literal("b"))), NOT(EQ(literal("a"), make("constant", data=("b", STRING))))),
    "tuples": (IMPLIES(EQ(pair(X, P), pair(Y, Q)), EQ(X, Y)), IMPLIES(EQ(X, Y), EQ(pair(X, P), pair(Y, Q)))),
    "lambdas of one shape": (IMPLIES(EQ(Y, Z), EQ(shifted(Y), shifted(Z))), EQ(shifted(Y), shifted(Z))),
    "the shape": (EQ(shifted(ADD(Y, Z)), shifted(ADD(Z, Y))), EQ(shifted(Y), function([X], MUL(X, Y)))),
    "the bound variable": (EQ(function([X, Y], X), function([Y, X], Y)), EQ(function([X, Y], X), function([X, Y], Y))),
    "definitions of one name": (EQ(COUNT, counting(-1)), EQ(COUNT, counting(-2))),
    "linear products": (EQ(MUL(TWO, DIV(X, TWO)), X), EQ(MUL(TWO, X), X)),
    "products": (LE(ZERO, MUL(X, X)), LE(ZERO, MUL(X, Y))),
    "quotients": (OR(EQ(Y, ZERO), EQ(MUL(DIV(X, Y), Y), X)), EQ(MUL(DIV(X, Y), Y), X)),
    "division by zero": (EQ(DIV(X, ZERO), DIV(X, ADD())), EQ(DIV(X, ZERO), ZERO)),
    "floor from below": (LE(make("floor", X), X), LT(make("floor", X), X)),
    "floor from above": (LT(X, ADD(make("floor", X), ONE)), LE(X, ADD(make("floor", X), HALF))),
    "whole numerals": (is_whole(TWO), is_whole(HALF)),
    "whole sums": (IMPLIES(is_whole(X), is_whole(ADD(X, ONE))), IMPLIES(is_whole(ADD(X, Y)), is_whole(X))),
    "whole differences": (
        IMPLIES(is_whole(ADD(X, ONE)), is_whole(X)),
        IMPLIES(AND(is_whole(ADD(ONE, X, Y))), is_whole(X)),
    ),
    "whole products": (IMPLIES(is_whole(X), is_whole(MUL(X, TWO))), IMPLIES(is_whole(MUL(X, TWO)), is_whole(X))),
    "whole numbers apart": (IMPLIES(AND(is_whole(X), LT(ZERO, X)), LE(ONE, X)), IMPLIES(LT(ZERO, X), LE(ONE, X))),
    "exp is not ln": (EQ(make("exp", ADD(X)), make("exp", X)), EQ(make("exp", X), make("ln", X))),
}


@pytest.mark.parametrize("name", SOLVED)
def test_the_solver_step(name):
    true, false = SOLVED[name]
    assert isinstance(checked(alone("solve", true), [], true), Theorem)
    assert checked(alone("solve", false), [], false) == Rejection(0, "follows from the premises")


def test_a_second_solver_reads_and_confirms_each_step():
    pytest.importorskip("cvc5")
    with second_opinion(True), time_limit(60):
        assert all(solver.is_contradictory([NOT(true)]) for true, _ in SOLVED.values())


def test_a_solver_that_gives_no_answer_proves_nothing(monkeypatch):
    z3 = solver.backend()
    monkeypatch.setattr(z3.Solver, "check", lambda *_: z3.unknown)
    solver.forget_scripts()
    with pytest.raises(Unsettled, match="no answer"):
        checked(alone("solve", LE(X, X)), [], LE(X, X))
