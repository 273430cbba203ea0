"""Merging an automaton's states, and taking a grammar's categories and rules one by one."""

from collections.abc import Iterable
from typing import Any

from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Explained, note
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import listed
from lfl.evaluator.values import Combination, Described
from lfl.kernel.checkers.learners import guesses
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.grammar import START, Grammar
from lfl.kernel.data.regular import quotients
from lfl.kernel.data.regular.structure import nondeterminism
from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.typed.types import NUMBER
from lfl.languages.words import Word
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()

HANDLERS.operation("arcs")(lambda ev, automaton: len(automaton.moves))


@HANDLERS.operation("merge_forward", basis="automata")
def _merge_forward(ev: Evaluator, automaton: Automaton) -> Automaton:
    return quotients.fold(automaton, backward=False)


@HANDLERS.operation("merge_backward", basis="automata")
def _merge_backward(ev: Evaluator, automaton: Automaton) -> Automaton:
    return quotients.fold(automaton, backward=True)


def _holds_numbers(ev: Evaluator, group: Any) -> bool:
    if isinstance(group, Described | Combination):
        return ev.term_of(group).type.element == NUMBER
    return isinstance(group, range) or (isinstance(group, frozenset) and tuple not in map(type, group))


def _states_of(ev: Evaluator, automaton: Automaton, group: Any) -> Iterable[int]:
    if _holds_numbers(ev, group):
        numbers = {name: state for state, name in enumerate(automaton.states)}
        names = [str(each) for each in listed(ev, group)]
        if missing := [name for name in names if name not in numbers]:
            raise NoValue(f"the automaton has no state named {missing[0]}")
        return [numbers[name] for name in names]
    if (language := regular(ev, group)) is None:
        raise Unsettled("the strings that pick states to merge must be given as a regular language")
    return quotients.reached_by(automaton, language.for_kernel())


@HANDLERS.operation("merge", basis="automata")
def _merge(ev: Evaluator, automaton: Automaton, *groups: Any) -> Automaton:
    return quotients.merge(automaton, [_states_of(ev, automaton, group) for group in groups])


@HANDLERS.operation("graft", basis="automata")
def _graft(ev: Evaluator, automaton: Automaton, word: Word) -> Automaton:
    if nondeterminism(automaton):
        raise NoValue("a string is grafted only on a deterministic automaton")
    return quotients.graft(automaton, word)


HANDLERS.operation("categories")(lambda ev, grammar: len(grammar.names))
HANDLERS.operation("rules")(lambda ev, grammar: len(grammar.rules))


def _place(number: Any, count: int, what: str) -> int:
    if not 1 <= (place := whole(number, f"the number of a {what}")) <= count:
        raise NoValue(f"the grammar has no {what} with this number: they run from 1 to {count}")
    return place - 1


def _about_category(result: Grammar, grammar: Grammar, category: int) -> Explained:
    said = note("category", "category {number} is {name}", number=category + 1, name=grammar.names[category])
    return Explained(result, (said,))


@HANDLERS.operation("derived")
def _derived(ev: Evaluator, grammar: Grammar, number: Any) -> Explained:
    category = _place(number, len(grammar.names), "category")
    return _about_category(grammar.rebuilt(category, grammar.rules), grammar, category)


@HANDLERS.operation("without_category")
def _without_category(ev: Evaluator, grammar: Grammar, number: Any) -> Explained:
    category = _place(number, len(grammar.names), "category")
    kept = [rule for rule in grammar.rules if category != rule.left and category not in rule.categories]
    return _about_category(grammar.rebuilt(START, kept), grammar, category)


@HANDLERS.operation("without_rule")
def _without_rule(ev: Evaluator, grammar: Grammar, number: Any) -> Grammar:
    place = _place(number, len(grammar.rules), "rule")
    return grammar.rebuilt(START, grammar.rules[:place] + grammar.rules[place + 1 :])


@HANDLERS.operation("substitution_grammar", basis="grammars")
def _substitution_grammar(ev: Evaluator, sample: Any, before: Any = 0, after: Any = 0) -> Grammar:
    lengths = whole(before, "a length", 0), whole(after, "a length", 0)
    return guesses.substitution_grammar(*lengths, frozenset(listed(ev, sample)))
