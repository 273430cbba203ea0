"""Operations on weighted automata and grammars."""

from lfl.kernel.probability import distributions, estimates, inequalities, measures, recurrences, semirings, strings

__all__ = ["distributions", "estimates", "inequalities", "measures", "recurrences", "semirings", "strings"]
