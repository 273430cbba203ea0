from fractions import Fraction
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import lfl
from lfl.cli.main import lfl as command
from lfl.evaluator.flat.classes import flat_class
from lfl.kernel.data.automaton import Automaton
from lfl.languages.structure import language_of
from lfl.reports.pictures import machines, regions
from lfl.reports.pictures.choosing import pictures_of
from lfl.reports.pictures.points import Frame
from lfl.reports.pictures.roomy import roomy_members
from lfl.reports.pictures.shattering import shape_of
from lfl.runner.evaluators import new_evaluator


def pictures(text):
    return pictures_of(lfl.check(text, timeout=60)[-1])[0]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, data):
        self.text += data


states = st.integers(0, 3)


@given(
    st.lists(states, max_size=2),
    st.lists(states),
    st.lists(st.tuples(states, st.sampled_from(["x", "y", None]), states), max_size=9),
    st.lists(st.sampled_from("xy"), max_size=4).map(tuple),
)
def test_a_marked_path_is_a_path_and_accepts_exactly_the_strings_of_the_language(starts, finals, arcs, word):
    automaton = Automaton.build(starts, finals, arcs, "xy")
    moves, last, read = machines.path_of(automaton, word)
    assert tuple(symbol for _, symbol, _ in moves if symbol) == word[:read]
    assert [source for source, _, _ in moves[1:]] == [target for _, _, target in moves[:-1]]
    assert (read == len(word) and last in automaton.accepting) == (word in language_of(automaton))


def test_a_counterexample_is_followed_in_both_automata():
    first, second = pictures("alphabet x y\nclaim /x+y?/ == /x+/")
    assert '"xy" is accepted' in first.legend[0][1]
    assert '"xy" is rejected: state 1 has no move on y' in second.legend[0][1]
    assert first.legend[0][0] in first.svg()


def test_the_shaded_region_is_the_member():
    member = lfl.parse("{ (x, y) in Real^2 | abs(x - 1) + y^2 <= 2 and x != 0 }")
    xs, ys = [-1, 0, 1, 2, 3, 4], [-1, 0, 1, 2]
    shape = shape_of(new_evaluator(), member.term())
    shaded = regions.region(shape, [np.array(xs, float), np.array(ys, float)])
    assert shaded.tolist() == [[(x, y) in member for x in xs] for y in ys]


def test_shattering_elasticity_and_traces_have_their_pictures():
    (panels,) = pictures("class Up = { x in Real | x > t } for t in Real\nclaim shatters(Up, {5})")
    assert "2 labellings" in panels.caption and panels.render("png").startswith(b"\x89PNG")
    (table,) = pictures(
        "class Low = { x in Nat | x < k } for k in Nat\n"
        "claim infinite_elasticity(Low) by sequences(n -> n, n -> Low(n))"
    )
    assert [cell.text for cell in table.rows[2]] == ["L(2) = Low(2)", "∈", "∈", "∉", "∉", "∉", "∉"]
    (trace,) = pictures('alphabet x\nshow trace(learner(Finite), ["x", "x", "xx"])')
    assert [row[2].marked for row in trace.rows] == [True, True, False, True]


@pytest.mark.parametrize(
    ("statement", "caption"),
    [
        ('claim "xy" in grammar { S -> x T; T -> y }', "derivation"),
        ("show concepts(/x*y/)", "concepts"),
        ('show substitution_classes({"x", "xy"})', "share a context"),
    ],
)
def test_derivations_lattices_and_substitution_graphs_are_drawn(statement, caption):
    (drawing,) = pictures(f"alphabet x y\n{statement}")
    assert caption in drawing.caption
    assert "y" in "".join(ElementTree.fromstring(drawing.svg()).itertext())


SEGMENTS = "class Low = { x in Nat | x < k } for k in Nat\n"
BOXES = "class Boxes = { (x, y) in Real^2 | a <= x <= b and c <= y <= d } for a, b, c, d in Real\n"
COIN = "let Coin = automaton { start 0; final 0 : 1/2; 0 -x-> 0 : 1/2 }\n"


