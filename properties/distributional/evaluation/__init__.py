"""Substitution graphs, feature grammars, concept lattices, and the learners that are built on them."""

from lfl.properties.contextfree import evaluation as contextfree
from lfl.properties.distributional.evaluation import features, lattices, learners, samples  # noqa: F401

contextfree.load()
