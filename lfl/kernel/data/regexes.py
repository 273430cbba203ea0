"""Regular expressions as plain data."""

from typing import NamedTuple


class Regex(NamedTuple):
    """`kind` is symbol, any, concat, union or repeat. A repeat has one part, and `high` None for no bound."""

    kind: str
    parts: tuple["Regex", ...] = ()
    symbol: str = ""
    low: int = 0
    high: int | None = None
