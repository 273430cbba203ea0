import pytest

from tests.support import check, read

PREAMBLE = "alphabet a b\nclass Tails = { x in Real | x > t } for t in Real\nlet Cube[n] = n^3\n"


@pytest.mark.parametrize(
    ("statement", "marked", "message"),
    [
        ("claim size(Tials) == 1", "Tials", "did you mean Tails?"),
        ("claim forall x in R: true", "R", "did you mean Real?"),
        ("claim ab in /a/", "ab", 'as in "ab"'),
        ("claim size(3) == 1", "3", "must be a set, but this is a number"),
        ("claim size(Nat, Int) == 1", "size(Nat, Int)", "written size(S)"),
        ("claim size == 1", "size", "written size(S)"),
        ("claim 2 * 3", "2 * 3", "true or false"),
        ('claim "a" == 1', "1", "must be a string"),
        ("claim 1 <= Nat", "1", "use `in`"),
        ("claim {1} in Nat", "{1}", "use `<=`"),
        ("claim Nat + Int == Int", "Nat", "use `union`"),
        ('claim {1, "a"} == {}', '"a"', "like the others"),
        ("claim (1, 2) in Real^3", "(1, 2)", "tuple of 3 numbers"),
        ("claim { (x, y) in Real | true } == {}", "(x, y)", "tuple of 2 names"),
        ("claim 0 in Tails(1, 2)", "Tails(1, 2)", "1 parameter, not 2"),
        ("claim 0 in Tails[1]", "Tails", "round brackets"),
        ("claim Cube == 8", "Cube", "as in Cube[2]"),
        ("claim 2(3) == 6", "2", "write `*`"),
        ("claim 1 ~= 1/3", "1/3", "as written"),
        ("claim forall x, x in Nat: true", "x", "twice"),
        ("claim pause == pause", "pause", "text"),
        ('claim "abc" == ""', "c", "not in the alphabet"),
        ('claim ">a" in /a/', '">a" in /a/', "end marks"),
        ("claim {a^Cube | true} == {}", "Cube", "already in use"),
        ("claim automatn { start 0 } == {}", "automatn", "did you mean automaton?"),
        ("claim true by witnes(1)", "witnes", "did you mean witness?"),
        ('claim exists n in Nat: true by witness("a")', '"a"', "must be a number"),
        ("claim true by steps(later)", "later", "no earlier claim"),
        ("show {a^n b^na | n > 0}", "na", "^n a with a space"),
        ('show image(/a/, {"a": "b", "a": "a"})', '"a"', "key is listed twice"),
        ("claim forall lfl.true in Bool: true", "lfl.true", "always means the built-in"),
        ("claim /a/ in SL_2", "SL_2", "did you mean SL[2]?"),
        ("claim /a/ in Substitutable[1, *]", "Substitutable[1, *]", "all the indices at once"),
        ("claim len({1}) == 1", "{1}", "size(S)"),
        ("claim 1 in [0, 2]", "[0, 2]", "interval"),
        ("claim identifiable(Tails) by telltales(t -> {t}, 7)", "7", "must be a function"),
        ('claim identifiable(Tails) by telltales(t -> {"a"})', 't -> {"a"}', "set of numbers"),
        ('claim "a\u200bb" == ""', "\u200b", "U+200B"),
        ("let Tails = 1", "Tails", "already defined"),
        ("class One = { x in Nat | x > 1 }", "{ x in Nat | x > 1 }", "for t in Real"),
        ("class Numbers = k for k in Nat", "k", "must be a set"),
        ("alphabet a b a", "a", "twice"),
        ('import "nowhere.lfl"', '"nowhere.lfl"', "nowhere.lfl"),
    ],
)
def test_a_mistake_is_marked_and_explained(statement, marked, message):
    (problem,) = read(PREAMBLE + statement).problems
    assert problem.line == 4
    assert statement[problem.column - 1 :][: problem.width] == marked
    assert message in problem.message


def test_strings_need_an_alphabet():
    assert "alphabet" in read('claim "" == ""').problems[0].message


