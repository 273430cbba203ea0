"""Labelled samples and tableaux."""
