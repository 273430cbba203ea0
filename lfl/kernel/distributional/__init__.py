"""Substitution graphs, feature grammars, concept lattices, and the learners that are built on them."""

from lfl.kernel import contextfree
from lfl.kernel.distributional import features, lattices, learners, samples  # noqa: F401

contextfree.load()
