"""Sets in flat formulas."""

from lfl.kernel.flat.alternatives import (
    Alternative,
    Binders,
    Split,
    alternatives,
    bound_values,
    filled,
    generic,
    one_by_one,
    point_for,
    ranging,
    tuples,
)
from lfl.kernel.flat.membership import condition_at, member
from lfl.kernel.flat.quantifiers import FORMS, case_of, equal, quantify, subset
from lfl.kernel.flat.shapes import MAX_EXPANDED, among_numbers, dimension_of, evaluated, listed, shape, unfolded

__all__ = [
    "Alternative",
    "Binders",
    "FORMS",
    "MAX_EXPANDED",
    "Split",
    "alternatives",
    "among_numbers",
    "bound_values",
    "filled",
    "case_of",
    "condition_at",
    "dimension_of",
    "equal",
    "evaluated",
    "generic",
    "listed",
    "member",
    "one_by_one",
    "point_for",
    "quantify",
    "ranging",
    "shape",
    "subset",
    "tuples",
    "unfolded",
]
