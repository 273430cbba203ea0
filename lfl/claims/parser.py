"""Source text to syntax nodes. The first mistake raises `SourceError`."""

import re
from collections.abc import Iterator
from itertools import islice

from lfl.claims import lalr
from lfl.claims.mistakes import Mistake, too_deep
from lfl.claims.scanner import Scanner
from lfl.claims.syntax import Node, Source, SourceError
from lfl.claims.tokens import EXERCISE_KEYWORDS, MAX_NESTING, STATEMENT_KEYWORDS, Token

_LOOK_AHEAD = 10_000  # tokens past a mistake, for an unclosed bracket that explains it better
_FIRST_WORD = re.compile(r"\w*")


def read_statements(source: Source) -> Iterator[Node]:
    scanner = Scanner(source.text)
    while not scanner.at_end():
        yield read_statement(scanner, in_exercise=False)


def parse_expression(source: Source) -> Node:
    """The one expression that a source holds."""
    scanner = Scanner(source.text)
    if scanner.at_end():
        raise SourceError("expected a value", 0, 0)
    tokens = [Token("EXPRESSION", 0, 0)]

    def every_line() -> Iterator[Token]:
        yield tokens[0]
        while not scanner.at_end():
            for token in scanner.scan([]):
                tokens.append(token)
                yield token

    return _parse(source.text, every_line(), tokens)


def first_word(scanner: Scanner) -> str:
    found = _FIRST_WORD.match(scanner.text, scanner.position)
    return found[0] if found else ""


def read_statement(scanner: Scanner, in_exercise: bool) -> Node:
    keyword = first_word(scanner)
    if keyword not in (EXERCISE_KEYWORDS if in_exercise else STATEMENT_KEYWORDS):
        raise scanner.mistake("not a statement", scanner.position, in_exercise=in_exercise)
    if keyword == "alphabet":
        return _alphabet(scanner)
    return _exercise(scanner) if keyword == "exercise" else parse_next(scanner, in_exercise)


def _alphabet(scanner: Scanner) -> Node:
    start = scanner.position
    scanner.position += len("alphabet")
    symbols = scanner.symbols()
    if not symbols:
        raise SourceError("list the symbols, as in `alphabet a b`", start, scanner.position)
    if [each.kind for each in symbols] == ["run", "string"] and symbols[0].value == "from":
        return Node("alphabet_from", start, scanner.position, (symbols[1],))
    return Node("alphabet", start, scanner.position, tuple(symbols))


def _exercise(scanner: Scanner) -> Node:
    header = parse_next(scanner, in_exercise=False)
    parts = list(header.children)
    while exercise_continues(scanner):
        parts.append(read_statement(scanner, in_exercise=True))
    if not scanner.text.startswith("}", scanner.position):
        raise Mistake("unclosed bracket", Token("LBRACE", header.end - 1, header.end, "{"))
    scanner.position += 1
    return Node("exercise", header.start, scanner.position, tuple(parts))


def exercise_continues(scanner: Scanner) -> bool:
    """Move past spaces and semicolons, and say whether what follows is still inside the exercise."""
    while not scanner.at_end() and scanner.text[scanner.position] == ";":
        scanner.position += 1
    if scanner.at_end() or scanner.text[scanner.position] == "}":
        return False
    keyword = first_word(scanner)
    return keyword == "claim" or keyword not in STATEMENT_KEYWORDS or scanner.text[scanner.position - 1] != "\n"


def parse_next(scanner: Scanner, in_exercise: bool) -> Node:
    """A statement that the grammar covers. Of an exercise, that is its header."""
    tokens: list[Token] = []
    return _parse(scanner.text, scanner.scan(tokens, in_exercise), tokens)


def _parse(text: str, scanning: Iterator[Token], tokens: list[Token]) -> Node:
    """`tokens` grows as `scanning` goes on."""
    try:
        node = lalr.parse(scanning)
    except lalr.Stuck as stuck:
        for _ in islice(scanning, _LOOK_AHEAD):
            pass
        place = tokens[min(stuck.index, len(tokens) - 1)]
        raise Mistake("syntax error", place, text=text, tokens=tokens, index=stuck.index) from None
    if len(tokens) > MAX_NESTING:
        _check_depth(node)
    return node


def _check_depth(statement: Node) -> None:
    """Later passes recurse, so chains such as `not not ...` count as nesting too."""
    level = list(statement.children)
    for _ in range(MAX_NESTING + 1):
        level = [child for node in level for child in node.children]
    if level:
        raise too_deep(level[0])
