"""A run takes the library on trust, so its proofs are checked here."""

import pytest

from lfl.advice import catalogue
from lfl.advice.proofs import proof_of
from lfl.advice.wording import library_message
from lfl.claims import library
from lfl.claims.meaning.formulas import meaning, statement
from lfl.claims.scope import Scope
from lfl.kernel.limits import time_limit
from lfl.kernel.typed.terms import subterms
from lfl.printing.explaining import explain
from lfl.runner.settling import Settler
from lfl.runner.tasks import room_to_recurse

PROVED = [name for name in catalogue.theorems() if library.theorem(name).keyword == "claim"]


@pytest.mark.parametrize("name", [*catalogue.definitions(), *catalogue.theorems()])
def test_each_entry_can_be_read(name):
    entry = library.entry(name) or library.theorem(name)
    try:
        with room_to_recurse():
            _ = entry.term, proof_of(entry)
    except library.LibraryError as fault:
        pytest.fail(library_message(fault))


@pytest.mark.parametrize("name", catalogue.definitions())
def test_each_definition_has_a_meaning(name):
    assert meaning(library.entry(name).term).op == "defined"


@pytest.mark.parametrize("name", catalogue.theorems())
def test_each_theorem_is_a_closed_formula(name):
    assert not statement(name).free


@pytest.mark.parametrize("name", PROVED)
def test_each_proof_is_accepted(name):
    entry = library.theorem(name)
    with room_to_recurse(), time_limit(60):
        outcome = Settler().check_library_proof(entry.term, proof_of(entry))
    assert outcome.verdict == "proved", [explain(each, Scope(in_library=True)) for each in outcome.notes]


@pytest.mark.parametrize("name", PROVED)
def test_no_proof_uses_a_rule_that_may_rest_on_the_library(name):
    """The reader refuses a circle of citations, but it cannot see which theorems a tactic would use."""
    rules = {each.data for each in subterms(proof_of(library.theorem(name))) if each.op == "rule"}
    assert rules <= {"witness", "decision", "evaluation"}


@pytest.mark.parametrize("name", [*catalogue.definitions(), *catalogue.theorems()])
def test_each_public_entry_has_its_help_text(name):
    entry = library.entry(name) or library.theorem(name)
    assert entry.comment or not library.is_public(name)
