"""Regular languages and automata. Everything here is computed, so the topic has no proof rules."""

from lfl.kernel.regular import automata, languages  # noqa: F401
from lfl.kernel.regular.languages import regular

__all__ = ["regular"]
