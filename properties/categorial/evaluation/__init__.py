"""Categorial grammars, the class of the rigid ones, and its learner."""

from lfl.properties.categorial.evaluation import grammars, rigid

__all__ = ["grammars", "rigid"]
