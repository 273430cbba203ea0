"""Claims about all distributions: the standard inequalities, and a domain for the bounded search."""

from lfl.properties.goals import Strategy

STRATEGIES = [
    Strategy(("forall", "exists"), "distributions:by_inequalities", order=10, share=0.3),
    Strategy(("forall",), "distributions:by_recurrence", order=24, share=0.3),
    Strategy(("forall", "exists"), "distributions:by_largest_gap", order=25, share=0.3),
]

SPACES = {"Distribution": "distributions:space"}
