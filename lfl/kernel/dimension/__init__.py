"""Shattering and the dimensions of a class."""

from lfl.kernel.dimension import finite, infinite, lower, measures, sample_sizes, sizes, unfolding, upper

__all__ = ["finite", "infinite", "lower", "measures", "sample_sizes", "sizes", "unfolding", "upper"]
