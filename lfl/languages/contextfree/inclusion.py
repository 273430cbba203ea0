"""Sufficient tests for the inclusion of one grammar in another, which is undecidable."""

from contextlib import suppress

from lfl.languages.contextfree.analysis import is_empty
from lfl.languages.contextfree.approximation import evidently_regular, regular_superset
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.contextfree.operations import minus
from lfl.languages.contextfree.parikh import exponents
from lfl.languages.contextfree.simulation import simulates
from lfl.languages.semilinear import includes
from lfl.languages.skeletons import skeletons_of
from lfl.logic.limits import TooLarge


def evidently_within(smaller: Grammar, larger: Grammar) -> bool:
    """True only if every string of `smaller` is in `larger`. It uses no solver."""
    if simulates(larger, smaller):
        return True
    with suppress(TooLarge):
        regular = evidently_regular(larger)
        if regular is not None:
            return is_empty(minus(smaller, regular))
        skeletons = skeletons_of(regular_superset(smaller))
        if skeletons is not None:
            return all(includes(exponents(larger, each), exponents(smaller, each)) for each in skeletons)
    return False
