import pytest

from lfl.grading.answers import Answers, Missing
from lfl.grading.folders import read_submission
from lfl.grading.handout import handout
from lfl.grading.sheet import SheetError, read_sheet

DEFINITIONS = """alphabet a b
let Key = /a(ba)*/
let secret = 91
class Rays = { x in Real | x <= t } for t in Real
class Tails = { x in Nat | x >= k } for k in Nat
"""
LOOP = "automaton { start 0; final 1; 0 -a-> 1; 1 -b-> 0 }"


def sheet(*lines):
    return DEFINITIONS + 'exercise one points 2 "Question" {\n' + "".join(f"  {line}\n" for line in lines) + "}\n"


LANGUAGE = sheet("ask L in Language", "claim L == Key")
AUTOMATON = sheet("ask A in Automaton", "require deterministic(A)", "claim A == Key", "claim states(A) == 2")
NUMBER = sheet("ask n in Nat", "claim n == secret + vc(Rays)")
PAIR = sheet("ask d in Nat", "ask S in Points", "claim d == vc(Rays)", "claim shatters(Rays, S)")
PROOF = sheet("ask P in Proof", "claim vc(Rays) == 1 by P")
CLASS = sheet("ask C in Class", "claim vc(C) == 2")
LEARNER = sheet("ask phi in Learner", "claim identifies(phi, Tails)")


