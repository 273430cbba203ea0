"""Shattering and the dimensions of a class."""

MODULES = ("sizes", "upper", "finite", "lower", "measures", "sample_sizes", "unfolding")
