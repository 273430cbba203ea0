"""Operations on weighted automata and grammars."""

from lfl.kernel.probability import distributions, estimates, measures, semirings

__all__ = ["distributions", "estimates", "measures", "semirings"]
