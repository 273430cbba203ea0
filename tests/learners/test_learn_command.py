import json

import pytest
from click.testing import CliRunner

from lfl.cli.main import lfl
from lfl.learners.corpus import read_corpus
from tests.support import check

CORPUS = 'we sing\nwe sing "well" ; #1\n\nthey sing\nalphabet from\n'


def learn(tmp_path, data, *arguments):
    path = tmp_path / "corpus.txt"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return CliRunner().invoke(lfl, ["learn", arguments[0], str(path), *arguments[1:]])


@pytest.mark.parametrize("name", ["Finite", "Co[3]", "SL[2]", "SP[4]", "Precedence", "Reversible[0]", "Reversible[1]"])
@pytest.mark.parametrize("corpus", [CORPUS, "".join(f"{n * n:b}\n" for n in range(40)) + "eps\nxyzzy\n"])
def test_the_output_is_a_claim_file_that_defines_the_guess(tmp_path, name, corpus):
    output = learn(tmp_path, corpus, name, "--trace").output
    text = json.dumps([" ".join(sentence) for sentence in read_corpus(corpus).sentences])
    assert check(f"{output}claim Learned == learner({name})({text})").verdict == "proved"


def test_a_learned_grammar_reads_back(tmp_path):
    output = learn(tmp_path, "c\nacb\n", "Substitutable").output
    assert check(f'{output}claim "aacbb" in Learned and "aacb" not in Learned').verdict == "proved"


def test_a_file_as_editors_save_it(tmp_path):
    clean = learn(tmp_path, "caf\u00e9 noir\n\nth\u00e9\n", "Finite").output
    assert learn(tmp_path, "\ufeffcafe\u0301\tnoir \r\n\r\nthe\u0301", "Finite").output == clean


def test_symbols():
    assert read_corpus("tʰaː\nt͡ʃa\n").alphabet == ("a", "aː", "tʰ", "t͡ʃ")
    assert read_corpus("yes\nno\n", by_words=True).alphabet == ("no", "yes")
    assert read_corpus("cha\n", ("a", "ch")).sentences == [("ch", "a")]


def test_json_lists_the_mind_changes(tmp_path):
    result = json.loads(learn(tmp_path, "a\n\nab\nabb\n", "Reversible[0]", "--json").output)
    assert [change["line"] for change in result["changes"]] == [1, 3] and result["guess"] == "/ab*/"


@pytest.mark.parametrize(
    ("data", "arguments", "message"),
    [
        ("a\n", ["SL[0]"], "has no learner"),
        ("\n", ["Finite"], "no sentences"),
        (b"PK\3\4\0\0", ["Finite"], "not plain text"),
        ("ab\nac\n", ["Finite", "--alphabet", "a b"], "corpus.txt:2:2"),
        ("a\nb>\n", ["SL[2]"], "corpus.txt:2: > and <"),
    ],
)
def test_bad_input(tmp_path, data, arguments, message):
    result = learn(tmp_path, data, *arguments)
    assert result.exit_code != 0 and message in result.output


@pytest.mark.parametrize(
    ("data", "place", "column"),
    [
        ("p a,40\nk u,2\n", "1:5", "the last column, set apart by a comma"),
        ('form;count\n"pa";"40"\n"ku";"2"\n', "2:6", "the last column, set apart by a semicolon"),
        ("    40 the dog\n     2 a cat ran\n", "1:5", "the first column, set apart by a space"),
        ("pa\t0.25\tnoun\nku\t0.75\tverb\n", "1:4", "column 2, set apart by a tab"),
        ("abba\tTRUE\nab\tFALSE\n", "1:6", "the last column"),
        ("we sing,yes\nsing we,no\n", "1:9", "the last column"),
        ("+ a b\n- b a\n", "1:1", "the first column"),
        ("0110 12\n10 3\n", "1:6", "the last column"),
    ],
)
def test_a_column_of_counts_or_labels_is_refused(tmp_path, data, place, column):
    for options in ([], ["--words"]):
        result = learn(tmp_path, data, "SL[2]", *options)
        assert result.exit_code != 0 and f"corpus.txt:{place}: {column}" in result.output
    assert learn(tmp_path, data, "SL[2]", "--whole-lines", "--words").exit_code == 0


