"""Regular languages and automata. Everything here is computed, so the topic has no proof rules."""

from lfl.properties.regular.evaluation import automata, languages  # noqa: F401
from lfl.properties.regular.evaluation.languages import regular

__all__ = ["regular"]
