"""Categorial grammars, the class of the rigid ones, and its learner."""

MODULES = ("grammars", "rigid")
