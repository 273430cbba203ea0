"""Decides first-order formulas about whole numbers, finite sets of numbers and strings, with automata."""

from lfl.kernel.automatic import operations

__all__ = ["operations"]
