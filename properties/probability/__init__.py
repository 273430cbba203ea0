"""The domain `Distribution`, for the bounded search."""

from lfl.properties.goals import Strategy

STRATEGIES: list[Strategy] = []

SPACES = {"Distribution": "domain:distributions"}
