"""The bounded search, for any quantifier and for inclusions between classes.

Another topic adds a domain by listing, in its package here, `SPACES = {"NAME": "module:function"}`. NAME is the op of
the domain's term; the function takes the kernel and that term, and gives a `lfl.search.conjectures.spaces.Space`.
"""

from lfl.properties.goals import Strategy

_ABOUT = ("forall", "exists", "subset")

STRATEGIES = [
    # Listing a large finite domain takes all the time there is, so a short search goes before it.
    Strategy(_ABOUT, "searching:search_before_listing", order=24),
    Strategy(_ABOUT, "searching:search", order=80),
]
