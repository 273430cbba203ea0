import math
import operator
from fractions import Fraction
from functools import reduce

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lfl
from tests.campaigns import notation_cases
from tests.campaigns.draws import Draws


@pytest.fixture(autouse=True)
def no_alphabet_in_force():
    with lfl.alphabet(None):
        yield


def test_a_built_in_class_takes_the_alphabet_of_the_language():
    language = lfl.regex("x*y*", "x y")
    assert language not in lfl.Reversible[0]
    assert language in lfl.Reversible[1]
    assert language in lfl.Reversible[...]
    assert lfl.least(language, lfl.Reversible).value() == 1
    assert "xxy" in language and ("y", "x") in ~language


def test_an_expression_keeps_the_alphabet_that_it_was_made_under():
    with lfl.alphabet("x y"):
        others = lfl.complement(lfl.regex("x*"))
    with lfl.alphabet(["x", "y", "z"]):
        assert "z" not in others
        assert "z" in lfl.complement(lfl.regex("x*"))
    with pytest.raises(lfl.ClaimError, match="lfl.alphabet"):
        lfl.check(lfl.regex("x") == lfl.String)
    assert lfl.check(lfl.regex("x*") == lfl.String, alphabet="x")


def test_a_class_built_in_python_is_the_one_that_its_text_defines():
    bands = lfl.family(
        lfl.Real, lambda a, b: lfl.such_that(lfl.Real**2, lambda x, y: (a < x - y) & (x - y < b)), lambda a, b: a < b
    )
    written = lfl.define("class B = { (x, y) in Real^2 | a < x - y and x - y < b } for a, b in Real where a < b").B
    assert bands.term().key is written.term().key
    assert (3, 1) in bands(0, 2.5)
    assert (3, 1) not in written(0, 2)


def test_an_inner_variable_does_not_capture_an_outer_one_of_the_same_name():
    def has_larger(outer):
        return lfl.exists(range(4), lambda n: n > outer)

    assert lfl.forall(range(3), lambda n: has_larger(n))
    assert not lfl.forall(range(4), lambda n: has_larger(n))


def test_a_variable_has_no_truth_value_inside_or_outside_its_function():
    with pytest.raises(TypeError, match="chained comparison"):
        lfl.such_that(lfl.Real, lambda x: 0 <= x <= 1)
    escaped = []
    lfl.forall(lfl.Nat, lambda n: escaped.append(n) or n >= 0)
    with pytest.raises(TypeError):
        lfl.check(lfl.forall(lfl.Nat, lambda n: n == escaped[0]))


def test_an_unknown_is_neither_true_nor_false():
    formula = lfl.wrap(1) / 0 == 2
    for undecided in (formula, ~formula, lfl.check(formula), lfl.check(formula)[0]):
        with pytest.raises(lfl.Undecided, match="zero"):
            bool(undecided)
    with pytest.raises(lfl.Undecided):
        (lfl.wrap(1) / 0).value()
    with pytest.raises(TypeError):
        bool(lfl.check("1 == 2").verdict)
    with pytest.raises(TypeError, match="not true or false"):
        bool(lfl.Nat)


fractions = st.fractions(-20, 20, max_denominator=9)


@given(
    fractions,
    st.lists(st.tuples(st.sampled_from(["add", "sub", "mul", "truediv"]), fractions.filter(bool), st.booleans())),
)
def test_arithmetic_agrees_with_fractions(first, steps):
    def compute(total):
        for name, operand, swapped in steps:
            pair = (operand, total) if swapped and name != "truediv" else (total, operand)
            total = getattr(operator, name)(*pair)
        return total

    assert compute(lfl.wrap(first)).value() == compute(first)
    assert lfl.forall({first}, lambda x: compute(x) == compute(first))


def test_python_values_convert_exactly():
    assert lfl.wrap(0.1) + numpy.float64(0.2) == Fraction(3, 10)
    assert numpy.int64(3) < lfl.wrap(math.inf)
    assert lfl.sum(1 for _ in range(4)) == 4
    assert sorted(lfl.wrap(range(0, 7, 3)) | {1}) == [0, 1, 3, 6]
    assert lfl.image(lfl.regex("xy", "x y"), {"x": "yy"}) == {"yyy"}
    assert lfl.word("x^(n + 1) y", "x y", n=1).value() == ("x", "x", "y")
    assert (int(-lfl.sqrt(2)), float(lfl.sqrt(2))) == (-1, math.sqrt(2))
    assert list(lfl.regex("yy|x", "x y")) == [("x",), ("y", "y")]
    with pytest.raises(TypeError, match="no value of the type"):
        lfl.wrap(object())


def test_a_long_chain_is_not_a_deep_one():
    assert reduce(operator.and_, (lfl.wrap(n) >= 0 for n in range(400)))
    assert sum(map(lfl.wrap, range(400))) == 399 * 200
    assert reduce(operator.sub, map(lfl.wrap, range(400))) == -399 * 200


