"""Identification in the limit: tell-tales, and the theorems on built-in classes."""

from lfl.kernel.identification import angluin, built_in, choosing, comparing, definitions, shattering, theorems

__all__ = ["angluin", "built_in", "choosing", "comparing", "definitions", "shattering", "theorems"]