@pytest.mark.parametrize(
    ("text", "caption", "mark"),
    [
        (BOXES + "claim vc(Boxes) == 4", "Each of the 16 labellings", None),
        (BOXES + "claim vc(Boxes) >= 1 by points({(0, 0)})", "Each of the 2 labellings", None),
        (BOXES + "claim shatters(Boxes, {(0, 0), (1, 1), (2, 2)})", "No member holds", None),
        ('claim shatters(SL[2], {"x", "y"})', "A member for each of the 4", None),
        (SEGMENTS + "claim infinite_elasticity(Low)", "Each L(n)", None),
        ("claim infinite_elasticity(Finite)", "Each L(n)", None),
        (SEGMENTS + "claim limit_point(Low union {Nat}, Nat) by limit(Nat, n -> Low(n))", "Each M(n)", None),
        ('show trace(learner(Reversible[0]), ["xy", "xyxy"])', "guesses", None),
        ("claim /x*y*/ in Reversible[0]", "automaton", '"yx" is rejected'),
        ("claim /(xx)*/ in SL[2]", "automaton", "is rejected"),
        ("claim /x*yx*/ in SP[2]", "automaton", "is rejected"),
        ("claim /x*/ <= /x?/", "automaton", '"xx" is accepted'),
        ('claim "xy" in /x*/', "automaton", '"xy" is rejected'),
        ("claim forall L in DFA[2]: reverse(L) in DFA[2]", "automaton of L =", None),
        (COIN + "show Coin", "its weight", None),
        (COIN + "show kl_curve(Coin, t -> smooth(fit(Coin, t), 0.01), [5, 50], 1)", "KL divergence", None),
        ("show transducer { start 0; final 0; 0 -x:yy-> 0 }", "The transducer", None),
        ('show tree("(S x (S) y)")', "derivation", None),
        ("claim grammar { S -> x S y | eps } <= /x?y?/", 'A derivation of "xxyy"', None),
        ('claim "xy" in categorial { x: s/n; y: n }', "derivation", None),
        ('claim "xx" in mcfg { S(u v) <- A(u, v); A(x, x) }', "derivation", None),
    ],
)
def test_each_kind_of_result_has_its_picture(text, caption, mark):
    first = pictures(f"alphabet x y\n{text}")[0]
    assert caption in first.caption
    assert not mark or mark in first.legend[0][1]


def test_members_are_drawn_with_room_around_the_points():
    family = lfl.parse("({ x in Real | a <= x <= b } for a, b in Real)")
    evaluator = new_evaluator()
    members = roomy_members(flat_class(evaluator, evaluator.value(family.term())), Frame([(0,), (1,)]))
    assert len(members) == 4
    for labels, member in members.items():
        for shift in (Fraction(-1, 20), 0, Fraction(1, 20)):
            assert tuple(evaluator.contains(evaluator.value(member), x + shift).holds for x in (0, 1)) == labels


def test_a_users_text_stays_text_in_a_page_that_needs_no_other_file():
    symbols = ["<script>", "&amp;", '"', "\\N"]
    machine = Automaton.build(["<b>"], ["]; x [y"], [("<b>", symbol, "]; x [y") for symbol in symbols])
    page = Page(lfl.check("claim A == {}  # <i>", A=machine).html())
    assert "svg" in page.tags and not page.tags & {"script", "b", "i"}
    assert ", ".join(symbols[1:]) in page.text and symbols[0] in page.text and "]; x [y" in page.text
    assert all(link.startswith("#") for link in page.links)


def test_an_automaton_too_large_to_read_is_left_out_with_the_reason():
    assert "it has 256 states" in Page(lfl.check("alphabet x y\nclaim /.*x.{7}/ != {}").html()).text


