"""What a learner does on one infinite text."""

from lfl.properties.goals import Strategy

STRATEGIES = [
    Strategy(("converges",), "limits:outgrow", order=10, share=0.3),
    Strategy(("converges", "eventually_in"), "limits:settle_soon", order=20, share=0.4),
    Strategy(("converges", "eventually_in"), "limits:follow", order=30, share=0.6),
    Strategy(("converges", "eventually_in"), "limits:settle_late", order=40),
]
