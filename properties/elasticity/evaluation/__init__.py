"""Elasticity and limit points: the decision by Ramsey's theorem, and the premises of the library's theorems."""

MODULES = ("countable", "growth", "premises", "ramsey")
