"""NLTK's grammar files: `S -> NP 'sings' | 'hush' [0.5]`, where only quotes make a terminal."""

import re
from collections.abc import Iterator
from decimal import Context, Inexact
from fractions import Fraction
from operator import itemgetter

from lfl.formats.loaded import FormatError, Loaded, numbered_lines, quoted
from lfl.kernel.data.grammar import Grammar

_NAME = r"[\w/](?:(?!->)[\w/^<>-])*"
_LEFT = re.compile(rf"({_NAME})\s*(?:->|→)")
_START = re.compile(rf"%\s*start\s+({_NAME})")
_ITEM = re.compile(
    rf"""\s*(?: (?P<category>{_NAME}) | (?P<terminal>"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’) | (?P<bar>\|)
    | \[\s*(?P<weight>(?:\d{{1,1500}}(?:\.\d{{0,1500}})?|\.\d{{1,1500}})(?:[eE][-+]?\d{{1,3}})?)\s*\]
    | \#.* | (?P<other>\S+) )""",
    re.VERBOSE,
)

_Category = tuple[str]  # a bare string is a terminal
_Alternative = tuple[list[_Category | str], Fraction | None]


def read(text: str) -> Loaded:
    start = None
    rules: list[tuple[_Category, list[_Category | str], Fraction | None]] = []
    remarks: dict[str, None] = {}
    for number, line in _statements(text):
        if directive := _START.fullmatch(line):
            start = (directive[1],)
            continue
        if not (left := _LEFT.match(line)):
            raise FormatError(f"line {number}: {_not_a_rule(line)}")
        for right, weight in _alternatives(number, line, left.end(), remarks):
            if rules and (weight is None) != (rules[0][2] is None):
                raise FormatError(f"line {number}: some rules have a weight and some have none; give one to each")
            rules.append(((left[1],), right, weight))
    if not rules:
        raise FormatError("there are no rules")
    grammar = Grammar.build(start or rules[0][0], rules, sorted(_terminals(rules)), itemgetter(0))
    defined = {rule.left for rule in grammar.rules}
    if idle := [name for category, name in enumerate(grammar.names) if category not in defined]:
        remarks[f"the category {idle[0]} has no rules; a terminal needs quotes"] = None
    return Loaded(grammar, grammar.symbols, tuple(remarks))


def _terminals(rules: list[tuple[_Category, list[_Category | str], Fraction | None]]) -> set[str]:
    return {item for _, right, _ in rules for item in right if isinstance(item, str)}


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Lines without comments, joined where one ends in a backslash or the next starts with a bar."""
    first, parts = 0, list[str]()
    for number, line in numbered_lines(text):
        line = line.strip()
        if line.startswith("#"):
            continue
        if parts and parts[-1].endswith("\\"):
            parts[-1] = parts[-1][:-1]
        elif not (parts and line.startswith("|")):
            if parts:
                yield first, "\n".join(parts)
            first, parts = number, []
        parts.append(line)
    if parts:
        yield first, "\n".join(parts)


def _not_a_rule(line: str) -> str:
    left, arrow, _ = line.partition("->")
    if arrow and "[" in left:
        return f"{quoted(left.strip())} has features, and feature grammars are not read"
    if arrow and len(left.split()) > 1:
        return f"the left side {quoted(left.strip())} is not one category, so the grammar is not context-free"
    return f"expected a rule such as S -> NP 'sings', not {quoted(line)}"


def _alternatives(number: int, line: str, offset: int, remarks: dict[str, None]) -> Iterator[_Alternative]:
    right: list[_Category | str] = []
    weight = None
    for item in _ITEM.finditer(line, offset):
        kind = item.lastgroup
        if kind == "bar":
            yield right, weight
            right, weight = [], None
        elif kind == "other" or (kind and weight is not None):
            raise FormatError(
                f"line {number}: expected a category, a quoted terminal or |, not {quoted(item[0].strip())}"
            )
        elif kind == "weight":
            weight = Fraction(item[kind])
        elif kind == "category":
            right.append((item[kind],))
        elif kind == "terminal":
            words = item[kind][1:-1].split()
            if len(words) != 1:
                remarks[f"the terminal {item[kind]} is read as a string of {len(words)} symbols"] = None
            right += words
    yield right, weight


def write(grammar: Grammar) -> str:
    names = list(grammar.names)
    if not all(re.fullmatch(_NAME, name) for name in names):
        names = [f"N{category}" for category in range(len(names))]
    if not grammar.rules:
        return f"{names[0]} -> {names[0]}\n"
    lines = [] if grammar.rules[0].left == 0 else [f"%start {names[0]}"]
    for left, right, weight in grammar.rules:
        items = [names[item] if isinstance(item, int) else _terminal(item) for item in right]
        lines.append(" ".join([names[left], "->", *items, *([] if weight is None else [f"[{_decimal(weight)}]"])]))
    return "\n".join(lines) + "\n"


def _terminal(symbol: str) -> str:
    if "'" in symbol and '"' in symbol:
        raise FormatError(f"NLTK cannot write the symbol {symbol}, which has both kinds of quote")
    return f'"{symbol}"' if "'" in symbol else f"'{symbol}'"


def _decimal(weight: Fraction) -> str:
    try:
        return format(Context(prec=400, traps=[Inexact]).divide(weight.numerator, weight.denominator), "f")
    except Inexact:
        raise FormatError(f"NLTK's weights are decimals, and {weight} has no exact one") from None
