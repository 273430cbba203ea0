"""Each condition on the types of a term, with a term that meets it and one that just fails to."""

import pytest

from lfl.kernel.hol.terms import FALSE, TRUE, Term, apply, function, make, number, variable, with_types
from lfl.kernel.hol.types import BOOL, REAL, IllTyped, Type, function_type, set_type

POINT, STRING = Type("?X"), Type("string")
ONE, X, Y, P = number(1), variable("x", REAL), variable("y", REAL), variable("p", BOOL)
SET, PAIR = variable("S", set_type(REAL)), variable("t", Type("tuple", (REAL, BOOL)))
F, G = variable("f", function_type([REAL], REAL)), variable("g", function_type([BOOL, REAL], REAL))
RELATION = variable("R", function_type([REAL, REAL], BOOL))
IDENTITY, RECURSION, SECOND_FALLS = function([X], X), function([F, X], apply(F, X)), function([G, P, X], X)


def bound(index, kind=REAL):
    return Term("bound", (), (index, kind))


def defined(body, falling=None):
    return "defined", (body,), ("name", falling)


# The condition, a term that meets it, the type of that term, and a near miss.
CONDITIONS = [
    ("a known op", ("floor", (X,)), REAL, ("ceil", (X,))),
    ("a number has no parts", ("number", (), 1), REAL, ("number", (X,), 1)),
    ("not: a formula", ("not", (P,)), BOOL, ("not", (X,))),
    ("not: one part", ("not", (P,)), BOOL, ("not", (P, P))),
    ("implies: formulas", ("implies", (P, P)), BOOL, ("implies", (P, X))),
    ("implies: two parts", ("implies", (P, P)), BOOL, ("implies", (P, P, P))),
    *((f"{op}: formulas", (op, (P, P, P)), BOOL, (op, (P, P, X))) for op in ("and", "or")),
    *((f"{op}: numbers", (op, (X, X)), REAL, (op, (X, P))) for op in ("add", "mul", "div")),
    ("div: two parts", ("div", (X, X)), REAL, ("div", (X, X, X))),
    *((f"{op}: a number", (op, (X,)), REAL, (op, (P,))) for op in ("floor", "sqrt", "exp", "ln")),
    *((f"{op}: one part", (op, (X,)), REAL, (op, (X, X))) for op in ("floor", "sqrt", "exp", "ln")),
    *((f"{op}: numbers", (op, (X, X)), BOOL, (op, (P, P))) for op in ("<", "<=")),
    *((f"{op}: two parts", (op, (X, X)), BOOL, (op, (X, X, X))) for op in ("<", "<=")),
    *((f"{op}: a type", (op, (), ("c", POINT)), POINT, (op, (), ("c", "real"))) for op in ("variable", "constant")),
    *((f"{op}: no parts", (op, (), ("c", REAL)), REAL, (op, (X,), ("c", REAL))) for op in ("variable", "constant")),
    ("literal: a string", ("literal", (), (("a",), STRING)), STRING, ("literal", (), (("a",), BOOL))),
    ("literal: no type variable", ("literal", (), (("a",), STRING)), STRING, ("literal", (), (("a",), POINT))),
    ("bound: an index from 0", ("bound", (), (0, REAL)), REAL, ("bound", (), (-1, REAL))),
    ("lambda: a parameter", ("lambda", (X,), (BOOL,)), function_type([BOOL], REAL), ("lambda", (X,), ())),
    ("lambda: one body", ("lambda", (X,), (REAL,)), F.type, ("lambda", (X, X), (REAL,))),
    ("lambda: the parameter's type", ("lambda", (bound(0),), (REAL,)), F.type, ("lambda", (bound(0),), (BOOL,))),
    ("lambda: the last is 0", ("lambda", (bound(0),), (BOOL, REAL)), G.type, ("lambda", (bound(1),), (BOOL, REAL))),
    (
        "lambda: the parameter's type under another binder",
        ("lambda", (Term("lambda", (bound(1),), (REAL,)),), (REAL,)),
        function_type([REAL], F.type),
        ("lambda", (Term("lambda", (bound(1),), (REAL,)),), (BOOL,)),
    ),
    ("apply: a function", ("apply", (SET, X)), BOOL, ("apply", (PAIR, X))),
    ("apply: the arguments' types", ("apply", (G, P, X)), REAL, ("apply", (G, X, P))),
    ("apply: all the arguments", ("apply", (G, P, X)), REAL, ("apply", (G, P))),
    ("apply: no more arguments", ("apply", (F, X)), REAL, ("apply", (F, X, X))),
    ("defined: a lambda", defined(IDENTITY), F.type, defined(Term("constant", (), ("f", F.type)))),
    ("defined: no free variable", defined(function([X], ONE)), F.type, defined(function([X], Y))),
    ("defined: no loose variable", defined(IDENTITY), F.type, defined(Term("lambda", (bound(1),), (REAL,)))),
    ("recursive: itself first", defined(RECURSION, 0), F.type, defined(function([Y, X], X), 0)),
    ("recursive: its own result", defined(RECURSION, 0), F.type, defined(function([F, X], TRUE), 0)),
    ("recursive: a place from 0", defined(RECURSION, 0), F.type, defined(RECURSION, -1)),
    ("recursive: a parameter's place", defined(RECURSION, 0), F.type, defined(RECURSION, 1)),
    ("recursive: a number falls", defined(SECOND_FALLS, 1), G.type, defined(SECOND_FALLS, 0)),
    ("forall: a predicate", ("forall", (SET,)), BOOL, ("forall", (F,))),
    ("forall: one variable", ("forall", (SET,)), BOOL, ("forall", (RELATION,))),
    ("choice: a predicate", ("choice", (SET,)), REAL, ("choice", (F,))),
    ("choice: one variable", ("choice", (SET,)), REAL, ("choice", (RELATION,))),
    ("project: a tuple", ("project", (PAIR,), 0), REAL, ("project", (SET,), 0)),
    ("project: a place from 0", ("project", (PAIR,), 0), REAL, ("project", (PAIR,), -1)),
    ("project: a component's place", ("project", (PAIR,), 1), BOOL, ("project", (PAIR,), 2)),
    ("==: one type", ("==", (SET, SET)), BOOL, ("==", (SET, F))),
    ("==: two sides", ("==", (X, X)), BOOL, ("==", (X, X, X))),
    ("if: a condition", ("if", (P, X, Y)), REAL, ("if", (X, X, Y))),
    ("if: one type", ("if", (P, X, Y)), REAL, ("if", (P, X, P))),
    ("apply: no data", ("apply", (F, X)), REAL, ("apply", (F, X), 1)),
]


