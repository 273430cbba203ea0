"""The kinds of answer that `ask` knows by name."""

from collections.abc import Callable
from typing import NamedTuple

from lfl.logic import builtins
from lfl.logic.terms import Term
from lfl.logic.types import ANY, LANGUAGE, PROOF, Type, class_of, fits, list_of, set_of


class Kind(NamedTuple):
    """`type` stands for the answer while the sheet itself is checked."""

    wanted: str
    type: Type
    admits: Callable[[Term], bool]


def _result(name: str) -> Type:
    return builtins.names()[name][0].result


def _unloaded(term: Term) -> Term:
    return term.args[0] if term.op == "loaded" else term


def _is_grammar(term: Term) -> bool:
    return term.type.denotes == LANGUAGE and "grammar" in term.type.name


def kinds() -> dict[str, Kind]:
    automaton = _result("automaton")
    return {
        "Automaton": Kind("an automaton", automaton, lambda term: term.type == automaton),
        "Regex": Kind("a regular expression", LANGUAGE, lambda term: _unloaded(term).op == "regex"),
        "Grammar": Kind("a grammar", _result("grammar"), _is_grammar),
        "Language": Kind("a language", LANGUAGE, lambda term: fits(term.type, LANGUAGE, {})),
        "Points": Kind("a set of points", set_of(ANY), lambda term: term.type.is_set),
        "Text": Kind('a text, such as ["ab", pause]', list_of(ANY), lambda term: term.type.name == "list"),
        "Class": Kind("a class", class_of(ANY), lambda term: fits(term.type, class_of(ANY), {})),
        "Learner": Kind("a learner, written with iterative(...)", _result("iterative"), lambda term: term.type.name == "learner"),
        "Proof": Kind("a proof", PROOF, lambda term: term.type == PROOF),
    }
