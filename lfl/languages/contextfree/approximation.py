"""A regular superset of a context-free language (Mohri and Nederhof, 2001)."""

from functools import lru_cache

from lfl.kernel.checkers.grammars.automata import superset
from lfl.kernel.data.grammar import Grammar
from lfl.languages.regular import RegularLanguage


@lru_cache(maxsize=32)
def regular_superset(grammar: Grammar) -> RegularLanguage:
    return RegularLanguage.from_kernel(superset(grammar).minimal)
