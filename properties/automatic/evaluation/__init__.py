"""Decides first-order formulas about whole numbers, finite sets of numbers and strings, with automata."""

from lfl.properties.automatic.evaluation import operations

__all__ = ["operations"]
