"""What is in force at one place in a file: definitions, named claims, the alphabet and the folder."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from lfl.languages.words import Alphabet
from lfl.logic.terms import Term

_CLAIM = "claim "  # claims are named apart from values
_MOST_SUGGESTED = 300

Claims = Mapping[str, Term]  # the formulas of the claims that have one name, by the real paths of their files


class AlreadyReported(Exception):
    """The expression depends on a statement whose error is reported, so it earns no error of its own."""


class _Table:
    """Names only grow down a file, so all its scopes share one table and each sees a prefix of it."""

    def __init__(self, entries: dict[str, tuple[int, Term | None]]) -> None:
        self.entries = entries
        self._names: dict[Term, tuple[int, str]] = {}
        self._indexed = 0

    def name_of(self, key: Term) -> tuple[int, str] | None:
        if self._indexed < len(self.entries):
            for name, (place, term) in islice(self.entries.items(), self._indexed, None):
                if term is not None and not name.startswith(_CLAIM):
                    self._names.setdefault(term.key, (place, name))
            self._indexed = len(self.entries)
        return self._names.get(key)


@dataclass(frozen=True)
class Scope:
    """Immutable. A name whose definition has an error is defined as None."""

    alphabet: Alphabet | None = None
    folder: Path = Path()
    path: str = ""  # the file's real path, which tells its claims from others of the same name
    imported: Mapping[str, Claims] = field(default_factory=dict, repr=False)  # the named claims that imports bring
    load: Callable[[Path, str], Any] | None = None  # stands in for `lfl.formats.load(path, name)`
    alphabet_broken: bool = False
    import_broken: bool = False
    in_library: bool = False
    marked: set[Term] = field(default_factory=set, repr=False)  # the file's strings that have end marks
    files: set[Path] = field(default_factory=set, repr=False)  # all that the file imports or loads
    _table: _Table = field(default_factory=lambda: _Table({}), repr=False)
    _size: int = 0

    def __contains__(self, name: str) -> bool:
        return self._table.entries.get(name, (self._size,))[0] < self._size

    def __getitem__(self, name: str) -> Term:
        term = self._table.entries[name][1]
        if term is None:
            raise AlreadyReported
        return term

    def define(self, name: str, term: Term | None) -> "Scope":
        """The name must be new."""
        table = self._table
        if len(table.entries) > self._size:
            table = _Table(dict(islice(table.entries.items(), self._size)))
        table.entries[name] = self._size, term
        return replace(self, _table=table, _size=self._size + 1)

    def definitions(self) -> Iterator[tuple[str, Term | None]]:
        visible = islice(self._table.entries.items(), self._size)
        return ((name, term) for name, (_, term) in visible if not name.startswith(_CLAIM))

    def latest_names(self, of_claims: bool = False) -> list[str]:
        """Candidates for a misspelt name."""
        latest = islice(reversed(self._table.entries), _MOST_SUGGESTED)
        return [each.removeprefix(_CLAIM) for each in latest if each in self and each.startswith(_CLAIM) == of_claims]

    def name_of(self, term: Term) -> str | None:
        found = self._table.name_of(term.key) if self._size else None
        return found[1] if found and found[0] < self._size else None

    def define_claim(self, name: str, formula: Term | None) -> "Scope":
        return self.define(_CLAIM + name, formula)

    def has_claim(self, name: str) -> bool:
        """Whether the file has a claim of its own by this name."""
        return _CLAIM + name in self

    def claims(self, name: str) -> Claims:
        """What the name could cite. A claim of the file's own hides the imported ones."""
        return {self.path: self[_CLAIM + name]} if self.has_claim(name) else self.imported.get(name, {})
