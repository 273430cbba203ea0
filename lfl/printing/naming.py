"""The name under which a scope knows a term."""

from dataclasses import dataclass, field
from itertools import islice
from weakref import WeakKeyDictionary

from lfl.claims.scope import CLAIM, Scope, Table
from lfl.kernel.typed.terms import Term


@dataclass
class _Index:
    """The first name of each term among the first `size` entries of a table."""

    names: dict[Term, str] = field(default_factory=dict)
    size: int = 0


_INDEXES: WeakKeyDictionary[Table, _Index] = WeakKeyDictionary()


def name_of(term: Term, scope: Scope) -> str | None:
    if not scope.size:
        return None
    entries = scope.table.entries
    index = _INDEXES.get(scope.table) or _INDEXES.setdefault(scope.table, _Index())
    if index.size < len(entries):
        for name, (_, defined) in islice(entries.items(), index.size, None):
            if defined is not None and not name.startswith(CLAIM):
                index.names.setdefault(defined.key, name)
        index.size = len(entries)
    found = index.names.get(term.key)
    return found if found and found in scope else None
