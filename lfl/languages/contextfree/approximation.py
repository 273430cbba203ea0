"""A regular superset of a context-free language (Mohri and Nederhof, 2001)."""

from functools import lru_cache

from lfl.kernel.checkers.grammars.automata import superset
from lfl.kernel.checkers.grammars.grammar import Grammar
from lfl.languages.contextfree.operations import machine_of
from lfl.languages.regular import RegularLanguage


@lru_cache(maxsize=32)
def regular_superset(grammar: Grammar) -> RegularLanguage:
    return superset(grammar, RegularLanguage.from_moves, machine_of)
