"""Elasticity and limit points of classes that formulas describe: a closed form where there is one, else a decision."""

from lfl.properties.goals import Strategy

STRATEGIES = [
    Strategy(("infinite_elasticity",), "witnesses:elasticity", order=20, share=0.7),
    Strategy(("limit_point", "has_limit_point"), "witnesses:limit_point", order=20, share=0.7),
]
