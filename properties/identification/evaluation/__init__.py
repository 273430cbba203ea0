"""Identification in the limit: tell-tales, and the theorems on built-in classes."""

MODULES = ("built_in", "angluin", "choosing", "comparing", "definitions", "shattering", "theorems")
