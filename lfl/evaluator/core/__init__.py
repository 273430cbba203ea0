"""Numbers, strings, sets, connectives and quantifiers: what every other topic builds on."""

from lfl.evaluator.core import arithmetic, comparisons, connectives, counting, forms, listing, quantifiers, rules, sets

__all__ = ["arithmetic", "comparisons", "connectives", "counting", "forms", "listing", "quantifiers", "rules", "sets"]