@pytest.mark.parametrize(
    ("text", "answers", "score", "status", "feedback"),
    [
        (LANGUAGE, "let L = /(ab)*a/", 2, "right", ""),
        (LANGUAGE, f"let L = {LOOP}", 2, "right", ""),
        (LANGUAGE, 'let L = Short union /aba(ba)*/\nlet Short = {"a"}\nlet Unused = (', 2, "right", ""),
        (LANGUAGE, 'let L = {"a"}', 0, "wrong", '"aba" is in the expected language but not in L'),
        (LANGUAGE, "let L = /.*/\nlet Key = /.*/", 0, "wrong", '"" is in L'),
        (LANGUAGE, {"L.lfl": "/(ab)*a/\n"}, 2, "right", ""),
        (LANGUAGE, {"answers.txt": "let L = /(ab)*a/"}, 0, "unreadable", "rename it"),
        (sheet("ask L in Language", "claim L not in Reversible[0]"), "let L = /a/", 0, "wrong", ": "),
        (LANGUAGE, "", 0, "missing", "let L"),
        (LANGUAGE, "L = /a/", 0, "unreadable", "line 1"),
        (LANGUAGE, "Homework 3\nLet L = /a/", 0, "unreadable", "line 2: write `let L"),
        (LANGUAGE, LANGUAGE.replace("claim L == Key", "ask n in Nat\n  let L = /a/"), 0, "unreadable", "closing brace"),
        (LANGUAGE, "L = draft\nlet L = /(ab)*a/", 2, "right", ""),
        (LANGUAGE, {"x.lfl": "let L = /(ab)*a/", "y.lfl": "let L = # mine\n  /(ab)*a/"}, 2, "right", ""),
        (LANGUAGE, "# let L = /(ab)*a/", 0, "missing", "no # before it"),
        (LANGUAGE, "let L = f(1)\nlet f(n in Nat) = /(ab)*a/", 0, "unreadable", "a definition with parameters"),
        (LANGUAGE, "let L = Key", 0, "unreadable", "the sheet's Key"),
        (LANGUAGE, "let L = M\nlet M = star(/a/)", 0, "unreadable", "line 2: an answer is written out"),
        (LANGUAGE, "let L = if finite(/a/) then /a/ else /b/", 0, "unreadable", "cannot call finite"),
        (LANGUAGE, "let L = lfl.complement(/a/)", 0, "unreadable", "complement"),
        (LANGUAGE, "let L = reverse(/a(ba)*/)", 0, "unreadable", "reverse"),
        (LANGUAGE, "let L = M\nlet M = L", 0, "unreadable", "itself"),
        (LANGUAGE, "let L = /a/\nlet L = /b/", 0, "unreadable", "twice"),
        (LANGUAGE, "let L = 3", 0, "unreadable", "should be a language"),
        (LANGUAGE, "alphabet c\nlet L = /c/", 0, "unreadable", "not in the alphabet"),
        (LANGUAGE, 'let L = load("../sheet.lfl")', 0, "unreadable", "own folder"),
        (LANGUAGE, 'import "../sheet.lfl"\nlet L = Key', 0, "unreadable", "Key"),
        (LANGUAGE, {"work/l (1).att": "0 1 a\n1 0 b\n1"}, 2, "right", ""),
        (LANGUAGE, {"x/y.lfl": 'let L = load("z.att")', "x/z.att": "0 1 a\n1 0 b\n1 2 c\n1"}, 2, "right", ""),
        (sheet("ask L in Language", "claim size(L) == 1"), {"L.att": "0 1 c\n1"}, 0, "wrong", '"c"'),
        (AUTOMATON, f"let A = {LOOP}", 2, "right", ""),
        (AUTOMATON, f"let A = {LOOP[:-1]}; 0 -b-> 2 }}", 1, "wrong", "states(A) is 3"),
        (AUTOMATON, f"let A = {LOOP[:-1]}; 0 -a-> 0 }}", 0, "wrong", "requirement"),
        (AUTOMATON, f"let A = {LOOP[:-1]}; final 0 }}", 1, "wrong", '"" is in A but not in the expected language'),
        (AUTOMATON, "let A = /a(ba)*/", 0, "unreadable", "an automaton"),
        (sheet("ask R in Regex", "claim R == Key"), 'let R = textbook("a+a(ba)*")', 2, "right", ""),
        (sheet("ask R in Regex", "claim R == Key"), f"let R = {LOOP}", 0, "unreadable", "regular expression"),
        (sheet("ask G in Grammar", 'claim "ab" in G'), "let G = grammar { S -> a S b | eps }", 2, "right", ""),
        (sheet("ask G in Grammar", "claim rigid(G)"), "let G = categorial { a: s/x; b: x }", 2, "right", ""),
        (sheet("ask G in Grammar", "claim rigid(G)"), "let G = grammar { S -> a }", 0, "unreadable", "categorial"),
        (sheet("ask T in Text", "claim len(T) == 2"), 'let T = ["a", pause]', 2, "right", ""),
        (NUMBER, "let n = 4 * 23", 2, "right", ""),
        (NUMBER, "let n = 1/0", 0, "unreadable", "no value"),
        (PAIR, "let d = 1\nlet S = {1/0}", 1, "unreadable", "S has no value"),
        (PAIR, "let d = 1\nlet S = Tails(-1)", 1, "unreadable", "S has no value"),
        (CLASS, "class C = { x in Real | x <= 1/t } for t in Real", 0, "unreadable", "t = 0"),
        (LEARNER, "let phi = iterative(Tails, -1, (h, x) -> x)", 0, "unreadable", "phi has no value"),
        (sheet("ask S in Points", "claim shatters(Rays, S)"), "let S = Real", 0, "undecided", "a person: "),
        (sheet("ask G in Grammar", 'claim "b" not in G'), "let G = grammar { S -> b }", 0, "wrong", '"b" is in G'),
        (sheet("ask h in Rays", "claim 3 not in h"), "let h = Rays(4)", 0, "wrong", "3 is in h"),
        (
            sheet("ask T in Transducer", "claim equivalent(T, transducer { start 0; final 0; 0 -a:b-> 0 })"),
            "let T = transducer { start 0; final 0; 0 -a:a-> 0 }",
            0,
            "wrong",
            'on "a"',
        ),
        (NUMBER, {"n.txt": "92"}, 0, "unreadable", "ending in .lfl"),
        (NUMBER, "let n = 1/2", 0, "wrong", "n is not in Nat"),
        (NUMBER, "let n = size({1})", 0, "unreadable", "size"),
        (sheet("ask b in Bool", "claim b"), "let b = 1 < 2", 0, "unreadable", "true or false"),
        (sheet("ask u in Key", "ask k in 0..len(u)", "claim k == 3"), 'let u = "aba"\nlet k = 3', 2, "right", ""),
        (PAIR, "let d = 1\nlet S = {0, 1}", 1, "wrong", "part 2"),
        (sheet("ask d, e in Nat", "claim d == 1"), "let d = 1\nlet e = vc(Rays)", 0, "unreadable", "vc"),
        (sheet("ask w in String", "claim w in Key"), 'let w = "b"', 0, "wrong", '"b" is not in the expected language'),
        (sheet("ask L in Language", "claim L in SL[2]"), "let L = /(aa)*/", 0, "wrong", 'gives "aaa"'),
        (PAIR, "let d = 1", 1, "missing", "let S"),
        (PAIR, "let S = {\nlet d = 1", 1, "unreadable", "line 1"),
        (PAIR, 'let d = 0\nlet S = {"a"}', 0, "unreadable", "does not fit"),
        (PROOF, "let P = steps(vc(Rays) >= 1 by points({0}), vc(Rays) <= 1 by missing([false, true]))", 2, "right", ""),
        (PROOF, "let P = points({0})", 0, "wrong", "stops short"),
        (PROOF, "let P = steps(vc(Rays) == 1)", 0, "unreadable", "its own proof"),
        (sheet("ask P in Proof", "claim vc(Rays) >= 2 by P"), "let P = points({0})", 0, "wrong", "only 1"),
        (PROOF, "let P = evaluation", 0, "unreadable", "one of these rules"),
        (
            sheet("ask P in Proof", "claim 1 < 2 by P"),
            "let P = steps((exists x in Nat: x == 0) by witness(0))",
            0,
            "wrong",
            "",
        ),
        (CLASS, "class C = { x in Real | p <= x <= q } for p, q in Real", 2, "right", ""),
        (CLASS, "class C = Rays(p) - Rays(q) for p, q in Real", 2, "right", ""),
        (CLASS, "let C = Rays", 0, "unreadable", "pick a member"),
        (sheet("ask C in Class", "claim C == Tails"), "class C = Tails(j) for j in Nat", 0, "unreadable", "Tails"),
        (sheet("ask C in Class", "claim Key in C"), "let C = Reversible[0]", 0, "unreadable", "pick a member"),
        (
            sheet("ask phi in Learner", "claim 3 in phi([5, 3])"),
            "let phi = iterative(Tails, 9, (h, x) -> min(h, x))",
            2,
            "right",
            "",
        ),
        (LEARNER, "let phi = learner(Tails)", 0, "unreadable", "learner"),
        (LEARNER, "let phi = iterative(Tails, 0, (h, x) -> x)", 0, "wrong", ""),
        (sheet("ask n in Nat", "claim n == 1", "claim secret > 1"), "", 0, "missing", "let n"),
        ("claim known: 1 < 2\n" + sheet("ask n in Nat", "claim n == 1 by steps(known)"), "let n = 1", 2, "right", ""),
        (
            "claim unsettled: 1/0 < 2\n" + sheet("ask n in Nat", "claim n == 1 by steps(unsettled)"),
            "let n = 1",
            0,
            "undecided",
            "unsettled was not proved",
        ),
        (sheet("ask n in Nat", "claim 1/n > 0"), "let n = 0", 0, "undecided", "a person"),
        (sheet("ask n in Nat", "require 1/n > 0", "claim n == 0"), "let n = 0", 0, "undecided", "a person"),
    ],
)
def test_marks(graded, text, answers, score, status, feedback):
    result = graded(text, answers)
    assert (result.score, result.status) == (score, status), result.feedback
    assert feedback in result.feedback


