"""Certificates that compare regular languages, or transducers."""
