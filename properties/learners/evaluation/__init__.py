"""Learners as values: their guesses, their locking sequences, and the classes that they identify."""

MODULES = ("codings", "guesses", "invariants", "locking", "failures", "identification", "symbolic", "enumerating")
