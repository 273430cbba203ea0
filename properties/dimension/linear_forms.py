"""A polynomial in a point and parameters, as a sum of products of a function of each."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from lfl.kernel.typed.terms import Rational
from lfl.properties.dimension.evaluation.polynomials import Monomial, Polynomial, independent, total

Key = TypeVar("Key", bound=Hashable)
Row = dict[Key, Rational]


def factored(rows: Mapping[Monomial, Row[Key]], first: Sequence[Row[Key]] = ()) -> list[tuple[Row[Key], Polynomial]]:
    """A basis for the coefficients, from `first` on, each with the function of the point that it multiplies."""
    vectors = [*first, *rows.values()]
    basis = [vectors[place] for place in independent(vectors)]
    echelon: list[tuple[Key, Row[Key], Row[int]]] = []  # a pivot, a vector, and that as a combination of the basis

    def reduced(vector: Row[Key]) -> tuple[Row[Key], Row[int]]:
        """What is left of the vector, and the combination that was taken away."""
        taken: Row[int] = {}
        for pivot, row, combination in echelon:
            if factor := Fraction(vector.get(pivot, 0)) / row[pivot]:
                vector, taken = _plus(vector, -factor, row), _plus(taken, factor, combination)
        return vector, taken

    for place, vector in enumerate(basis):
        rest, taken = reduced(vector)
        echelon.append((next(iter(rest)), rest, _plus({place: 1}, -1, taken)))
    shares = {monomial: reduced(row)[1] for monomial, row in rows.items()}
    return [
        (vector, total({monomial: share.get(place, 0)} for monomial, share in shares.items()))
        for place, vector in enumerate(basis)
    ]


def _plus(left: Row[Key], factor: Rational, right: Row[Key]) -> Row[Key]:
    summed = {key: left.get(key, 0) + factor * right.get(key, 0) for key in (*left, *right)}
    return {key: value for key, value in summed.items() if value}
