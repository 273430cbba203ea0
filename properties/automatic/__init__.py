"""Deciding formulas about strings with automata."""