@pytest.mark.parametrize(
    "data",
    [
        "0 1\n1 1 0\n1 0\n",
        "3 14 15\n9 2\n",
        "a + b\na + b + c\n",
        "say yes\nsay no\n",
        "well , we sing\nwe ate 3\nwe sing\n",
    ],
)
def test_sentences_with_numbers_and_commas_are_no_table(tmp_path, data):
    result = json.loads(learn(tmp_path, data, "Finite", "--json").output)
    assert result["alphabet"] == sorted(set(data.split()))


@pytest.mark.parametrize(
    ("data", "lines"), [("4 3\n0 1 z\n1 2 x y\n\n-1 1 y\n1 0\n", [3, 6]), ("2 2\n2 x y\n0\n", [2, 3])]
)
def test_a_sample_gives_its_positive_strings(tmp_path, data, lines):
    result = learn(tmp_path, data, "Finite")
    assert check(f'{result.stdout}claim Learned == {{"xy", ""}}').verdict == "proved" and "positive" in result.stderr
    assert [each["line"] for each in json.loads(learn(tmp_path, data, "Finite", "--json").stdout)["changes"]] == lines


@pytest.mark.parametrize(
    ("data", "arguments", "message"),
    [
        ("3 2\n1 1 x\n0 1 y\n", [], "promises 3 strings"),
        ("2 2\n1 1 x\n1 1 y\n", ["--alphabet", "x"], 'corpus.txt:3: "y" is not in the alphabet'),
        ("fig\nplum\n\nstar fruit\n", [], 'corpus.txt:4:1: "star fruit" has a space'),
        ("p a\nk u\nkupa\n", [], 'corpus.txt:3:1: "kupa" has no space'),
        ("we sing\nwe hum\ufeffwe sing\n", [], "corpus.txt:2:7: there is an invisible character"),
        ("we \x1b[1msing\n", [], "corpus.txt:1:4: there is an invisible character"),
        ("any one\nanyone\n", ["--alphabet", "any one"], 'corpus.txt:2:1: "anyone" is not a word'),
    ],
)
def test_a_doubtful_file_is_refused_with_the_reason(tmp_path, data, arguments, message):
    result = learn(tmp_path, data, "Finite", *arguments)
    assert result.exit_code != 0 and message in result.output


def test_one_word_lines():
    assert read_corpus("go\ngo home\nstop\nwe go\n").alphabet == ("go", "home", "stop", "we")
    assert read_corpus("ox\nto do\n", by_words=True).alphabet == ("do", "ox", "to")
    assert read_corpus("ox\nto do\n", by_words=False).alphabet == ("d", "o", "t", "x")


def test_joined_files_read_as_one(tmp_path):
    assert (
        learn(tmp_path, "\ufeffwe sing\n\ufeff\n\ufeffwe hum\u200b\n", "Finite").output
        == learn(tmp_path, "we sing\n\nwe hum\n", "Finite").output
    )


def test_symbols_may_hold_the_signs_of_end_marks(tmp_path):
    output = learn(tmp_path, "".join(f"<s> w{n} </s>\n" for n in range(70)), "SL[2]").output
    assert check(f'{output}claim "<s> w3 </s>" in Learned and "w3 </s>" not in Learned').verdict == "proved"


@pytest.mark.parametrize("options", [[], ["--trace"], ["--json"]])
@pytest.mark.parametrize(
    ("name", "finite"), [("Finite", True), ("SL[3]", False), ("SP[3]", False), ("Reversible[0]", False)]
)
def test_classify_reads_what_learn_prints(tmp_path, name, finite, options):
    printed = learn(tmp_path, "".join(f"{n * n:b}\n" for n in range(20)), name, *options).output
    (tmp_path / "guess.txt").write_text(printed)
    for argument in ("-", str(tmp_path / "guess.txt")):
        (result,) = json.loads(CliRunner().invoke(lfl, ["classify", argument, "--json"], printed).output)["results"]
        members = {row["class"]: row["member"] for row in result["classes"]}
        assert result["alphabet"] == ["0", "1"] and members[name.partition("[")[0]] and members["Finite"] == finite


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("alphabet a\nlet K = /a/\nlet L = /a*/", "defines K, L; name the language Learned"),
        ("alphabet a\nlet Learned = /b/", "line 2"),
        ("let Learned = 3", "neither a finite automaton"),
        ('{"format": 1}', "not the JSON"),
    ],
)
def test_classify_explains_other_claim_files(text, message):
    result = CliRunner().invoke(lfl, ["classify", "-"], text)
    assert result.exit_code != 0 and message in result.output
