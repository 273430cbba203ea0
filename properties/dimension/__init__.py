"""Shattering and the dimensions of a class: which methods to try, and in which order."""

from lfl.properties.goals import Strategy

_TABLED = ("vc", "growth", "littlestone", "teaching", "size")

STRATEGIES = [
    Strategy(("shatters",), "shattering:given_points"),
    Strategy(("vc",), "languages:by_features", order=10),
    Strategy(_TABLED, "finite:small_table", order=30, share=0.5),
    Strategy(("size",), "finite:by_parameters", order=33, share=0.4),
    Strategy(("littlestone",), "finite:by_halving", order=50, share=0.3),
    Strategy(("teaching",), "limits:unteachable", order=35, share=0.5),
    Strategy(("vc",), "vc:quick_bounds", order=35, share=0.7),
    Strategy(("vc",), "vc:all_naturals", order=36, share=0.3),
    Strategy(("growth",), "growth:quick_bounds", order=35, share=0.6),
    Strategy(("littlestone", "size"), "sequences:infinite", order=35, share=0.5),
    Strategy(("vc",), "languages:search_strings", order=55, share=0.6),
    Strategy(_TABLED, "finite:any_table", order=60, share=0.6),
    Strategy(("size",), "finite:hidden_table", order=62, share=0.5),
    Strategy(("growth", "littlestone", "size"), "growth:from_dimension", order=65, share=0.4),
    Strategy(("growth", "littlestone", "teaching"), "growth:unfold", order=70, share=0.8),
    Strategy(("growth", "littlestone", "teaching"), "finite:hidden_table", order=72),
    Strategy(("vc",), "race:race", order=70),
]
