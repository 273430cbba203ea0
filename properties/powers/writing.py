"""Word powers as the terms that a user would write, for the hints of proofs."""

from collections.abc import Iterable, Sequence

from lfl.kernel.typed.terms import Term, make, string
from lfl.kernel.typed.types import STRING
from lfl.languages.skeletons import Skeleton
from lfl.languages.words import Word

_LONGEST_SPELLED = 8


def word_term(pieces: Iterable[tuple[Word, Term | None]]) -> Term:
    """Each word to its power, or once if it has none."""
    parts: list[Term] = []
    for word, exponent in pieces:
        if exponent is not None and (exponent.op != "number" or exponent.data * len(word) > _LONGEST_SPELLED):
            parts.append(make("repeat", string(word), exponent, type=STRING))
        elif word := word * (1 if exponent is None else exponent.data):
            parts.append(string(parts.pop().data + word if parts and parts[-1].op == "string" else word))
    return make("concat", *parts, type=STRING) if len(parts) > 1 else parts[0] if parts else string(())


def with_exponents(skeleton: Skeleton, exponents: Sequence[Term]) -> list[tuple[Word, Term | None]]:
    remaining = iter(exponents)
    return [(word, next(remaining) if starred else None) for word, starred in skeleton]