def test_a_language_is_tested_only_against_a_class_that_has_its_symbols():
    text = "alphabet a b c\nlet L = /ac*/\nlet M = /a*/\nalphabet a b\nclaim M in Regular\nclaim L in Regular"
    assert [(each.line, "symbol c" in each.message) for each in read(text).problems] == [(6, True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('alphabet a ">"\nclaim size(factors("a>a", 2)) == 4', "> cannot be a symbol"),
        ('alphabet a "<"\nshow allowing_factors({"aa"}, 2)', "< cannot be a symbol"),
        ('alphabet a ">"\nlet L = /a>/\nalphabet a\nshow factors(L, 2)', "> cannot be a symbol"),
        ('alphabet a ">"\nclaim "⋊a" == ">a"', "not in the alphabet"),
    ],
)
def test_an_end_mark_is_never_taken_for_a_symbol(text, message):
    (problem,) = read(text).problems
    assert message in problem.message


def test_each_function_of_a_proof_takes_the_parameters_of_its_own_class():
    text = "class Spans = i..j for i, j in Nat\nlet Both[n] = Spans union ({k} for k in Nat)\n"
    assert not read(text + "claim identifiable(Both[1]) by telltales((i, j) -> i..j, k -> {k})").problems
    assert read(text + "claim identifiable(Both[1]) by telltales(k -> {k}, (i, j) -> i..j)").problems


def test_one_mistake_is_reported_once():
    text = "let x = y\nclaim x == 1\nlet z = (1 +\nclaim z == 1\nalphabet a a\nclaim /b/ == {}\nclaim w == 1"
    assert [each.line for each in read(text).problems] == [1, 3, 5, 7]


def test_names_hide_from_the_inside_out():
    text = "let size = 2\nlet x = 5\nclaim (forall x in 1..size: x < 3) and x == 5 and lfl.size({x}) == 1"
    assert check(text).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        "claim forall ε in 1..3: exists λ in 1..4: λ > ε",
        "let ε = 0.1\nlet λ = 2\nclaim ϵ < λ",
        'alphabet a\nlet ε = 1\nclaim λ == "" and eps == ""',
        "let inf = 3\nlet Nat = {1}\nclaim ∞ > inf and 2 in ℕ",
        "alphabet a b\nclaim /a∣b/ == /b|a/",
        "let true = false\nclaim sum(i for i in 1..3) == 6",
        'alphabet a b 1\nclaim "abb" in {a^n b^n1 | n1 > n} and "abb" in {a^n b^n2 | true}',
    ],
)
def test_signs_and_hidden_names_mean_what_they_look_like(text):
    assert check(text).verdict == "proved"


@pytest.mark.parametrize("line", ["claim 1 = 1\n", "claim unheard_of\n"])
def test_reading_stops_at_the_limit_of_errors(line):
    assert len(read(line * 1000).problems) == 1000
    program = read(line * 200_000)
    assert len(program.nodes) == 1000 and "limit of 1,000 errors" in program.problems[-1].message


def test_imports_bring_definitions_and_leave_the_rest(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "base.lfl").write_text("alphabet a\nlet All = /.*/\nclaim kept: false")
    (tmp_path / "lib" / "more.lfl").write_text('import "base.lfl"\nlet two = 2')
    text = 'alphabet a b\nimport "lib/more.lfl"\nimport "lib/base.lfl"\nclaim "b" not in All and two == 2'
    assert check(text, folder=tmp_path).verdict == "proved"
    assert check(text + " by steps(kept)", folder=tmp_path).verdict == "rejected"


@pytest.mark.parametrize(
    ("library", "message"),
    [
        ('import "test.lfl"', "circle"),
        ("\nlet x = y", "in lib.lfl, line 2: unknown name y"),
        ("let one = 2", "already"),
    ],
)
def test_a_bad_import_is_reported_at_its_line(tmp_path, library, message):
    (tmp_path / "lib.lfl").write_text(library)
    (problem,) = read('let one = 1\nimport "lib.lfl"\nclaim x == 1', tmp_path).problems
    assert problem.line == 2
    assert message in problem.message


def test_deep_definitions_are_refused():
    text = "let a0 = 1\n" + "".join(f"let a{i + 1} = a{i} + 1\n" for i in range(1000))
    (problem,) = read(text).problems
    assert "nested" in problem.message
