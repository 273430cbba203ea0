"""`rewriting { S -> a S B c | a b c; c B -> B c; b B -> b b }`. The first left side is the start."""

import re

from lfl.claims.blocks.entries import Piece, entries, read_word
from lfl.claims.blocks.grammar import split_rule
from lfl.languages.rewriting import RewritingGrammar
from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, Word, split_symbols

_CATEGORY = re.compile(r"[\w'′]+")


def read(text: str, offset: int, alphabet: Alphabet) -> RewritingGrammar:
    written = [split_rule(entry, "c B -> B c") for entry in entries(text, offset)]
    if not written:
        raise Piece(text, offset).error("a grammar needs a rule, such as `S -> a S b | eps`")
    categories = {token.name for left, _ in written for token in left.tokens() if is_category(token, alphabet)}

    def form(side: Piece) -> Word:
        if not side.text:
            raise side.error("this alternative is blank: write eps for the empty string")
        names: list[str] = []
        for token in side.tokens():
            if not is_category(token, alphabet):
                names += read_word(token, alphabet)
            elif token.name in categories:
                names.append(token.name)
            else:
                raise token.error(f'"{token.name}" is neither a symbol nor on a left side; put spaces between names')
        return tuple(names)

    rules = tuple((form(left), form(right)) for left, rights in written for right in rights)
    for left, _ in written:
        if not form(left):
            raise left.error("a left side cannot be empty")
    if len(rules[0][0]) != 1 or rules[0][0][0] not in categories:
        raise written[0][0].error("the first left side is the start, so it must be one category")
    return RewritingGrammar(alphabet, rules[0][0][0], rules)


def is_category(token: Piece, alphabet: Alphabet) -> bool:
    if token.text in EMPTY_NAMES or token.name in alphabet or not _CATEGORY.fullmatch(token.text):
        return False
    try:
        split_symbols(token.name, alphabet)
    except SpellingError:
        return True
    return False
