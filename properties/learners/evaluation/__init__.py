"""Learners as values: their guesses, their locking sequences, and the classes that they identify."""

import lfl.properties.regular.evaluation  # noqa: F401  (most guesses are regular languages)
from lfl.properties.learners.evaluation import codings, failures, guesses, identification, invariants, locking, symbolic  # noqa: F401
