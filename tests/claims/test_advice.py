"""The front end raises a mistake as data, and `lfl.advice` words it."""

import ast
import inspect
from pathlib import Path
from string import Formatter

import pytest

import lfl.claims
from lfl.advice import recovery
from lfl.advice.program import Claim, read_strictly
from lfl.advice.sentences import SENTENCES
from lfl.advice.sources import read_source
from lfl.advice.wording import ADVISERS
from lfl.claims.blocks import reader_of
from lfl.claims.expressions import Checker
from lfl.claims.mistakes import Mistake
from lfl.claims.parser import read_statements
from lfl.claims.program import Reader, check_formula
from lfl.claims.scope import Scope
from lfl.claims.syntax import Source
from lfl.logic import builtins
from tests.support import read

EXAMPLES = Path(__file__).parents[2] / "examples"

# Each way to make a `Mistake`, and the facts that it adds itself.
MAKERS = {"Mistake": [], "require": [], "mistake": ["text"], "_unknown": ["scope", "bound", "fixed"]}


def raised():
    """The kind and the names of the facts, wherever the front end makes a mistake."""
    for path in [*Path(lfl.claims.__file__).parent.rglob("*.py"), *Path(recovery.__file__).parent.glob("*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            maker = ast.unparse(call.func).rpartition(".")[2] if isinstance(call, ast.Call) else None
            kind = call.args[maker == "require"] if maker in MAKERS else None
            if isinstance(kind, ast.Constant):
                yield kind.value, [*MAKERS[maker], *(each.arg for each in call.keywords)]


def test_each_kind_of_mistake_has_an_adviser_that_takes_its_facts():
    assert {kind for kind, _ in raised()} == set(ADVISERS)
    for kind, facts in raised():
        if kind in SENTENCES:
            fields = {field.partition(".")[0] for _, field, _, _ in Formatter().parse(SENTENCES[kind]) if field}
            assert fields - {"place"} == set(facts), kind
        elif None not in facts:
            inspect.signature(ADVISERS[kind]).bind("place", **dict.fromkeys(facts))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.lfl")), ids=lambda path: path.name)
def test_the_front_end_alone_gives_the_formulas_that_are_checked(path):
    source, reader = read_source(path), Reader(read_source)
    scope, formulas = Scope(folder=path.parent), []
    for node in read_statements(source):
        formulas += [check_formula(node, Checker(scope)).key] if node.kind == "claim" else []
        scope = reader.after(node, scope)
    checked = [each.formula.key for each in read_strictly(source, path.parent).statements if isinstance(each, Claim)]
    assert formulas == checked


def test_the_front_end_stops_at_the_first_mistake_and_advice_finds_the_rest():
    text = "claim size(Naat) == 1\nclaim 1 +"
    with pytest.raises(Mistake) as caught:
        read_strictly(Source("test.lfl", text), Path())
    assert (caught.value.kind, caught.value.place.value) == ("unknown name", "Naat")
    assert [each.message for each in read(text).problems] == [
        "unknown name Naat; did you mean Nat?",
        "expected a value after +",
    ]


def test_a_suggestion_knows_the_variables_that_were_bound_at_the_mistake():
    (problem,) = read("claim forall amount in Nat: amuont >= 0").problems
    assert problem.message.endswith("did you mean amount?")


def test_a_refused_file_stays_refused_if_recovery_loses_the_mistake(monkeypatch):
    monkeypatch.setattr(recovery._Recovering, "problems", lambda self, program: [])
    assert read("let Nat = 1 +\nclaim 1 in Nat").problems
    assert len(read("claim 1 in Nat").statements) == 1


def test_the_blocks_that_are_declared_are_those_that_can_be_read():
    for name, forms in builtins.names().items():
        assert (reader_of(name) is not None) == (forms[0].kind == "block"), name
