import pytest

from lfl.kernel.typed.signatures import Builtin, read_declarations
from lfl.kernel.typed.types import BOOL, LANGUAGE, NUMBER, PROOF, STRING, T, function_of, list_of, map_of, set_of
from lfl.logic import builtins

TOPIC = """# A title.

# Two lines
# of comment.
function pick(f, texts, k)
  takes function(set(T), map(string, number), bool),
    list(language), number
  gives T
  optional 1
  only_in
  uses_alphabet
  needs_alphabet no
"""


def test_a_declaration_is_read_with_its_nested_types(tmp_path):
    (tmp_path / "topic.txt").write_text(TOPIC)
    takes = (function_of((set_of(T), map_of(STRING, NUMBER)), BOOL), list_of(LANGUAGE), NUMBER)
    plain = Builtin("pick", "function", "pick(f, texts, k)", "Two lines of comment.", takes, T, "topic")
    expected = plain._replace(optional=1, only_in=(), uses_alphabet=True, needs_alphabet=False)
    assert read_declarations(tmp_path, "*.txt") == {"pick": (expected,)}


@pytest.mark.parametrize(("right", "wrong"), [("optional", "optinal"), ("language", "langauge"), ("list(", "lsit(")])
def test_a_misspelled_word_is_never_skipped(tmp_path, right, wrong):
    (tmp_path / "topic.txt").write_text(TOPIC.replace(right, wrong))
    with pytest.raises(KeyError):
        read_declarations(tmp_path, "*.txt")


def test_each_declaration_has_a_kind_a_sentence_and_a_result():
    for table, kinds in (builtins.names(), "function constant indexed prelude block"), (builtins.rules(), "rule"):
        for each in (form for forms in table.values() for form in forms):
            assert each.kind in kinds.split() and each.meaning.endswith(".") and each.topic in builtins.topics(), each
            assert (each.result == PROOF) == (each.kind == "rule"), each
