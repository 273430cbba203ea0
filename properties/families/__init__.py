"""Closure properties of the built-in classes."""

from lfl.properties.goals import Strategy

STRATEGIES = [Strategy(("forall", "exists"), "closure:by_theorems", order=10)]