def test_draw_writes_one_file_or_numbers_several(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "m.att").write_text("0 1 go\n1\n")
    (tmp_path / "two.lfl").write_text("alphabet x y\nclaim /x/ == /y/\n")
    for subject, output in [("/x{2}y*/", "regex.png"), ("m.att", "file.svg"), ("two.lfl", "two.svg")]:
        assert CliRunner().invoke(command, ["draw", subject, "-o", output]).exception is None
    assert (tmp_path / "regex.png").read_bytes().startswith(b"\x89PNG")
    assert ">go<" in (tmp_path / "file.svg").read_text()
    assert sorted(each.name for each in tmp_path.glob("two*.svg")) == ["two-1.svg", "two-2.svg"]
    assert "nothing to draw" in CliRunner().invoke(command, ["draw", "1 + 1", "-o", "no.svg"]).output


def test_notebook_cells_share_definitions_and_objects_display_themselves(capsys, tmp_path, monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.formatters["text/html"].enabled = True
    shell.run_line_magic("load_ext", "lfl")
    shell.user_ns["Pairs"] = lfl.regex("(xy)*", "x y")
    for size in (1, 2):
        assert shell.run_cell_magic("lfl", "", f"alphabet x y\nlet n = {size}") is None
    report = shell.run_cell_magic("lfl", "--timeout 60", "claim states(canonical(Pairs)) == n")
    assert report.verdict == "proved"
    for shown in (
        report,
        shell.user_ns["Pairs"],
        shell.user_ns["Pairs"].value(),
        lfl.draw(shell.user_ns["Pairs"], "xx"),
    ):
        assert "<svg" in shell.display_formatter.format(shown)[0]["text/html"]
    assert "text/html" not in shell.display_formatter.format(lfl.wrap(1) + 1)[0]
    shell.run_cell_magic("lfl", "", "claim n = 2")
    assert "cell:2:9" in capsys.readouterr().err


def test_a_page_shows_each_definition_before_the_claims_that_follow_it():
    text = Page(lfl.check("let low = 1 + 1\nclaim low > 1\nlet high = 3\nclaim high > low").html()).text
    assert text.index("let low = 1 + 1") < text.index("low > 1") < text.index("let high = 3") < text.index("high > low")


def test_a_wrong_guess_is_drawn_with_the_string_that_it_lacks():
    guess, target = pictures('alphabet x y\nclaim locking(learner(SL[2]), /x+/, ["x"])')
    assert "the guess" in guess.caption
    assert "rejected" in guess.legend[0][1] and "accepted" in target.legend[0][1]


def test_the_leaves_of_a_derivation_read_from_left_to_right():
    (tree,) = pictures('alphabet w x y z\nshow derivation(grammar { S -> w A z; A -> B y; B -> x }, "wxyz")')
    labels = ElementTree.fromstring(tree.svg()).iterfind(".//{*}text")
    assert [each.text for each in sorted(labels, key=lambda each: float(each.get("x"))) if each.text > "Z"] == [*"wxyz"]


@pytest.mark.parametrize(
    ("condition", "thick", "held"),
    [("sqrt(x^2 + y^2) < 0.7", False, [True, False, False]), ("x^2 + y^2 == 1/2", True, [False, True, False])],
)
def test_a_disc_with_a_root_and_a_bare_circle_are_shaded(condition, thick, held):
    member = lfl.parse(f"{{ (x, y) in Real^2 | {condition} }}")
    shape = shape_of(new_evaluator(), member.term())
    inside = regions.region(shape, [np.linspace(0, 1, 101)] * 2, thick)
    assert [inside[0, 10], inside[0, 71], inside[0, 95]] == held


def test_a_minimalist_derivation_has_its_strings_in_its_labels_and_no_empty_leaves():
    report = lfl.check('alphabet we go\nshow derivation(minimalist { start V; we :: D; go :: =D V }, "go we")')
    text = Page(report.html()).text
    assert "go we" in text and "ε" not in text and report[0].value not in text
