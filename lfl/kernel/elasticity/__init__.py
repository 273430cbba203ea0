"""Elasticity and limit points: people's proofs, and the decision by Ramsey's theorem."""

from lfl.kernel.elasticity import growth, proofs, ramsey, wright

__all__ = ["growth", "proofs", "ramsey", "wright"]
