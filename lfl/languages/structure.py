"""The canonical automaton of a language, and the language of an automaton."""

from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.data.regular.structure import Canonical
from lfl.languages.regular import RegularLanguage


class _OfLanguage(Canonical):
    def __init__(self, language: RegularLanguage) -> None:
        super().__init__(Minimal(language.symbols, language.table, language.accepting), language.symbols)
        self.language = language


def canonical(language: RegularLanguage) -> Automaton:
    """The minimal deterministic automaton without a dead state, numbered in shortlex order of its symbols."""
    return _OfLanguage(language)


def language_of(automaton: Automaton) -> RegularLanguage:
    return automaton.language if isinstance(automaton, _OfLanguage) else RegularLanguage.from_automaton(automaton)
