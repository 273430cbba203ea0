"""Languages, the automata and grammars that describe them, and their algorithms."""
