"""Strings and languages of word powers, such as `a^n c b^n`, decided for all exponents in linear arithmetic."""

from lfl.properties.powers.evaluation import exchanges, families, operations, pumping, sets, translation  # noqa: F401
