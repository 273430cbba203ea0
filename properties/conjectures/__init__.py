"""The bounded search, for any quantifier and for inclusions between classes.

Another topic adds a domain by listing, in its package here, `SPACES = {"NAME": "module:function"}`. NAME is the op of
the domain's term; the function takes the evaluator and that term, and gives a `lfl.search.conjectures.spaces.Space`.
"""

from lfl.properties.goals import Strategy

STRATEGIES = [
    Strategy(("forall", "exists"), "searching:search_finite_classes", order=15),
    Strategy(("forall", "exists"), "searching:search_grammars", order=79, share=0.4),
    Strategy(("forall", "exists", "subset"), "searching:search", order=80),
]
