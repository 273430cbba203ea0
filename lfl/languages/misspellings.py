"""The words for a mistake in a string or a regular expression."""

from itertools import islice
from typing import Any

from lfl.claims.regexes import TOKEN
from lfl.claims.spelling import EMPTY_NAMES, MAX_ACCENTS, Misspelling, Speller, Word
from lfl.claims.syntax import MAX_NESTING

_SENTENCES = {
    "too many accents": f"a letter may have at most {MAX_ACCENTS} combining accents",
    "nested too deeply": f"the expression is nested too deeply (the limit is {MAX_NESTING} brackets)",
}
_ABOUT_A_TOKEN = {
    "unopened bracket": "this ) closes nothing; write \\) for the symbol",
    "unclosed bracket": "this ( is never closed",
    "union of nothing": "+ is union here, and needs an expression on each side",
    "nothing to repeat": "{token} has nothing before it to repeat; write \\{token[0]} for the symbol",
    "not a count": "a count is written {{3}}, {{2,5}} or {{2,}}; write \\{{ for the symbol",
    "falling counts": "the counts in {token} are the wrong way round",
}
_REGEX_HINTS = {"[": "; a choice is written (a|b)", "^": "; a power is written a{3}, and no anchors are needed"}


class SpellingError(ValueError):
    """A mistake in a string or regular expression, at an offset into its text."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


def spelling_error(mistake: Misspelling, regex: str = "") -> SpellingError:
    """`regex` is the expression that was being read, if any."""
    facts: dict[str, Any] = mistake.facts
    if mistake.kind in _SENTENCES:
        return SpellingError(_SENTENCES[mistake.kind], mistake.offset)
    if mistake.kind == "no single split":
        return _no_single_split(mistake.offset, **facts)
    token = next(islice(TOKEN.finditer(regex), facts["place"], None))
    if mistake.kind in _ABOUT_A_TOKEN:
        return SpellingError(_ABOUT_A_TOKEN[mistake.kind].format(token=token[0]), token.start())
    inner = _in_token(token[0], facts["cause"])
    return SpellingError(inner.message, token.start() + inner.offset)


def _in_token(token: str, cause: Misspelling) -> SpellingError:
    is_quoted = token[0] in '"“'
    if cause.kind == "stray sign":
        problem = "this quote is never closed" if is_quoted else f"unexpected {token}"
        return SpellingError(f"{problem}; write \\{token} for the symbol")
    error = spelling_error(cause)
    facts: dict[str, Any] = cause.facts
    if is_quoted or "run" not in facts:
        return error
    stuck = facts["run"][error.offset - cause.offset if facts["splits"] or facts["whole"] else facts["stuck"]]
    return SpellingError(error.message + _REGEX_HINTS.get(stuck, ""), error.offset)


def _no_single_split(
    offset: int, speller: Speller, run: str, splits: list[Word], stuck: int, whole: bool
) -> SpellingError:
    """`stuck` is how far the run can be split, and `whole` says that it should be one symbol."""
    if not splits:
        is_invisible = whole and not run[stuck].isprintable()
        return SpellingError(_not_a_symbol(speller, run, stuck, whole), offset + stuck * is_invisible)
    written = " or ".join(f'"{" ".join(word)}"' for word in splits)
    advice = f"write {written}" if len(run) <= 60 else "put spaces between them"
    if whole:
        return SpellingError(f'"{run[:60]}" is not a word of the alphabet; for several words, {advice}', offset)
    return SpellingError(f'"{run[:60]}" splits into symbols in more than one way: {advice}', offset)


def _not_a_symbol(speller: Speller, run: str, stuck: int, whole: bool) -> str:
    if not speller.alphabet:
        return "no alphabet is in force: add a line such as `alphabet a b`"
    listed = " ".join(speller.alphabet[:20]) + (" ..." if len(speller.alphabet) > 20 else "")
    if run in EMPTY_NAMES:
        return f'"{run}" is not in the alphabet ({listed}); the empty string is "" or eps without quotes'
    if not run[stuck].isprintable():
        return f"there is an invisible character here, U+{ord(run[stuck]):04X}; delete it"
    if len(speller.alphabet) == 1 and set(run) <= set(listed):
        return f'the alphabet has the one symbol "{listed}"; for several, put spaces between them'
    if speller.lengths == [1]:
        return f'"{run[stuck]}" is not in the alphabet ({listed})'
    from difflib import get_close_matches

    hint = "".join(f'; did you mean "{close}"?' for close in get_close_matches(run[:80], speller.alphabet, 1))
    return f'"{run[:80]}" is not {"in" if whole else "made of symbols of"} the alphabet ({listed}){hint}'