@pytest.mark.parametrize(
    ("text", "answers", "secret"),
    [
        (NUMBER, "let n = 3", "92"),
        (sheet("ask n in Nat", "claim n + 1 == n * secret"), "let n = 1", "91"),
        (sheet("ask w in String", 'claim w == "abba"'), 'let w = "a"', "abba"),
        (sheet("ask w in Key", "claim forall u in Key: len(w) <= len(u)"), 'let w = "aba"', '"a"'),
        (sheet("ask L in Language", "claim states(canonical(L)) == states(canonical(/.{16}/))"), "let L = /a/", "17"),
        (sheet("ask S in Points", "claim S == 1..secret"), "let S = {0}", "91"),
        (sheet("ask S in Points", "claim S == Tails(secret) union {7}"), "let S = {0}", "91"),
        (sheet("ask A in Automaton", "claim isomorphic(A, canonical(/.{16}/))"), f"let A = {LOOP}", "17"),
        (sheet("ask T in Text", "claim locking(learner(Reversible[0]), Key, T)"), 'let T = ["a"]', "*"),
        (sheet("ask L in Language", "claim L in {Key}"), "let L = /a/", "ba"),
        (sheet("ask w in String", 'claim prefix(w, "abbab")'), 'let w = "b"', "abbab"),
        (sheet("ask n in Nat", "claim Tails(n) == Tails(secret)"), "let n = 200", "91"),
        (sheet("ask n in Nat", "claim Key not in SL[n]"), "let n = 2", "aa"),
        (sheet("ask L in Language", "claim (L union Key) not in SL[2]"), "let L = /a/", "aa"),
        (
            sheet("ask P in Proof", "claim (exists n in Nat: Tails(n) == Tails(secret)) by P"),
            "let P = witness(99)",
            "91",
        ),
    ],
)
def test_feedback_keeps_the_answer(graded, text, answers, secret):
    result = graded(text, answers)
    assert result.status == "wrong"
    assert secret not in result.feedback


