"""`rewriting { S -> a S B c | a b c; c B -> B c; b B -> b b }`. The first left side is the start."""

import re

from lfl.claims.blocks.entries import Piece, entries, name_source, read_word
from lfl.claims.blocks.grammar import split_rule
from lfl.languages.rewriting import RewritingGrammar
from lfl.languages.words import EMPTY_NAMES, Alphabet, SpellingError, Word, distinct_names, split_symbols

_CATEGORY = re.compile(r"[\w'′]+")


def read(text: str, offset: int, alphabet: Alphabet) -> RewritingGrammar:
    written = [split_rule(entry, "c B -> B c") for entry in entries(text, offset)]
    if not written:
        raise Piece(text, offset).error("a grammar needs a rule, such as `S -> a S b | eps`")
    categories = {token.name for left, _ in written for token in left.tokens() if _is_category(token, alphabet)}

    def form(side: Piece) -> Word:
        if not side.text:
            raise side.error("this alternative is blank: write eps for the empty string")
        names: list[str] = []
        for token in side.tokens():
            if not _is_category(token, alphabet):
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


def _is_category(token: Piece, alphabet: Alphabet) -> bool:
    if token.text in EMPTY_NAMES or token.name in alphabet or not _CATEGORY.fullmatch(token.text):
        return False
    try:
        split_symbols(token.name, alphabet)
    except SpellingError:
        return True
    return False


def write(grammar: RewritingGrammar, alphabet: Alphabet) -> str:
    rules = list(grammar.rules)
    if not rules or rules[0][0] != (grammar.start,):
        rules.insert(0, ((grammar.start,), (grammar.start,)))
    categories = list(dict.fromkeys(x for rule in rules for side in rule for x in side if x not in grammar.symbols))
    rewritten = {name for left, _ in rules for name in left}
    rules += [((name,), (name,)) for name in categories if name not in rewritten]
    wanted = [name if _is_category(Piece(name, 0), alphabet) else "X_" for name in categories]
    names = dict(zip(categories, distinct_names([*alphabet, *wanted])[len(alphabet) :], strict=True))
    sides = [[" ".join(names.get(x) or name_source(x) for x in side) or "eps" for side in rule] for rule in rules]
    return "; ".join(f"{left} -> {right}" for left, right in sides)
