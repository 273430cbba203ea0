"""Multiple context-free, minimalist and rewriting grammars as sets."""

from lfl.properties.contextfree import evaluation as contextfree  # noqa: F401
from lfl.properties.multiple.evaluation import rewriting, tuples
from lfl.properties.powers import evaluation as powers  # noqa: F401

__all__ = ["rewriting", "tuples"]

contextfree.load()
