"""Weighted automata and grammars as distributions: exact values where they exist, and enclosures otherwise."""
