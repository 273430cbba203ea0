"""Operations on weighted automata and grammars."""

from lfl.properties.probability.evaluation import (
    distributions,
    estimates,
    inequalities,
    measures,
    recurrences,
    semirings,
    strings,
)

__all__ = ["distributions", "estimates", "inequalities", "measures", "recurrences", "semirings", "strings"]
