"""The probability that a string falls in a language."""

from lfl.logic.builtins.contextfree import GRAMMAR
from lfl.logic.builtins.regular import AUTOMATON
from lfl.logic.signatures import function
from lfl.logic.types import LANGUAGE, NUMBER

DECLARATIONS = [
    function("prob(P, L)", [model, LANGUAGE], NUMBER, "The sum of prob(P, w) over the regular language L.")
    for model in (AUTOMATON, GRAMMAR)
]
