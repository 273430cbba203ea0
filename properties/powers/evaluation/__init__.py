"""Strings and languages of word powers, such as `a^n c b^n`, decided for all exponents in linear arithmetic."""

MODULES = ("translation", "sets", "families", "exchanges", "operations", "pumping")
