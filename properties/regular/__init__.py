"""Regular languages, and automata as written."""
