"""Regular languages and automata. Everything here is computed, so the topic has no proof rules."""

MODULES = ("automata", "languages")
