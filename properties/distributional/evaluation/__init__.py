"""Substitution graphs, feature grammars, concept lattices, and the learners that are built on them."""

MODULES = ("samples", "features", "lattices", "learners")
