from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.claims.expressions import Checker
from lfl.claims.parser import parse_expression
from lfl.claims.scope import Scope
from lfl.claims.syntax import Source
from lfl.evaluator.values import literal
from lfl.printing.printer import source
from tests.support import read

SCOPE = Scope(("a", "b", "ts", "in", "."))


def term_of(text, scope=SCOPE):
    return Checker(scope).term(parse_expression(Source("text", text)))


def filled(templates, *parts):
    return st.builds(lambda template, *texts: template.format(*texts), st.sampled_from(templates), *parts)


numbers = st.recursive(
    st.sampled_from(["x", "y", "0", "1", "2", "0.25", "0.45", "inf"]),
    lambda inner: filled(
        [
            *(f"({{0}} {op} {{1}})" for op in "+-*/%^"),
            "(-{0})",
            "({0} - {1} + {0})",
            "({0} * {1} / {0} * {1})",
            "max({0}, {1})",
            "({0}, {1})[1]",
            "(if {0} < {1} then {0} else {1})",
            "sum({0} for x in 1..{1} where x > y)",
        ],
        inner,
        inner,
    ),
    max_leaves=6,
)
sets = st.recursive(
    filled(["{{{0}, {1}}}", "({0}..{1})", "{{ x in Real | x < {0} }}", "Nat"], numbers, numbers),
    lambda inner: filled(["({0} union {1})", "({0} inter {1})", "({0} - {1})", "({0} - {1} - {0})"], inner, inner),
    max_leaves=3,
)
formulas = st.recursive(
    filled(
        ["{0} < {1}", "{0} != {1}", "{0} <= {1} <= {0}", "{0} ~= -1.50", "{0} not in {2}", "{2} > {2}"],
        numbers,
        numbers,
        sets,
    ),
    lambda inner: filled(
        [*(f"({{0}} {op} {{1}})" for op in ("and", "or", "implies", "iff")), "(not {0})", "(exists y, x in {2}: {0})"],
        inner,
        inner,
        sets,
    ),
    max_leaves=4,
)


@given(formulas)
def test_a_printed_formula_reads_back_as_the_same_term(formula):
    term = term_of(f"forall x, y in Real: {formula}")
    assert term_of(source(term, SCOPE)).key is term.key


@pytest.mark.parametrize(
    "text",
    [
        'word(a^2 b (a ts)^(2*3) "." "in")',
        'concat("a", "b", word(a^2))',
        "{a^n (b a^m)^n | n < m}",
        "{a^n b^n2 | true}",
        "forall ε, λ, x' in Real: ε < λ + x'",
        "{ (x,) in Real^1 | x > 0 }",
        "({ x in Nat | x < k } for k in Nat, j in 0..k where j < 3)(1, 0)",
        '{"a": "b ts", "b": ""}',
        '["a", pause]',
        '{">a", "b<"}',
        "/a\\.(b|ts)*/",
        'over(["c"], /c./) union /./',
        "automaton { start p; final q; p -a,ts-> q }",
        "Reversible[*] union Substitutable",
        "Substitutable[*]",
    ],
)
@pytest.mark.parametrize("alphabet", [SCOPE.alphabet, ("2",), ("a", "b", "->"), None])
def test_each_form_reads_back_under_any_alphabet(text, alphabet):
    term, elsewhere = term_of(text), replace(SCOPE, alphabet=alphabet)
    assert term_of(source(term, elsewhere), elsewhere).key is term.key


@pytest.mark.parametrize("value", [Fraction(-7, 3), Fraction(-9, 20), ((1, -2), (True,)), frozenset({(), ("a",)})])
def test_a_value_reads_back_as_its_literal(value):
    assert term_of(source(literal(value), SCOPE)).key is literal(value).key


def test_defined_names_are_used_and_never_captured():
    scope = read("let x = {1, 2}\nlet Nat = 3").scope
    term = term_of("forall x in Nat: x in {1, 2}")
    assert source(term, scope) == "forall x2 in lfl.Nat: x2 in x"
