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
