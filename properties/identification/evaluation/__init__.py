"""Identification in the limit: tell-tales, and the theorems on built-in classes."""

from lfl.properties.identification.evaluation import (
    angluin,
    built_in,
    choosing,
    comparing,
    definitions,
    shattering,
    theorems,
)

__all__ = ["angluin", "built_in", "choosing", "comparing", "definitions", "shattering", "theorems"]