SEGMENTS = "class Low = { x in Nat | x <= k } for k in Nat\n"


@pytest.mark.parametrize(
    ("lines", "answers", "case"),
    [
        (["ask S in Points", "claim shatters(Rays, S)"], "let S = {4, 6}", "holds 6 and leaves out 4"),
        (["ask P in Proof", "claim vc(Rays) >= 2 by P"], "let P = points({4, 6})", "holds 6 and leaves out 4"),
        (["ask S in Points", "claim S == Low(secret)"], "let S = 1..3", "0 is in"),
        (["ask S in Points", "claim forall x in S: x < secret"], "let S = {1, 100}", "x = 100"),
        (["ask T in Text", "claim locking(learner(SL[2]), Key, T)"], 'let T = ["a"]', '"aba"'),
        (["ask T in Text", "claim locking(learner(SL[2]), Key, T)"], 'let T = ["aba", "bb"]', '"bb"'),
        (["ask S in Language", "claim characteristic(learner(SL[2]), Key, S)"], 'let S = {"a"}', '"aba"'),
        (["ask D in Points", "claim telltale(Low, Low(9), D)"], "let D = {2}", "Low(2)"),
        (["ask phi in Learner", "claim identifies(phi, Low)"], "let phi = iterative(Low, 0, (h, x) -> 0)", "Low(1)"),
        (["ask P in Proof", "claim identifiable(Low) by P"], "let P = telltales(k -> {0})", "Low(1)"),
        (["ask P in Proof", "claim infinite_elasticity(Low) by P"], "let P = sequences(n -> n, n -> Low(n))", "n = 0"),
        (
            ["ask P in Proof", "claim {a^n b^n | n >= 0} not in Regular by P"],
            "let P = separating(n -> word(a^n), n -> word(b^(2*n)))",
            "i = 1",
        ),
        (["ask G in Grammar", "claim G == {a^n b^n | n >= 0}"], "let G = grammar { S -> a S b | a b }", '"" is in'),
        (["ask L in Language", "claim L union Key in Reversible[0]"], "let L = /b|ab/", "is not in the language"),
    ],
)
def test_feedback_gives_a_case_for_each_kind_of_claim(graded, lines, answers, case):
    result = graded(SEGMENTS + sheet(*lines), answers)
    assert result.status == "wrong" and case in result.feedback, result.feedback


def test_feedback_on_a_sample_and_on_tableaux(tmp_path, graded):
    (tmp_path / "sample.txt").write_text("2 2\n1 1 a\n0 2 a b\n")
    (tmp_path / "tableaux.txt").write_text(",,,A,B\nin,x,1,1,0\n,y,0,0,1\n")
    agreeing = sheet("ask L in Language", 'claim agrees(L, load("sample.txt"))')
    assert '"ab" is in the language' in graded(agreeing, "let L = /a.*/").feedback
    ranking = sheet("ask order in Text", 'claim ranks(load("tableaux.txt"), order)')
    assert '"x" over "y"' in graded(ranking, "let order = [1, 2]").feedback


@pytest.mark.parametrize(
    "lemma",
    [
        "(vc({{}, {0}}) >= 1 and (exists x in Nat: x == 0)) by witness(0)",
        "(not (vc({{}, {0}}) < 1 or (forall x in Nat: x > 0))) by witness(0)",
        "(forall y in {0}: vc({{}, {0}}) >= 1 and (exists x in Nat: x == y)) by witness(0)",
        "vc({{}, {0}}) >= vc({{}, {1}}) by points({1})",
    ],
)
def test_a_lemma_cannot_leave_the_claim_for_lfl_to_compute(graded, lemma):
    text = sheet("ask P in Proof", "claim vc({{}, {0}}) >= 1 by P")
    assert "states one thing" in graded(text, f"let P = steps({lemma})").feedback
    assert graded(text, "let P = steps((not (vc({{}, {0}}) < 2 - 1)) by points({0}))").status == "right"


