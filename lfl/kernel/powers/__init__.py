"""Strings and languages of word powers, such as `a^n c b^n`, decided for all exponents in linear arithmetic."""

from lfl.kernel.powers import exchanges, families, operations, pumping, sets, translation  # noqa: F401
