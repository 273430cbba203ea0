"""`grammar { S -> a S b : 0.5 | eps : 0.5 }`. The first left side is the start, and quotes mark a symbol.

Where no alternative has a space in it, categories may be run together with symbols, as in `S -> aSb | SS`.
"""

import re

from lfl.claims.blocks.entries import Piece, entries, read_word, split_weight
from lfl.claims.mistakes import Mistake
from lfl.claims.syntax import Node, SourceError
from lfl.languages.contextfree.grammar import Category, Grammar
from lfl.languages.contextfree.naming import NOT_IN_NAME
from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, split_symbols

ARROW = re.compile(r"[−–-]{1,2}>|→|⟶|::=")


def split_rule(entry: Piece, example: str) -> tuple[Piece, list[Piece]]:
    """The left side and the alternatives."""
    arrow = ARROW.search(entry.text)
    if not arrow or not arrow.start():
        raise entry.error(f"a rule looks like `{example}`")
    alternatives = entry.cut(arrow.end()).split("|")
    for alternative in alternatives:
        for token in alternative.tokens():
            if not token.quoted and ARROW.search(token.text):
                raise token.error("a second arrow: start each rule on a new line, or after `;`")
    return entry.cut(0, arrow.start()), alternatives


def read(text: str, offset: int, alphabet: Alphabet) -> Grammar:
    written = []
    for entry in entries(text, offset):
        left, alternatives = split_rule(entry, "S -> a S b | eps")
        if NOT_IN_NAME.search(left.text) or left.text in EMPTY_NAMES:
            raise left.error("the left side of a context-free rule is the name of one category")
        for alternative in alternatives:
            body, weight = split_weight(alternative)
            if not body.text:
                raise body.error("this alternative is blank: write eps for the empty string")
            written.append((Category(left.name), body.tokens(), weight))
    if not written:
        raise SourceError("a grammar needs a rule, such as `S -> a S b | eps`", offset - 1, offset + len(text) + 1)
    reader = _Reader(alphabet, [left for left, _, _ in written], all(len(tokens) == 1 for _, tokens, _ in written))
    rules = [(left, [i for token in tokens for i in reader.items(token)], weight) for left, tokens, weight in written]
    return Grammar.build(written[0][0], rules, alphabet)


class _Reader:
    def __init__(self, alphabet: Alphabet, categories: list[Category], run_together: bool) -> None:
        self.alphabet = alphabet
        self.symbols = frozenset(alphabet)
        self.categories = {category.name: category for category in categories}
        self.names = (*alphabet, *(name for name in self.categories if name not in self.symbols))
        self.run_together = run_together

    def items(self, token: Piece) -> list[str | Category]:
        if token.quoted or token.text in EMPTY_NAMES:
            return list(read_word(token, self.alphabet, spaced=not self.run_together))
        if token.name in self.categories or token.name in self.symbols:
            return [self._item(token.name, token)]
        names = self.names
        try:
            parts = split_symbols(token.name, names if self.run_together else self.alphabet, not self.run_together)
        except SpellingError as error:
            if "more than one way" in error.message or not self.alphabet:
                raise token.error(error.message) from None
            place = Node("name", token.start, token.start + len(token.text), (), token.name)
            raise Mistake("neither a symbol nor a left side", place, names=names) from None
        return [self._item(part, token) for part in parts]

    def _item(self, name: str, token: Piece) -> str | Category:
        if name in self.categories and name in self.symbols:
            raise token.error(f'"{name}" is both a symbol and a left side: quote the symbol, or rename the category')
        return self.categories.get(name, name)
