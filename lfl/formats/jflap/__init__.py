"""JFLAP's XML: the flat layout of version 4, that of versions 6 and 7, and the nested one of version 8."""

from lfl.formats.jflap.reading import read
from lfl.formats.jflap.writing import write

__all__ = ["read", "write"]
