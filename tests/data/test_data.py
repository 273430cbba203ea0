from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from lfl.kernel.data.tableaux import Candidate, Tableau, Tableaux
from lfl.runner.evaluators import new_evaluator
from tests.support import check, verdict

candidates = st.builds(Candidate, st.just("output"), st.integers(0, 2), st.tuples(*[st.integers(0, 2)] * 3))
tableaux = st.lists(
    st.builds(Tableau, st.just("input"), st.lists(candidates, min_size=1, max_size=3).map(tuple)), max_size=3
)


def picks_the_winners(order, tableau):
    def marks(candidate):
        return [candidate.violations[constraint - 1] for constraint in order]

    best = min(map(marks, tableau.candidates))
    return not tableau.winners or [each for each in tableau.candidates if marks(each) == best] == tableau.winners


@given(tableaux)
def test_rankings_agree_with_trying_every_order(listed):
    data, evaluator = Tableaux(("A", "B", "C"), ("A", "B", "C"), tuple(listed)), new_evaluator()
    orders = list(permutations((1, 2, 3)))
    good = [order for order in orders if all(picks_the_winners(order, each) for each in listed)]
    assert evaluator.decide("rankable", data).holds == bool(good)
    assert [order for order in orders if evaluator.decide("ranks", data, order)] == good
    assert not good or evaluator.apply("ranking", data) in good


def test_claims_on_files(tmp_path):
    (tmp_path / "s.txt").write_text("4 2\n1 1 a\n0 2 a b\n1 1 a\n-1 1 b\n")
    (tmp_path / "t.txt").write_text("\t\t\tA\tB\nin\tx\t1\t1\t0\n\ty\t0\t0\t1\n")
    definitions = 'alphabet a b\nlet S = load("s.txt")\nlet T = load("t.txt")'
    expected = {
        'S == {"a"} and negatives(S) == {"ab"} and len(positive_text(S)) == 2': "proved",
        "agrees(/a|b/, S)": "proved",
        "agrees(/a.*/, S)": "refuted",
        "agrees(/b/, S)": "refuted",
        "ranks(T, ranking(T)) and differences(T) == {(-1, 1)}": "proved",
        "ranks(T, [1, 2])": "refuted",
        "ranks(T, [2, 2])": "refuted",
    }
    assert {claim: verdict(claim, definitions, folder=tmp_path) for claim in expected} == expected
    assert '"x" over "y" for input 1' in check(f"{definitions}\nclaim ranks(T, [1, 2])", folder=tmp_path).text
    for rival, reason in [("1\t0", "the same violations"), ("0\t0", "whichever of A is highest")]:
        (tmp_path / "u.txt").write_text(f"\t\t\tA\tB\nin\tx\t1\t1\t0\n\ty\t0\t{rival}\n")
        assert "no ranking picks" in check('show ranking(load("u.txt"))', folder=tmp_path).text
        assert reason in check('claim rankable(load("u.txt"))', folder=tmp_path).text
    assert "{B} >> {A}" in check(f"{definitions}\nclaim rankable(T)", folder=tmp_path).text
