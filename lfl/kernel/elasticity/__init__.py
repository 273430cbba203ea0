"""Elasticity and limit points: the decision by Ramsey's theorem, and the premises of the library's theorems."""

from lfl.kernel.elasticity import countable, growth, premises, ramsey

__all__ = ["countable", "growth", "premises", "ramsey"]
