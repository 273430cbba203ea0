"""Explicit data, and the plain constructions that give its operations their meaning."""
