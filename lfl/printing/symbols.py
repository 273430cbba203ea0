"""What the alphabet in force changes about the text of a term."""

from lfl.advice.symbols import regex_symbols
from lfl.claims.literals import END_MARKS
from lfl.claims.spelling import speller
from lfl.kernel.typed.terms import Term
from lfl.languages.words import Alphabet, Word, places


def without_marks(word: Word, alphabet: Alphabet) -> tuple[str, Word, str]:
    """The mark at the start, the symbols, and the mark at the end."""
    start, end = (
        "" if edge != (mark,) or mark in places(alphabet) else sign if mark in speller(alphabet).characters else mark
        for edge, (sign, mark) in zip((word[:1], word[-1:]), END_MARKS.items(), strict=True)
    )
    return start, word[len(start) : len(word) - len(end)], end


def depends_on_alphabet(term: Term) -> bool:
    """Whether the term's own text, as `String` or `/.*/`, means something else under other symbols."""
    return None in regex_symbols(term.data) if term.op == "regex" else term.alphabet is not None
