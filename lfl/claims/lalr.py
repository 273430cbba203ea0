"""Runs the LALR tables that lark makes from the grammar.

Importing lark and making the tables would double the start-up time, so they are kept beside the bytecode.
"""

import marshal
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from itertools import chain
from pathlib import Path
from typing import Any
from zlib import crc32

from lfl.claims.grammar import GRAMMAR, builder
from lfl.claims.mistakes import too_deep
from lfl.claims.syntax import Node
from lfl.claims.tokens import MAX_NESTING, Token

# In each state a symbol gives the next state, or a rule to reduce by: how many parts it has, what it makes, the
# builder's method (none if it hands on its one part), and whether its last part is a repetition to be spread out.
Reduction = tuple[int, str, str, bool]
States = list[dict[str, int | Reduction]]

END = Token("$END", 0, 0)
_TALLEST_STACK = 10 * MAX_NESTING  # no level of nesting keeps as many as ten symbols waiting


class Stuck(Exception):
    """The token at `index` does not fit. That is the number of tokens if they end too soon."""

    def __init__(self, index: int) -> None:
        self.index = index


def _reduction(rule: Any) -> Reduction:
    origin, symbols = str(rule.origin.name), [str(each.name) for each in rule.expansion]
    if origin.startswith("_"):  # lark's own rule for a repetition
        return len(symbols), origin, "repeated" if symbols[0] == origin else "first", False
    hands_on = rule.options.expand1 and len(symbols) == 1 and not rule.alias
    method = "" if hands_on else str(rule.alias or origin)
    return len(symbols), origin, method, bool(symbols) and symbols[-1].startswith("_")


def make_tables() -> tuple[States, int, int]:
    """The states, and which of them are the first and the last."""
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    parser: Any = Lark(GRAMMAR, parser="lalr", lexer="basic", maybe_placeholders=False).parse_interactive("")
    table = parser.parser_state.parse_conf
    reduction = cache(_reduction)
    states = [
        {str(symbol): goal if action is Shift else reduction(goal) for symbol, (action, goal) in row.items()}
        for _, row in sorted(table.states.items())
    ]
    return states, table.start_state, table.end_state


@cache
def _tables() -> Any:
    return kept_tables(Path(cache_from_source(__file__)).with_suffix(".tables"))


def kept_tables(path: Path) -> Any:
    """Tables that are stale, damaged or half written fail their checksum, and are made again."""
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:4] == _checksum(kept[4:]):
            return marshal.loads(kept[4:])
    tables = make_tables()
    with suppress(OSError):
        data = marshal.dumps(tables)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(data) + data)
    return tables


def _checksum(data: bytes) -> bytes:
    return crc32(data + GRAMMAR.encode() + Path(__file__).read_bytes()).to_bytes(4, "big")


def parse(tokens: Iterable[Token], build: bool = True) -> Node:
    states, first, last = _tables()
    stack: list[int] = [first]
    values: list[Any] = []
    for index, token in enumerate(chain(tokens, [END])):
        while type(action := states[stack[-1]].get(token.type)) is not int:
            if action is None:
                raise Stuck(index)
            size, origin, method, spread = action
            if method:
                cut = len(values) - size
                parts = values[cut:]
                if spread and build:
                    parts += parts.pop()
                values[cut:] = [builder(method)(parts) if build else None]
                del stack[cut + 1 :]
                stack.append(states[stack[-1]][origin])
            else:
                stack[-1] = states[stack[-2]][origin]
            if stack[-1] == last:
                node: Node = values[0]
                return node
        stack.append(action)
        values.append(token)
        if len(stack) > _TALLEST_STACK:
            raise too_deep(token)
    raise Stuck(index)
