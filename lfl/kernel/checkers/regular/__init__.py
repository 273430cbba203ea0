"""Regular languages, finite automata and finite transducers."""
