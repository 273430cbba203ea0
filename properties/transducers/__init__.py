"""Finite transducers."""
