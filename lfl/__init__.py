"""A proof checker and counterexample finder for formal learning theory."""

__version__ = "0.1.0"
