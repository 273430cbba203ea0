"""Emptiness, and sufficient tests for the inclusion of one grammar in another, which is undecidable."""

from contextlib import suppress
from functools import lru_cache

from lfl.evaluator.certificates import Find, certificate
from lfl.kernel.checkers.grammars.analysis import is_empty
from lfl.kernel.checkers.grammars.automata import from_both_ends, is_one_sided
from lfl.kernel.checkers.grammars.imitation import Imitation, check_imitation
from lfl.kernel.data.grammar import Grammar, reverse
from lfl.kernel.limits import TooLarge
from lfl.languages.contextfree.approximation import regular_superset
from lfl.languages.contextfree.operations import machine_of, minus, right_linear
from lfl.languages.contextfree.parikh import exponents
from lfl.languages.regular import RegularLanguage
from lfl.languages.semilinear import includes
from lfl.languages.skeletons import skeletons_of
from lfl.languages.words import Alphabet, Word

_FEW_ARCS = 16


def example(find: Find, grammar: Grammar, order: Alphabet = ()) -> Word | None:
    """None if and only if the language is empty. The string is not checked, so no verdict may rest on which it is."""
    return None if is_empty(grammar) else certificate(find, "shortest string", Word, grammar, order)


def imitates(find: Find, larger: Grammar, smaller: Grammar) -> bool:
    """True only if every string of `smaller` is in `larger`."""
    found = certificate(find, "imitation", Imitation | None, larger, smaller)
    if found is not None:
        check_imitation(larger, smaller, found)
    return found is not None


def holds_regular(find: Find, grammar: Grammar, language: RegularLanguage) -> bool:
    """A sufficient test that the grammar derives every string of the language."""
    return (
        imitates(find, grammar, right_linear(language))
        or imitates(find, grammar, reverse(right_linear(language.reverse())))
        or (len(language.live_moves()) <= _FEW_ARCS and imitates(find, grammar, from_both_ends(machine_of(language))))
    )


@lru_cache(maxsize=32)
def evidently_regular(find: Find, grammar: Grammar) -> RegularLanguage | None:
    """The grammar's language, if its rules show that it is regular.

    If the regular superset is finite, then recursion adds only empty strings, and so the superset is the language.
    """
    superset = regular_superset(grammar)
    return superset if is_one_sided(grammar) or superset.is_finite() or holds_regular(find, grammar, superset) else None


def evidently_within(find: Find, smaller: Grammar, larger: Grammar) -> bool:
    """True only if every string of `smaller` is in `larger`. It uses no solver."""
    if imitates(find, larger, smaller):
        return True
    with suppress(TooLarge):
        regular = evidently_regular(find, larger)
        if regular is not None:
            return is_empty(minus(smaller, regular))
        skeletons = skeletons_of(regular_superset(smaller))
        if skeletons is not None:
            return all(includes(exponents(larger, each), exponents(smaller, each)) for each in skeletons)
    return False
