"""Slips in words with powers, such as `{a^n b^n | n >= 1}`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from lfl.advice.sentences import error
from lfl.claims import names
from lfl.claims.expressions import Checker
from lfl.claims.literals import exponents, names_in, symbols_of
from lfl.claims.mistakes import require
from lfl.claims.syntax import Node
from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, has_words, letters, places, split_symbols


def vet_word(word: Node, alphabet: Alphabet) -> None:
    """Over an alphabet of words, a piece of spaced text must be one whole word."""
    if has_words(alphabet) and _is_spaced(word, alphabet):
        for part in _parts(word):
            if part.kind == "string" or (part.kind == "run" and part.value not in EMPTY_NAMES):
                symbols_of(part, part.value, alphabet, spaced=True)


def vet_powers(checker: Checker, node: Node) -> None:
    word, condition = node.children
    for each in names_in(word, counted=False):
        require(each.value not in checker.bound and each.value not in checker.scope, "exponent already in use", each)
    if named := exponents(checker, word):
        alphabet = names.alphabet(checker, node, "a word")
        _refuse_run_on_exponents(named, condition, alphabet)
        vet_word(word, alphabet)


def _parts(node: Node) -> Iterator[Node]:
    """A word and all that is in it, but for exponents."""
    yield node
    for child in node.children[:1] if node.kind == "raised" else node.children:
        yield from _parts(child)


def _is_spaced(word: Node, alphabet: Alphabet) -> bool:
    """In a word of single letters, such as `a^2 (ab)^2`, the space that ends an exponent does not count."""
    parts = list(_parts(word))
    gaps = [
        left
        for part in parts
        if part.kind == "word"
        for left, right in pairwise(part.children)
        if left.end < right.start
    ]
    runs = [part.value for part in parts if part.kind in ("run", "string") and part.value not in EMPTY_NAMES]
    of_letters = all(letter in places(alphabet) for run in runs for letter in letters(run))
    return any(left.kind != "raised" or not of_letters for left in gaps)


def _refuse_run_on_exponents(named: dict[str, Node], condition: Node, alphabet: Alphabet) -> None:
    """In `{a^n b^nc | n > 0}`, `nc` would be an exponent of its own, with nothing to show the slip."""
    mentioned = {each.value for each in names_in(condition, counted=True)}
    for name in (each for each in named if each not in mentioned):
        for cut in (cut for cut in range(1, min(len(name), 20)) if name[:cut] in named):
            with suppress(SpellingError):
                split_symbols(name[cut:], alphabet)
                advice = f"write ^{name[:cut]} {name[cut:]} with a space, or take another name"
                raise error(named[name], f"{name} may be one exponent, or {name[:cut]} and then symbols; {advice}")
