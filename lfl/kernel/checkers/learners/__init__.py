"""Learners and texts: orders of enumeration, guesses on explicit data, and what a sample shows."""