@pytest.mark.parametrize(("valid", "kind", "near_miss"), [pytest.param(*row, id=name) for name, *row in CONDITIONS])
def test_a_condition_on_types(valid, kind, near_miss):
    assert Term(*valid).type == kind
    with pytest.raises(IllTyped):
        Term(*near_miss)


@pytest.mark.parametrize(("variables", "body"), [([ONE], X), ([X], bound(0))])
def test_only_a_variable_is_bound_and_nothing_is_captured(variables, body):
    assert function([X], X).type == F.type
    with pytest.raises(IllTyped):
        function(variables, body)


def test_a_reduction_checks_types_first():
    assert apply(function([X], TRUE), ONE) is TRUE
    with pytest.raises(IllTyped):
        apply(function([X], TRUE), FALSE)


def test_terms_are_the_same_up_to_the_names_of_bound_variables():
    assert function([X], make("add", X, ONE)) is function([Y], make("add", Y, ONE))
    assert function([X], make("add", X, Y)) is not function([Y], make("add", Y, Y))
    assert function([X, Y], X) is not function([X, Y], Y)
    assert variable("x", BOOL) is not X


def test_types_are_given_to_all_type_variables_at_once():
    other = Type("?Y")
    first = function([variable("x", POINT), variable("y", other)], variable("x", POINT))
    assert with_types(first, ((POINT, other), (other, REAL))).type == function_type([other, REAL], other)
