"""Whether a language that no automaton describes is in a built-in class, and what word powers show about classes."""

from lfl.properties.goals import Strategy

STRATEGIES = [
    Strategy(("in",), "dispatch:membership", order=15),
    Strategy(("vc", "infinite_elasticity", "has_limit_point", "limit_point"), "dispatch:whole_class", order=35),
]