def test_feedback_levels(graded):
    assert graded(LANGUAGE, "let L = /a/", feedback="none").feedback == ""
    assert graded(LANGUAGE, "let L = /a/", feedback_for={"one": "parts"}).feedback == "the answer is wrong"
    assert "92" in graded(NUMBER, "let n = 3", feedback="full").feedback


def test_running_out_of_time_is_undecided(graded):
    endless = sheet("ask n in Nat", "claim sum(i^i % 7 for i in 1..n) == 0")
    assert graded(endless, "let n = 10^15", seconds=0.2).status == "undecided"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (sheet("ask A in Automata", "claim true"), "did you mean Automaton"),
        (sheet("ask A in Automaton", "claim A == Kye"), "Kye"),
        (sheet("ask Key in Nat", "claim true"), "already defined"),
        (sheet("ask G in Grammar", "claim deterministic(G)"), "this is a grammar"),
        (sheet("claim true"), "asks for nothing"),
        (LANGUAGE + LANGUAGE.removeprefix(DEFINITIONS), "already named"),
        (DEFINITIONS, "no exercise"),
    ],
)
def test_mistakes_in_the_sheet(tmp_path, text, message):
    (tmp_path / "sheet.lfl").write_text(text)
    with pytest.raises(SheetError, match=message):
        read_sheet(tmp_path / "sheet.lfl")


def test_a_handout_has_no_answers_and_can_be_filled_in(tmp_path, graded):
    text = sheet("ask L in Language  # a(ba)*", "require size(L) > secret", 'require "b" not in L', "claim L == Key")
    (tmp_path / "sheet.lfl").write_text(text)
    given = handout(read_sheet(tmp_path / "sheet.lfl"))
    assert not any(word in given for word in ("(ba)", "Key", "secret", "claim"))
    assert "class Rays" in given and 'require "b" not in L' in given
    filled = given.replace("# let L = ...", "let L = /(ab)*a/")
    assert graded(text, filled).status == "right"
    assert graded(given, filled).status == "undecided"


def test_a_class_in_a_filled_in_handout_is_still_the_sheets(tmp_path, graded):
    text = """alphabet a "#"
class Ending = concat(/.* "#" /, # a comment
  {u}) for u in {"a", "aa"}
alphabet a b "#"
exercise one points 1 "Pick" {
  ask L in Ending
  require L <= /(a | "#")*/  # another
  claim "#aa" in L
}"""
    (tmp_path / "sheet.lfl").write_text(text)
    given = handout(read_sheet(tmp_path / "sheet.lfl"))
    assert "comment" not in given and "another" not in given
    assert graded(text, given.replace("# let L = ...", 'let L = Ending("aa")')).status == "right"
    assert "no # before" not in graded(text, given).feedback


def test_a_missing_answer_names_a_file_that_was_not_read(tmp_path):
    (tmp_path / "homework.zip").write_bytes(b"PK")
    with pytest.raises(Missing, match="homework.zip was not read: unpack it"):
        Answers(read_submission(tmp_path)).find("L", frozenset("L"))


def test_only_small_files_inside_the_folder_are_read(tmp_path):
    folder = tmp_path / "student"
    folder.mkdir()
    (tmp_path / "key.lfl").write_text("let n = 1")
    (folder / "own.lfl").write_text("let n = 2")
    (folder / "large.lfl").write_text("#" * 2_000_001)
    (folder / "link.lfl").symlink_to(tmp_path / "key.lfl")
    (folder / "up").symlink_to(tmp_path)
    submission = read_submission(folder)
    assert list(submission.files) == ["own.lfl"]
    assert "outside" in submission.skipped["link.lfl"] and "too large" in submission.skipped["large.lfl"]


@pytest.mark.parametrize(("lemma", "status"), [("forall x in Real: x^2 >= 0", "right"), ("1 > 2", "undecided")])
def test_a_proof_on_the_sheet_cites_an_imported_claim(graded, tmp_path, lemma, status):
    (tmp_path / "lemmas.lfl").write_text(f"claim base: {lemma}\nclaim known: {lemma} by base")
    text = f'import "{(tmp_path / "lemmas.lfl").as_posix()}"\n'
    text += sheet("ask n in Nat", f"claim n == 1 and ({lemma}) by steps(known)")
    assert graded(text, "let n = 1").status == status
