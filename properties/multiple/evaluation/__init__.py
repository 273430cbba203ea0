"""Multiple context-free, minimalist and rewriting grammars as sets."""

MODULES = ("rewriting", "tuples")
