"""Regular languages, and the operations on automata and transducers."""
