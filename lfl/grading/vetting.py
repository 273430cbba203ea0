"""Faults of an answer that only its value shows. They are the student's mistakes, and no question for a person."""

from collections.abc import Iterator
from contextlib import suppress

from lfl.advice.program import check_claim
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, SourceError
from lfl.evaluator.flat.classes import flat_class
from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import LANGUAGE
from lfl.runner.evaluators import new_evaluator
from lfl.runner.settling import Settler

_PARTIAL = frozenset({"div", "mod", "pow", "sqrt", "ln", "log2", "member"})


def why_no_value(answer: Term, alphabet: tuple[str, ...] | None) -> str | None:
    """As for `{1/0}`, `C(p)` outside its parameters, or a class that divides by a parameter."""
    is_partial = any(each.op in _PARTIAL for each in subterms(answer))
    if not is_partial and answer.type.plain == LANGUAGE:  # computing an automaton would show nothing
        return None
    evaluator = new_evaluator()
    evaluator.reset(alphabet or ())
    try:
        value = evaluator.value(answer)
        if answer.type.is_class and is_partial:
            with evaluator.mode(inside_rule=True):
                flat_class(evaluator, value)
    except NoValue as absence:
        return str(absence)
    except Unsettled:
        pass
    return None


def loaded_parts(answer: Term) -> Iterator[Term]:
    return (each for each in subterms(answer) if each.op == "loaded")


def foreign_symbol(settler: Settler, answer: Term, alphabet: tuple[str, ...]) -> str | None:
    """A file brings its own symbols. One outside the alphabet matters only if an accepted string has it."""
    for loaded in loaded_parts(answer):
        inner = loaded.args[0]
        if set(inner.alphabet or getattr(inner.data, "symbols", ())) <= set(alphabet):
            continue
        sides = Node("term", 0, 0, (), loaded), Node("name", 0, 0, (), "lfl.String")
        with suppress(SourceError):
            claim = check_claim(Node("require", 0, 0, (Node("comparison", 0, 0, sides, ("<=",)),)), Scope(alphabet))
            outcome = settler.explained(settler.settle(claim.formula))
            words = [told.values["element"] for told in outcome.notes if told.kind == "counterexample"]
            if outcome.verdict == "refuted":
                return next((each for word in words for each in word if each not in alphabet), "a symbol")
    return None
