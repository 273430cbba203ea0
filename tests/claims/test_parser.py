import ast
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.advice.parsing import parse_statements
from lfl.advice.sources import UnreadableFile, read_source, source_from_text
from lfl.advice.wording import problem
from lfl.claims.parser import parse_expression
from lfl.claims.syntax import SourceError


def shape(node):
    if node.kind in ("name", "number", "run"):
        return node.value
    if node.kind in ("string", "regex"):
        return f"{node.kind}<{node.value}>"
    head = " ".join(node.value) if node.kind in ("sum", "product", "comparison") else node.kind
    return f"({' '.join([head, *map(shape, node.children)])})"


def expression(text):
    return parse_expression(source_from_text("t", text))


def statements(text):
    source = source_from_text("t", text)
    nodes, errors = parse_statements(source)
    return nodes, [problem(source, error) for error in errors]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^-y^z", "(negative (power x (negative (power y z))))"),
        ("a/b/c", "(/ / a b c)"),
        ("1..n+1", "(range 1 (+ n 1))"),
        ("1.5..2", "(range 1.5 2)"),
        ("not x not in A union B", "(not (not in x (union A B)))"),
        ("p implies q implies r iff s", "(iff (implies p (implies q r)) s)"),
        ("p and exists x, y in D, z in E: q or r", "(and p (exists (binder x y D) (binder z E) (or q r)))"),
        ("if p then 1 else 2 + 3", "(if p 1 (+ 2 3))"),
        ("A union (B - C)", "(union A (- B C))"),
        ("f(x)/2 in /a\\/#/", "(in (/ (call f x) 2) regex<a\\/#>)"),
        ('"a#\\"\\\\"', 'string<a#"\\>'),
        ("[(), (x,), (x), (x, y,)]", "(list (tuple) (tuple x) x (tuple x y))"),
        ("lfl.SL[*]", "(index lfl.SL (star))"),
        ("{ (x, y') in D | p }", "(comprehension (tuple x y') D p)"),
        ("{ /a|b/, star(/c|d/) }", "(set regex<a|b> (call star regex<c|d>))"),
        ('{"|": "b"}', "(map string<|> string<b>)"),
        ("{and^n (if 0)^(n/2) | p}", "(powers (word (raised and n) (raised (word if 0) (/ n 2))) p)"),
        ("word(ʃa^2tʰ)", "(word (raised ʃa 2) tʰ)"),
        ("sum(i for i in D where p)", "(call sum (generator i p (binder i D)))"),
        ("steps(p by r((i, j) -> i), q)", "(call steps (by p (call r (lambda i j i))) q)"),
        (
            "∀x∈ℕ: ¬x∉∅ ∨ “a”≠ε ∧ −1≤∞",
            shape(expression('forall x in ℕ: not x not in {} or "a" != ε and -1 <= lfl.inf')),
        ),
    ],
)
def test_expressions(text, expected):
    assert shape(expression(text)) == expected


arithmetic = st.recursive(
    st.sampled_from("xyz"),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "%", "^"]), inner).map("".join),
        inner.map("-{}".format),
        inner.map("({})".format),
    ),
)


def fully_bracketed(node):
    parts = [fully_bracketed(child) for child in node.children]
    if node.kind == "name":
        return node.value
    if node.kind == "negative":
        return f"(-{parts[0]})"
    text = parts[0]
    for operator, operand in zip(node.value or ["**"], parts[1:], strict=True):
        text = f"({text}{operator}{operand})"
    return text


@given(arithmetic)
def test_arithmetic_groups_as_in_python(text):
    assert ast.dump(ast.parse(fully_bracketed(expression(text)))) == ast.dump(ast.parse(text.replace("^", "**")))


@given(arithmetic)
def test_the_span_of_every_node_parses_to_that_node(text):
    nodes = [expression(text)]
    for node in nodes:
        assert shape(expression(text[node.start : node.end])) == shape(node)
        nodes += node.children


PIECES = 'claim let class alphabet exercise ask points word( grammar{ forall in for by not x 1 " / | ^ , : = # -> \\'


