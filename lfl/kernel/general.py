"""Definitions with parameters, the domains of general statements, and the parts of a finite text."""
