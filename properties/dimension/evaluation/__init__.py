"""Shattering and the dimensions of a class."""

from lfl.properties.dimension.evaluation import finite, lower, measures, sample_sizes, sizes, unfolding, upper

__all__ = ["finite", "lower", "measures", "sample_sizes", "sizes", "unfolding", "upper"]
