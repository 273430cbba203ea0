"""Rational numbers near exact ones."""

from fractions import Fraction

from lfl.kernel.reals import Real, narrowing


def approximation(value: Real, digits: int = 7) -> Fraction:
    """A rational that agrees with the value to about that many significant digits, for showing to a reader."""
    return next(
        (low + high) / 2
        for low, high in narrowing(value)
        if (high - low) * 10 ** (digits + 1) <= max(abs(low), Fraction(1, 10**60))
    )
