"""Counterexamples among the strings of a rewriting grammar that shrinks, which cannot be listed by length."""

from lfl.properties.goals import Strategy

STRATEGIES = [Strategy(("subset",), "inclusion:among_derived", order=11, share=0.3)]
