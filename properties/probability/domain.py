"""Which strings the distributions of a search are on."""

from lfl.kernel.checker import Kernel
from lfl.logic.terms import Term
from lfl.search.distributions import Distributions

_SYMBOLS_WITHOUT_ALPHABET = ("a", "b", "c", "d")


def distributions(kernel: Kernel, domain: Term) -> Distributions:
    return Distributions(kernel.alphabet or _SYMBOLS_WITHOUT_ALPHABET)
