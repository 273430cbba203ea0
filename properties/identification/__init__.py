"""Identification in the limit: which theorems and procedures to try, and in which order."""

from lfl.logic import builtins
from lfl.properties.goals import Strategy

_ALL = builtins.rules()["limit"][0].about  # all that a limit point settles
_SETTLED_BY_A_LIMIT = ("identifiable", "has_telltale", "limit_point", "has_limit_point")

STRATEGIES = [
    Strategy(_ALL, "theorems:finite_class", order=8),
    Strategy(_ALL, "related:beside_finite_classes", order=8, share=0.3),
    Strategy((*_ALL, "vc"), "theorems:built_in", order=9, share=0.7),
    Strategy(("forall", "exists"), "related:members_of_a_class", order=14, share=0.5),
    Strategy(
        _SETTLED_BY_A_LIMIT,
        "guesses:up_to_a_named_member",
        order=18,
        share=0.25,
    ),
    Strategy(("self_monitoring",), "guesses:nested_members", order=19, share=0.2),
    Strategy(("finite_thickness",), "guesses:bounded_parameters", order=19, share=0.3),
    Strategy(("identifiable", "self_monitoring", "has_telltale"), "telltales:of_members", order=20, share=0.6),
    Strategy(("telltale",), "telltales:given", order=20),
    Strategy(("telltale_of",), "samples:telltale_of", order=20),
    Strategy(("finite_thickness",), "telltales:thickness", order=20, share=0.5),
    Strategy(("subset",), "related:through_a_subclass", order=22, share=0.3),
    Strategy(_ALL, "related:comparable_classes", order=50, share=0.3),
    Strategy(_ALL, "guesses:by_length", order=52, share=0.4),
    Strategy(_ALL, "related:operands_of", order=55, share=0.6),
    Strategy(_ALL, "related:other_properties", order=60, share=0.7),
    Strategy(("has_limit_point",), "guesses:up_to_a_first_member", order=62, share=0.5),
]
