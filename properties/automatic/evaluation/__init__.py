"""Decides first-order formulas about whole numbers, finite sets of numbers and strings, with automata."""

MODULES = ("operations",)
