"""Substrings and their contexts."""
