"""The machine of a weighted automaton."""

from functools import lru_cache

from lfl.languages.probabilistic.machine import Machine

automaton_machine = lru_cache(maxsize=256)(Machine.of)
