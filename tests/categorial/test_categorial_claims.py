"""Claims about categorial grammars and Rigid."""

import pytest

from tests.support import read, verdict

DEFINITIONS = r"""alphabet a b
let Chain = categorial { a: s/s; b: s }
let Nest = categorial { a: s/x, (s/x)/s; b: x }
let phi = learner(Rigid)
let One = structure("(< a b)")
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Chain == /a*b/ and Chain in Rigid and rigid(Chain)", "proved"),
        ("Nest in Regular", "refuted"),
        ("Nest in Rigid", "unknown"),
        ("/a*/ in Rigid", "refuted"),
        ("variants(phi([One, pause]), categorial { b: q; a: s/q })", "proved"),
        ("variants(phi([One]), Chain)", "refuted"),
        ('variants(phi([One, structure("b")]), Chain)', "proved"),
        ('rigid(phi([structure("(< a a)")]))', "unknown"),
        ('locking(phi, Chain, [One, structure("b")])', "proved"),
        ("locking(phi, Chain, [One])", "refuted"),
        ('locking(phi, Chain, [structure("(> a b)")])', "refuted"),
        ('characteristic(phi, Chain, {structure("b"), structure("(< a (< a b))")})', "proved"),
        ("structures(phi([One])) < structures(Chain) and One in structures(Nest)", "proved"),
        ("structures(general_form([One])) == structures(Nest)", "refuted"),
        ('leaves(One) == "ab"', "proved"),
        (r"unify(category { x/y }, category { (s\z)/x }) == category { (s\z)/(s\z) }", "proved"),
        ("unifiable(category { s }, category { x/y })", "refuted"),
        ("variants(substitute(phi([One]), category { x1 }, category { s }), Chain)", "proved"),
        ("rigid(substitute(Chain, category { s }, category { x }))", "unknown"),
        ("identifiable(Rigid) and identifies(phi, Rigid) and size(Rigid) == inf", "proved"),
        ("infinite_elasticity(Rigid)", "refuted"),
        ('size(over(["a"], Rigid)) == 2', "proved"),
    ],
)
def test_verdicts(claim, expected):
    assert verdict(claim, DEFINITIONS, seconds=5) == expected


def test_a_mistake_in_a_structure_has_its_place():
    (problem,) = read('alphabet a b\nlet t = structure("(< a b a)")').problems
    assert (problem.line, problem.column) == (2, 27) and "one function and one argument" in problem.message


@pytest.mark.parametrize(
    "claim",
    [
        'structures(categorial { f: s/x; g: x, s }) == {structure("(< f g)"), structure("g")}',
        "size(structures(categorial { f: s/x, x; g: x, x\\s, y/y, y })) == 4",
        "size(structures(categorial { f: s/s; g: s })) == inf",
        "size(structures(categorial { f: s/s })) == 0",
    ],
)
def test_finitely_many_structures_are_listed(claim):
    assert verdict(claim, "alphabet f g") == "proved"
