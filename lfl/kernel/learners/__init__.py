"""Learners as values: their guesses, their locking sequences, and the classes that they identify."""

import lfl.kernel.regular  # noqa: F401  (most guesses are regular languages)
from lfl.kernel.learners import codings, failures, guesses, identification, invariants, locking, symbolic  # noqa: F401
