"""Finds which way a claim about fixed objects goes, and why. It is not trusted: the kernel confirms each verdict."""
