"""Factors and pieces, and the languages that allow given ones."""

from typing import Any

from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.handlers import Handlers
from lfl.languages import factors
from lfl.languages.words import Alphabet, Word
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()


@HANDLERS.operation("factors")
def _factors(ev: Evaluator, source: Any, k: Any) -> Any:
    width = whole(k, "the length of a factor", 1)
    if isinstance(source, tuple):
        return factors.factors(source, width)
    language = regular(ev, source)
    return NotImplemented if language is None else factors.factors_of(language, width)


@HANDLERS.operation("pieces")
def _pieces(ev: Evaluator, source: Any, k: Any) -> Any:
    length = whole(k, "the length of a piece", 0)
    if isinstance(source, tuple):
        return factors.pieces(source, length)
    language = regular(ev, source)
    return NotImplemented if language is None else factors.pieces_of(language, length)


def _usable(ev: Evaluator, grammar: Any, k: int) -> frozenset[Word] | None:
    """The strings of the grammar that have at most k symbols."""
    if isinstance(grammar, frozenset):
        return frozenset(word for word in grammar if len(word) <= k)
    language = regular(ev, grammar)
    return None if language is None else factors.words_up_to(language, k)


@HANDLERS.operation("allowing_factors", basis="automata")
def _allowing_factors(ev: Evaluator, grammar: Any, k: Any, alphabet: Alphabet) -> Any:
    allowed = _usable(ev, grammar, width := whole(k, "the length of a factor", 1))
    return NotImplemented if allowed is None else factors.allowing_factors(allowed, width, alphabet)


@HANDLERS.operation("allowing_pieces", basis="automata")
def _allowing_pieces(ev: Evaluator, grammar: Any, k: Any, alphabet: Alphabet) -> Any:
    allowed = _usable(ev, grammar, length := whole(k, "the length of a piece", 0))
    return NotImplemented if allowed is None else factors.allowing_pieces(allowed, length, alphabet)
