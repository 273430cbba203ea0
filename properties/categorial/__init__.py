"""Whether a language has a rigid categorial grammar."""

from lfl.properties.goals import Strategy

STRATEGIES = [Strategy(("in",), "rigid:find_grammar", order=15)]
