"""Factors and pieces, and the languages that allow given ones."""

from typing import Any

from lfl.kernel.core.arithmetic import whole
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.registry import operation
from lfl.kernel.regular import regular
from lfl.languages import factors
from lfl.languages.words import Alphabet


@operation("factors")
def _factors(ev: Evaluator, source: Any, k: Any) -> Any:
    width = whole(k, "the length of a factor", 1)
    if isinstance(source, tuple):
        return factors.factors(source, width)
    language = regular(ev, source)
    return NotImplemented if language is None else factors.factors_of(language, width)


@operation("pieces")
def _pieces(ev: Evaluator, source: Any, k: Any) -> Any:
    length = whole(k, "the length of a piece", 0)
    if isinstance(source, tuple):
        return factors.pieces(source, length)
    language = regular(ev, source)
    return NotImplemented if language is None else factors.pieces_of(language, length)


@operation("allowing_factors", basis="automata")
def _allowing_factors(ev: Evaluator, grammar: Any, k: Any, alphabet: Alphabet) -> Any:
    width, allowed = whole(k, "the length of a factor", 1), regular(ev, grammar)
    if allowed is None:
        return NotImplemented
    return factors.allowing_factors(factors.words_up_to(allowed, width), width, alphabet)


@operation("allowing_pieces", basis="automata")
def _allowing_pieces(ev: Evaluator, grammar: Any, k: Any, alphabet: Alphabet) -> Any:
    length, allowed = whole(k, "the length of a piece", 0), regular(ev, grammar)
    if allowed is None:
        return NotImplemented
    return factors.allowing_pieces(factors.words_up_to(allowed, length), length, alphabet)
