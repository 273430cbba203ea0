"""The class `Rigid`, and what Kanazawa (1998) proved of it and of his learner."""

import math
from collections.abc import Iterable
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import listed, small_listing
from lfl.evaluator.translated import Translated
from lfl.kernel.checkers.grammars.categorial import CategorialGrammar
from lfl.kernel.checkers.grammars.rigid import rigid_guesses
from lfl.kernel.data.categories import Structure
from lfl.kernel.limits import NoValue
from lfl.languages.words import Alphabet
from lfl.learners.kanazawa import Kanazawa
from lfl.learners.learner import content
from lfl.properties.categorial.evaluation.grammars import Structures

HANDLERS = Handlers()

THEOREM = "Kanazawa's theorem"

_FINITE_ELASTICITY = "the languages of rigid grammars over a finite alphabet have finite elasticity"


@HANDLERS.operation("Rigid")
def _rigid_class(ev: Evaluator, alphabet: Alphabet) -> Family:
    return Family("Rigid", (), alphabet)


@HANDLERS.operation("in", object, Family, basis="grammars")
def _is_rigid_language(ev: Evaluator, language: Any, family: Family) -> Any:
    if family.name != "Rigid":
        return NotImplemented
    grammar = language.origin if isinstance(language, Translated) else None
    if isinstance(grammar, CategorialGrammar) and grammar.ambiguous_symbol() is None:
        if not set(grammar.lexicon) <= set(family.alphabet):
            raise NoValue("the grammar has a symbol that the alphabet of Rigid lacks")
        return finding(True, "rigid", "its grammar gives no symbol two categories")
    if ev.contains(language, ()):
        return finding(False, "empty", "no categorial grammar derives {empty}", empty=())
    return NotImplemented


def _about_rigid(question: Question) -> tuple[Any, Family]:
    language, family = question.args
    require(isinstance(family, Family) and family.name == "Rigid", "this rule is for membership in Rigid")
    return language, family


@HANDLERS.proof_rule("rigid_grammar")
def rigid_grammar(ev: Evaluator, question: Question, grammar: CategorialGrammar) -> Finding:
    language, family = _about_rigid(question)
    require(ev.decide("rigid", grammar), "the grammar is not rigid")
    require(set(grammar.lexicon) <= set(family.alphabet), "the grammar has a symbol that the alphabet of Rigid lacks")
    require(ev.equal(ev.as_set(grammar), language), "the grammar has another language")
    return finding(True, "rigid", "it is the language of {grammar}", grammar=grammar)


@HANDLERS.proof_rule("no_rigid_grammar", basis=THEOREM)
def no_rigid_grammar(ev: Evaluator, question: Question, sample: Any, excluded: Any) -> Finding:
    """A rigid grammar is an instance of the learner's guess on any of its structures (Kanazawa 1998)."""
    language, family = _about_rigid(question)
    inside, outside = listed(ev, sample), listed(ev, excluded)
    require(all(ev.contains(language, word) for word in inside), "a string of the first set is not in the language")
    require(not any(ev.contains(language, word) for word in outside), "a string of the second set is in the language")
    guess = next(rigid_guesses(inside, family.alphabet, lambda each: any(map(each.derives, outside))), None)
    require(guess is None, "{grammar} derives all of the first set and none of the second", grammar=guess)
    template = "a rigid grammar that derives {sample} also derives one of {excluded}, which the language lacks"
    template = template if outside else "no rigid grammar derives all of {sample}"
    return finding(False, "rigid", template, sample=sample, excluded=excluded)


@HANDLERS.operation("subset", Family, Family, basis="inclusion theorems")
def _within_context_free(ev: Evaluator, first: Family, second: Family) -> Any:
    if (first.name, second.name) != ("Rigid", "ContextFree") or not set(first.alphabet) <= set(second.alphabet):
        return NotImplemented
    return finding(True, "inclusion", "each categorial grammar has a context-free one with the same derivations")


@HANDLERS.operation("size", Family, basis="grammars")
def _size(ev: Evaluator, family: Family) -> Any:
    """One category cannot apply to itself, so one symbol makes only {} and {a}. Two make each {b a^n}."""
    if family.name != "Rigid":
        return NotImplemented
    return math.inf if len(family.alphabet) > 1 else 1 + len(family.alphabet)


def _add_theorem(op: str, holds: bool, why: str) -> None:
    @HANDLERS.operation(op, Family, basis=THEOREM)
    def theorem(ev: Evaluator, family: Family) -> Any:
        return finding(holds, "theorem", why) if family.name == "Rigid" else NotImplemented


_add_theorem("infinite_elasticity", False, _FINITE_ELASTICITY)
_add_theorem("has_limit_point", False, _FINITE_ELASTICITY + ", so no chain of them grows for ever")
_add_theorem("identifiable", True, _FINITE_ELASTICITY + ", so each has a tell-tale (Wright)")


@HANDLERS.operation("identifies", Kanazawa, Family, basis=THEOREM)
def _identifies(ev: Evaluator, learner: Kanazawa, family: Family) -> Any:
    if family.name != "Rigid" or not set(family.alphabet) <= set(learner.family.alphabet):
        return NotImplemented
    return finding(True, "theorem", "on each text of the structures of a rigid grammar, the guesses settle on them")


@HANDLERS.operation("call", Kanazawa, basis="unification")
def _guess(ev: Evaluator, learner: Kanazawa, text: Iterable[Structure | None]) -> CategorialGrammar:
    return learner(text)


@HANDLERS.operation("locking", Kanazawa, CategorialGrammar, tuple, basis="automata")
@HANDLERS.operation("reverse_locking", Kanazawa, CategorialGrammar, tuple, basis="automata")
def _locks(ev: Evaluator, learner: Kanazawa, target: CategorialGrammar, text: Iterable[Structure | None]) -> Finding:
    """The guess depends on the set of structures alone, and a structure that it has leaves it as it is."""
    learner.require_readable(content(text))
    for structure in content(text):
        if not target.generates(structure):
            return finding(False, "stray", "{item} is no structure of the grammar", item=ev.term_of(structure))
    guess = learner(text)
    same = ev.equal(Structures(target), Structures(guess))
    if not same:
        return Finding(False, (note("guess", "the guess is {guess}", guess=guess), *same.notes))
    return finding(True, "locked", "the guess has just the grammar's structures, so none of them changes it")


@HANDLERS.operation("characteristic", Kanazawa, CategorialGrammar, basis="automata")
def _characteristic(ev: Evaluator, learner: Kanazawa, target: CategorialGrammar, sample: Any) -> Any:
    items = small_listing(ev, sample)
    return NotImplemented if items is None else _locks(ev, learner, target, tuple(items))
