"""Finite languages with long strings, beside regular ones."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lfl
from lfl.evaluator import topics
from lfl.languages import regular
from lfl.properties.regular.evaluation import long_words

SHORT = ["".join(word) for length in range(7) for word in product("ab", repeat=length)]
REGEXES = ["a*", "(ab)*", "a(a|b)", "(a|b)(a|b)(a|b)", "aaa|bb|abab", "b?a?b?a?", "a*b", "aaaaa"]


@given(st.data())
def test_the_least_counterexample_is_that_of_brute_force(data):
    def side():
        regex = data.draw(st.sampled_from(REGEXES))
        near = [word for word in SHORT[:63] if any(re.fullmatch(each, word) for each in (regex, shared))]
        words = set(near[: data.draw(st.integers(0, 16))]) | data.draw(st.sets(st.sampled_from(SHORT[:63]), max_size=2))
        listed = "{" + ", ".join(f'"{word}"' for word in sorted(words)) + "}"
        matched = {word for word in SHORT + ["a" * 7, "a" * 6 + "b"] if re.fullmatch(regex, word)}
        forms = [(f"/{regex}/", matched), (listed, words), (f"({listed} union /{regex}/)", words | matched)]
        forms += [(f"(/{regex}/ inter {listed})", words & matched), (f"({listed} - /{regex}/)", words - matched)]
        return data.draw(st.sampled_from(forms))

    shared = data.draw(st.sampled_from(REGEXES))
    (left, first), (right, second) = side(), side()
    for sign, differing in (("<=", first - second), ("==", first ^ second)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(long_words, "LONG", 1)
            (result,) = lfl.check(f"{left} {sign} {right}", alphabet="a b")
        assert result.verdict == ("refuted" if differing else "proved")
        if differing:
            assert result.summary.startswith(f'"{min(differing, key=lambda word: (len(word), word))}" is in')


@pytest.mark.parametrize(
    ("claim", "verdict", "said"),
    [
        ("Long == /(a|ba*b)*/", "refuted", '"" is in /(a|ba*b)*/ but not in {word(b^200001)}'),
        ("/b(bb)*/ == Long", "refuted", '"b" is in'),
        ("/b/ <= Long", "refuted", '"b" is in'),
        ("Long <= /b(bb)*/", "proved", ""),
        ("Long <= /(bb)*/", "refuted", "word(b^200001) is in"),
        ("Long union /a*/ == /a*/", "refuted", "word(b^200001) is in"),
        ("/a*/ union Long <= /a*|b*/", "proved", ""),
        ("Long inter /b*/ == Long - /a*/", "proved", ""),
        ('/b{300}|a/ <= Long union {"a", word(b^300)}', "proved", ""),
        ('/b{300}|b{700}/ <= Long union {"a", word(b^300)}', "refuted", "word(b^700) is in"),
        ("{word((a b)^100000)} <= /a*/", "refuted", "^100000) is in"),
    ],
)
def test_a_long_string_gets_no_automaton_and_a_short_explanation(monkeypatch, claim, verdict, said):
    def small_trie(words, trie=regular.trie):
        assert sum(map(len, words := list(words))) < 1000
        return trie(words)

    topics.load_all()
    monkeypatch.setattr(regular, "trie", small_trie)
    (result,) = lfl.check(f"alphabet a b\nlet Long = {{word(b^200001)}}\nclaim {claim}", timeout=60)
    assert result.verdict == verdict and said in result.summary and len(result.summary) < 500


def test_such_an_answer_is_marked_wrong_in_little_memory(tmp_path):
    from lfl.grading.course import grade
    from lfl.grading.folders import Submission
    from lfl.grading.sheet import read_sheet
    from lfl.runner.pool import Pool

    sheet = tmp_path / "sheet.lfl"
    sheet.write_text('alphabet x y\nexercise e points 1 "e" {\n  ask L in Language\n  claim L == /x*y/\n}')
    submission = Submission("student", {"answers.lfl": b"let L = {word(y^2500000)}"}, {})
    with Pool() as pool:
        ((_, (graded,)),) = grade(read_sheet(sheet), [submission], pool, 60, memory=300 * 10**6)
    assert graded.status == "wrong" and '"y"' in graded.feedback and len(graded.feedback) < 200
