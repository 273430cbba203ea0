"""Automata and grammars, changed one part at a time."""
