"""A proof checker and counterexample finder for formal learning theory."""
