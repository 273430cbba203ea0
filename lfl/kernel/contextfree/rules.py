"""The rules that compare a language with a grammar."""

from typing import Any

from lfl.kernel.contextfree.conversions import grammar_of
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Rejected, finding, note, require
from lfl.kernel.powers.families import require_family
from lfl.kernel.registry import proof_rule
from lfl.languages.contextfree.simulation import simulates


@proof_rule("imitation", basis="grammars")
def imitation(ev: Evaluator, question: Question) -> Finding:
    smaller, larger = (grammar_of(ev, each) for each in question.args)
    if smaller is None or larger is None:
        raise Rejected(note("rejection", "imitation compares two grammars"))
    require(simulates(larger, smaller), "the second grammar does not imitate each rule of the first")
    return finding(True, "inclusion", "the second grammar imitates each rule of the first")


@proof_rule("generated")
def generated(ev: Evaluator, question: Question, value: Any) -> Finding:
    language, _ = require_family(ev, question, "ContextFree")
    grammar = grammar_of(ev, value)
    require(grammar is not None, "{value} is not a grammar", value=value)
    require(ev.equal(language, grammar), "the grammar has another language")
    return finding(True, "grammar", "it is the language of {grammar}", grammar=grammar)
