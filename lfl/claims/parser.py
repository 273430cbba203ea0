"""Source text to syntax nodes. A mistake costs only its own statement."""

import re
from collections.abc import Iterator
from itertools import islice

from lfl.claims import lalr, mistakes
from lfl.claims.scanner import Scanner
from lfl.claims.syntax import Node, Source, SourceError
from lfl.claims.tokens import EXERCISE_KEYWORDS, MAX_NESTING, NAME, STATEMENT_KEYWORDS, Token

MAX_ERRORS = 1000

_LOOK_AHEAD = 10_000  # tokens past a mistake, for an unclosed bracket that explains it better
_FIRST_WORD = re.compile(r"\w*")


def read_statements(source: Source, errors: list[SourceError]) -> Iterator[Node]:
    """The statements of a source, until `errors` is full. One with a mistake gives a `broken` node and an error."""
    scanner = Scanner(source.text)
    while not scanner.at_end():
        if len(errors) >= MAX_ERRORS:
            message = f"reading stops here, at the limit of {MAX_ERRORS:,} errors"
            errors.append(SourceError(message, scanner.position, scanner.position + 1))
            return
        yield _statement(scanner, errors, in_exercise=False)


def parse_statements(source: Source) -> tuple[list[Node], list[SourceError]]:
    errors: list[SourceError] = []
    return list(read_statements(source, errors)), errors


def parse_expression(source: Source) -> Node:
    """The one expression that a source holds. Raises `SourceError`."""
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


def _first_word(scanner: Scanner) -> str:
    found = _FIRST_WORD.match(scanner.text, scanner.position)
    return found[0] if found else ""


def _statement(scanner: Scanner, errors: list[SourceError], in_exercise: bool) -> Node:
    text, start, keyword = scanner.text, scanner.position, _first_word(scanner)
    try:
        if keyword not in (EXERCISE_KEYWORDS if in_exercise else STATEMENT_KEYWORDS):
            raise mistakes.not_a_statement(text, start, in_exercise)
        if keyword == "alphabet":
            return _alphabet(scanner)
        if keyword == "exercise":
            return _exercise(scanner, errors)
        return _parse_next(scanner, in_exercise)
    except SourceError as error:
        errors.append(error)
        scanner.skip_to_statement(max(start, error.start), in_exercise)
        return _broken(text, start, keyword, scanner.position)


def _broken(text: str, start: int, keyword: str, end: int) -> Node:
    named = re.compile(rf"(?:let|class|claim(?=\s+{NAME}\s*:))\s+({NAME})").match(text, start)
    names = (Node("name", *named.span(1), (), named[1]),) if named else ()
    return Node("broken", start, end, names, keyword)


def _alphabet(scanner: Scanner) -> Node:
    start = scanner.position
    scanner.position += len("alphabet")
    symbols = scanner.symbols()
    if not symbols:
        raise SourceError("list the symbols, as in `alphabet a b`", start, scanner.position)
    if [each.kind for each in symbols] == ["run", "string"] and symbols[0].value == "from":
        return Node("alphabet_from", start, scanner.position, (symbols[1],))
    return Node("alphabet", start, scanner.position, tuple(symbols))


def _exercise(scanner: Scanner, errors: list[SourceError]) -> Node:
    text, start, earlier_errors = scanner.text, scanner.position, len(errors)
    parts: list[Node] = []
    try:
        header = _parse_next(scanner, in_exercise=False)
        parts += header.children
    except SourceError as error:
        errors.append(error)
        scanner.skip_to_statement(max(start, error.start), in_exercise=True)
    while not scanner.at_end() and text[scanner.position] != "}" and len(errors) < MAX_ERRORS:
        keyword = _first_word(scanner)
        if text[scanner.position] == ";":
            scanner.position += 1
        elif keyword in STATEMENT_KEYWORDS and keyword != "claim" and text[scanner.position - 1] == "\n":
            break
        else:
            parts.append(_statement(scanner, errors, in_exercise=True))
    if text.startswith("}", scanner.position):
        scanner.position += 1
    elif len(errors) == earlier_errors:
        errors.append(mistakes.unclosed(Token("LBRACE", header.end - 1, header.end, "{")))
    if len(errors) > earlier_errors:
        return _broken(text, start, "exercise", scanner.position)
    return Node("exercise", start, scanner.position, tuple(parts))


def _parse_next(scanner: Scanner, in_exercise: bool) -> Node:
    tokens: list[Token] = []
    return _parse(scanner.text, scanner.scan(tokens, in_exercise), tokens)


def _parse(text: str, scanning: Iterator[Token], tokens: list[Token]) -> Node:
    """`tokens` grows as `scanning` goes on."""
    try:
        node = lalr.parse(scanning)
    except lalr.Stuck as stuck:
        for _ in islice(scanning, _LOOK_AHEAD):
            pass
        expected = lalr.expected_after(tokens[: stuck.index], mistakes.TELLING_TERMINALS)
        raise mistakes.unexpected(text, tokens, stuck.index, expected) from None
    if len(tokens) > MAX_NESTING:
        _check_depth(node)
    return node


def _check_depth(statement: Node) -> None:
    """Later passes recurse, so chains such as `not not ...` count as nesting too."""
    level = list(statement.children)
    for _ in range(MAX_NESTING + 1):
        level = [child for node in level for child in node.children]
    if level:
        raise mistakes.too_deep(level[0].start, level[0].end)