def test_a_type_error_is_raised_where_it_is_made():
    with pytest.raises(lfl.ClaimError, match="number"):
        lfl.sqrt(lfl.Nat)
    with pytest.raises(AttributeError):
        lfl.no_such_name  # noqa: B018


def test_a_proof_is_checked_and_not_searched_for():
    formula = lfl.exists(lfl.Nat, lambda n: n * n == 144)
    assert lfl.check(formula, by=lfl.rules.witness(12), search=False).verdict == "proved"
    assert lfl.check(formula, by=lfl.rules.witness(11)).verdict == "rejected"
    assert lfl.check(formula, search=False).verdict == "unknown"
    assert lfl.check(formula | False, by=lfl.rules.steps((formula, lfl.rules.witness(12))), search=False)


def test_the_proof_file_of_a_python_formula_verifies():
    report = lfl.check(lfl.forall(lfl.Nat, lambda n: n < 70))
    assert report.verdict == "refuted" and "70" in report.summary
    assert lfl.check(report.proof_file(), search=False)
    with lfl.alphabet("x y"):
        written = lfl.check('"y" in L', L=lfl.regex("x*")).proof_file()
    assert lfl.check(written, search=False)
    with pytest.raises(TypeError, match="timout"):
        lfl.check("true", timout=3)


def test_text_can_use_python_values_and_reports_every_mistake(tmp_path):
    report = lfl.check("claim small: size(L) == n\nshow n + 1", L=lfl.regex("x?y", "x y"), n=2)
    assert report and report["small"].line == 1 and report[1].value == "3"
    path = tmp_path / "wrong.lfl"
    path.write_text("claim 1 = 1\nclaim nope\n")
    with pytest.raises(lfl.ClaimError) as raised:
        lfl.check_file(path)
    assert [problem.line for problem in raised.value.problems] == [1, 2]
    with pytest.raises(lfl.ClaimError, match="nothing to check"):
        lfl.check("let x = 1")


def test_an_automaton_of_automata_lib_is_a_value():
    from automata.fa.dfa import DFA

    assert lfl.regex(".*xy.*", "x y") == DFA.from_substring({"x", "y"}, "xy")
    assert lfl.states(lfl.wrap(DFA.from_substring({"x", "y"}, "xy"))) == 3


def test_a_loaded_file_brings_its_symbols(tmp_path):
    (tmp_path / "loop.att").write_text("0 1 go\n1 0 on\n1\n")
    assert lfl.load(tmp_path / "loop.att") in lfl.Reversible[0]
    assert "go on go" in lfl.load(tmp_path / "loop.att")


def test_a_python_set_cannot_answer_for_an_expression():
    for formula in (lambda n: n not in {1, 2}, lambda n: {0: False}.get(n, True)):
        with pytest.raises(TypeError, match="set_of"):
            lfl.forall(lfl.Nat, formula)
    with pytest.raises(TypeError, match="set_of"):
        lfl.sqrt(4) in {2}  # noqa: B015
    assert not lfl.forall(lfl.Nat, lambda n: ~lfl.set_of(1, 2).contains(n))
    assert lfl.vc(lfl.set_of(set(), {1}, {2}, {1, 2})) == 2
    assert lfl.family(range(3), lambda k: lfl.set_of(k, k + 1))(2) == {2, 3}


@pytest.mark.parametrize(
    ("claims", "options", "advice"),
    [
        (True, {}, "contains"),
        ("notes/week 1.lfl", {}, "check_file"),
        (["1 < 2"], {}, "not list"),
        (lfl.wrap(1) < 2, {"by": "evaluation"}, "lfl.rules"),
    ],
)
def test_check_refuses_what_is_no_formula(claims, options, advice):
    with pytest.raises(TypeError, match=advice):
        lfl.check(claims, **options)


def test_spellings_that_a_reader_would_guess():
    with lfl.alphabet("x", "y"):
        assert lfl.regex("/x*/").union({"y"}).inter(lfl.regex(".")) == {"x", "y"}
    assert lfl.automaton("start 0; final 0; 0 -go-> 0", alphabet="go") == lfl.define("let L = /go*/", alphabet="go").L
    assert lfl.wrap(-7) // 2 == -4 and 7 // lfl.wrap(-2) == -4
    assert (round(lfl.sqrt(2), 2), f"{lfl.sqrt(2):.1f}", f"{lfl.sqrt(2)}") == (1.41, "1.4", "sqrt(2)")
    report = lfl.check("String == {eps}", alphabet=set("zyxwv"))
    assert report.evidence["notes"][0]["element"] == '"v"' and '"v"' in report.explanation[0]
    names = {}
    exec("from lfl import *", names)
    assert "vc" in names and "len" not in names


def test_the_value_of_a_language_holds_strings_as_they_are_typed():
    language = lfl.regex("go on*", "go on").value()
    assert "go on on" in language and "on go" not in language


