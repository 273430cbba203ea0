"""Elasticity and limit points: the decision by Ramsey's theorem, and the premises of the library's theorems."""

from lfl.properties.elasticity.evaluation import countable, growth, premises, ramsey

__all__ = ["countable", "growth", "premises", "ramsey"]
