"""Categorial grammars, the class of the rigid ones, and its learner."""

from lfl.kernel.categorial import grammars, rigid

__all__ = ["grammars", "rigid"]
