"""Certificates that a regular language is in a built-in class, or outside it.

Each is checked on the language's minimal complete automaton. So every state is reached by some string, and two
different states differ on some tail.
"""
