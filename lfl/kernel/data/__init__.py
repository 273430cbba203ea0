"""Operations on labelled samples and on tableaux."""

from lfl.kernel.data import samples, tableaux

__all__ = ["samples", "tableaux"]