def test_a_value_is_one_of_pythons_own_or_stays_an_expression():
    assert lfl.wrap((lfl.sqrt(2), Fraction(1, 3))).value() == (math.sqrt(2), Fraction(1, 3))
    assert lfl.exp(-200).value() == pytest.approx(math.exp(-200), rel=1e-14, abs=0)
    assert lfl.set_of(lfl.sqrt(4), lfl.sqrt(3)).value() == {2, math.sqrt(3)}
    assert int(lfl.sqrt(10**40 - 1)) == math.floor(lfl.sqrt(10**40 - 1)).value() == 10**20 - 1
    assert 0 not in (lfl.Nat - {0}).value()
    with lfl.alphabet("x y"):
        assert lfl.wrap(["xy", None]).value() == [("x", "y"), None]
        assert lfl.size(lfl.set_of(lfl.regex("x"), {"x"}).value()) == 1


def test_a_sum_over_a_family_counts_repeats_with_or_without_a_variable():
    assert lfl.sum(lfl.family(range(1, 7), lambda i: i % 2)) == 3
    assert lfl.forall(range(4), lambda n: lfl.sum(lfl.family(lfl.between(1, n), lambda i: 1)) == n)
    assert lfl.sum(lfl.define("let S = i % 2 for i in 1..6").S) == 1


def test_an_alphabet_given_for_a_part_with_a_variable_is_kept():
    def others(language):
        with lfl.alphabet("x"):
            return ~language

    with lfl.alphabet("x y"):
        languages = lfl.set_of(lfl.regex("x*"))
        assert lfl.forall(languages, lambda L: lfl.complement(L, alphabet="x") == set())
        assert lfl.forall(languages, lambda L: others(L) == set())
        assert lfl.forall(languages, lambda L: (~L).contains("y"))


def test_a_part_with_a_variable_keeps_its_alphabet_inside_one_with_another():
    def lacks_y(n):
        longer = lfl.concat(lfl.String, lfl.set_of(lfl.word("x^n", n=n)))
        return lfl.complement(longer, alphabet="x y").contains(("y", "x"))

    def has_length(n):
        count = lfl.size(lfl.such_that(lfl.String, lambda w: lfl.len(w) == n))
        return lfl.word("y^n", alphabet="x y", n=count) == ("y",)

    with lfl.alphabet("x"):
        assert lacks_y(1) and lfl.forall({1}, lacks_y)
        assert has_length(1) and lfl.forall({1}, has_length)


def test_a_formula_about_a_chosen_value_keeps_its_alphabet():
    with lfl.alphabet("x"):
        lone = lfl.set_of(lfl.regex("x*"))
        formula = lfl.telltale(lone, lfl.String, lfl.telltale_of(lone, lfl.String))
    with lfl.alphabet("x y"):
        assert formula & True
        assert lfl.check(formula, alphabet="x y")


def test_symbols_in_a_tuple_are_normalised():
    assert ("e\u0301",) in lfl.regex("é", "é")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: bool(lfl.check("show 1 == 2")), "neither true nor false"),
        (lambda: bool(lfl.check("show 1 == 2")[0]), "neither true nor false"),
        (lambda: lfl.forall(lfl.Nat, lambda n: n ^ 2 >= n), "x**2"),
        (lambda: lfl.forall(lfl.Nat, lambda n: sum(range(n)) >= 0), "lfl.between"),
        (lambda: lfl.forall(lambda n: n >= 0, lfl.Nat), "give a function"),
        (lambda: lfl.wrap(1) < lfl.wrap(2) & lfl.wrap(3), "in brackets"),
        (lambda: len(lfl.Bool), "lfl.size"),
        (lambda: lfl.Bool.size, "lfl.size(...)"),
        (lambda: lfl.VC, "did you mean vc?"),
        (lambda: lfl.vc([{1}, set()]), "lfl.set_of"),
        (lambda: lfl.regex("x", "x,y"), "by spaces"),
        (lambda: lfl.regex("x", "xy"), "put spaces"),
        (lambda: lfl.word("x^n", "x"), "n=3"),
        (lambda: float(lfl.Nat), "not a number"),
        (lambda: bool(lfl.regex("x", "x").contains(">x")), "end marks"),
    ],
)
def test_a_slip_is_refused_with_advice(slip, advice):
    with pytest.raises((TypeError, AttributeError, lfl.ClaimError)) as raised:
        slip()
    assert advice in str(raised.value)


@pytest.mark.parametrize("seed", range(0, 60, 20))
def test_formulas_built_in_python_agree_with_brute_force(seed):
    cases = [notation_cases.formula(Draws(each), [], 3) for each in range(seed, seed + 20)]
    truths = [each.value(Fraction, {}) for each in cases]
    assert [bool(each.value(lfl.wrap, {})) for each in cases] == truths
    assert set(truths) == {True, False}
