"""Quantifiers, inclusions and sizes, for sets that formulas describe."""

from lfl.properties.goals import Strategy

_QUANTIFIERS = ("forall", "exists")

STRATEGIES = [
    Strategy((*_QUANTIFIERS, "in", "subset"), "quantifiers:decide", order=20, share=0.5),
    Strategy(_QUANTIFIERS, "quantifiers:list_cases", order=25),
    Strategy((*_QUANTIFIERS, "subset"), "quantifiers:try_small_values", order=30, share=0.9),
    Strategy(("size",), "quantifiers:count", order=40),
]
