"""Multiple context-free, minimalist and rewriting grammars as sets."""

from lfl.kernel import contextfree, powers  # noqa: F401
from lfl.kernel.multiple import rewriting, tuples

__all__ = ["rewriting", "tuples"]

contextfree.load()