@given(st.lists(st.sampled_from([*PIECES.split(), *"(){}[] \n;²\t"]) | st.characters(), max_size=25))
def test_any_text_gives_statements_or_errors(pieces):
    for opening in ("", "claim ", 'exercise e points 1 "p" {\n'):
        nodes, problems = statements(opening + " ".join(pieces))
        assert any(node.kind == "broken" for node in nodes) == bool(problems)


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("claim x = 2", 1, "=="),
        ("claim p && q", 1, "`and`"),
        ("claim p || q", 1, "`or`"),
        ("claim p => q", 1, "`implies`"),
        ("claim p -> q", 1, "`implies`"),
        ("claim 2**3 > 1", 1, "^"),
        ("claim x² > 1", 1, "x^2"),
        ("claim 2x > 1", 1, "2*x"),
        ("claim .5 > 0", 1, "both sides"),
        ("claim 'a' in L", 1, "double quotes"),
        ('claim "a in L', 1, "closing quote"),
        ("claim L == /a*\n  /", 1, "closing /"),
        ("show 1\nclaim f(1,\n\n  2\nshow 3", 2, "never closed"),
        ("claim {(1,\n 2}", 1, "closed by }"),
        ("let G = grammar {\n S -> a\nclaim p", 1, "never closed"),
        ('exercise e points 1 "p" {\n  ask n in Nat\nlet x = 1', 1, "never closed"),
        ("claim A union B inter C == D", 1, "needs brackets"),
        ("claim (A) - (B) union C == D", 1, "needs brackets"),
        ("claim p iff q iff r", 1, "needs brackets"),
        ("claim 1 + if p then 1 else 2 > 0", 1, "brackets round"),
        ("claim p\nand q", 2, "indent"),
        ("cliam p", 1, "`claim`"),
        ("alphabet a, b", 1, "spaces"),
        ("alphabet a λ", 1, "quote"),
        ("let f(x) = 1", 1, "let f(n in Nat)"),
        ("show " + "(" * 101 + "1" + ")" * 101, 1, "100 deep"),
        ("show " + "-" * 5000 + "1", 1, "100 deep"),
        ("show " + "-" * 5000 + "1 ?", 1, "100 deep"),
        ("show " + "2^" * 5000 + "?", 1, "100 deep"),
        ("show f" + "(1)" * 5000 + "?", 1, "100 deep"),
        ("show max(1,000, 5)", 1, "write 1000"),
        ("let lfl.Nat = {1}", 1, "always means the built-in"),
        ("show {a^n b^m | n, m >= 0}", 1, "n >= 1 and m >= 1"),
        ("show { x in Nat, y in Nat | x < y }", 1, "(x, y) in Nat^2"),
        ("claim forall x > 0: p", 1, "x > 0 implies F"),
        ("claim exists x in Nat such that p", 1, "exists x in D: F"),
        ("claim for all x in Nat: p", 1, "`forall`"),
        ("class C = S for k >= 0", 1, "for k in Nat where"),
        ("show {1, 2, ..., 9}", 1, "1..n"),
        ("claim L* == M", 1, "star(L)"),
        ("claim x in (0, 1]", 1, "interval"),
        ("show " + "9" * 4001, 1, "4000 digits"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_reported_once_with_its_fix(text, line, advice):
    (problem,) = statements(text)[1]
    assert problem.line == line
    assert advice in problem.message


def test_a_letter_takes_a_hundred_accents_and_no_more():
    assert len(source_from_text("t", "─" * 500 + "x" + "\u0302\u0329" * 50).text) == 601
    with pytest.raises(UnreadableFile, match="t, line 2: a letter may have at most 100 combining accents"):
        source_from_text("t", "show 1\n# ─x" + "\u0302\u0329" * 50 + "\u0302")


def test_a_broken_statement_keeps_its_name_and_spares_the_others():
    nodes, problems = statements("let a = (1\nclaim b: 1 =\nshow 2\nclass C = ?")
    assert [shape(node) for node in nodes] == ["(broken a)", "(broken b)", "(show 2)", "(broken C)"]
    assert [problem.line for problem in problems] == [1, 2, 4]


def test_statements_continue_in_brackets_and_on_indented_lines():
    text = 'alphabet let "#"\n  show # a comment\nclass C[n] = {\n1\n}\n# here too\n\tfor k in D\n claim n: p by q'
    nodes, problems = statements(text)
    assert not problems
    assert [shape(node) for node in nodes] == [
        "(alphabet let string<#> show)",
        "(class C (generator (set 1) lfl.true (binder k D)) n)",
        "(claim p q)",
    ]
    assert nodes[2].value.value == "n"


def test_an_alphabet_continues_over_any_number_of_lines():
    nodes, problems = statements("alphabet a\n  b c\n  d\n e\nshow 1")
    assert not problems and shape(nodes[0]) == "(alphabet a b c d e)"


def test_a_block_is_handed_over_whole():
    text = 'anything { a "}" # }\n {b} }'
    keyword, inside, offset = expression(text).value
    assert (keyword, inside) == ("anything", text[offset:-1])


def test_an_exercise_holds_its_statements():
    nodes, _ = statements('exercise e points 2 "Why?" {\n  ask P in Proof\n  require p\n    and q\nclaim points(S) }')
    assert shape(nodes[0]) == (
        "(exercise e 2 string<Why?> (ask (binder P Proof)) (require (and p q)) (claim (call points S)))"
    )


def test_long_chains_and_the_deepest_nesting_parse():
    assert len(expression(" and ".join(["p"] * 3000)).children) == 3000
    assert expression("f(" * 100 + "1" + ")" * 100).kind == "call"
    with pytest.raises(SourceError):
        expression("  # nothing")


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    clean = "alphabet é\nshow 1\n"
    path = tmp_path / "saved.lfl"
    for line_end in ("\r\n", "\r"):
        path.write_bytes(unicodedata.normalize("NFD", clean).replace("\n", line_end).encode("utf-8-sig"))
        assert read_source(path).text == clean
    for encoding in ("utf-16", "latin-1"):
        path.write_bytes(clean.encode(encoding))
        assert read_source(path).text == clean
    path.write_bytes(b"PK\3\4\0\0")
    with pytest.raises(UnreadableFile, match="saved.lfl: this is not plain text"):
        read_source(path)
