"""Grading submissions against an exercise sheet."""
