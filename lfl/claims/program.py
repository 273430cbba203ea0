"""What a file's statements put in force, and what its claims say. The first mistake raises `SourceError`."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from lfl.claims import literals
from lfl.claims.applications import alphabet_from
from lfl.claims.definitions import definition
from lfl.claims.expressions import Checker
from lfl.claims.mistakes import require
from lfl.claims.parser import read_statements
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, Source
from lfl.logic.terms import Term
from lfl.logic.types import BOOL

MAX_IMPORT_DEPTH = 30


def check_formula(node: Node, checker: Checker) -> Term:
    """What a `claim` or `require` statement says."""
    formula = checker.term(node.children[0])
    require(formula.type == BOOL, "not a formula", node.children[0], found=formula)
    return formula


@dataclass
class Reader:
    text_of: Callable[[Path], Source]
    checker: Callable[[Scope], Checker] = Checker
    finished: dict[str, Scope] = field(default_factory=dict)  # what is in force at the end of each imported file
    importing: tuple[str, ...] = ()  # the real paths of the files that are being read

    def read(self, source: Source, scope: Scope) -> Scope:
        """What is in force after the last line."""
        for node in read_statements(source):
            scope = self.after(node, scope)
        return scope

    def after(self, node: Node, scope: Scope) -> Scope:
        first = node.children[0]
        if node.kind in ("let", "class"):
            require(first.value not in scope, "defined twice", first)
            return scope.define(first.value, definition(node, self.checker(scope)))
        if node.kind == "alphabet":
            return scope.over(alphabet_from(node.children))
        if node.kind == "alphabet_from":
            return scope.over(tuple(literals.read_file(scope, first).symbols))
        return self.with_import(first, self.imported(first, scope), scope) if node.kind == "import" else scope

    def imported(self, node: Node, scope: Scope) -> Scope:
        """A file is read once, however often it is imported."""
        path, importing = scope.folder / node.value, (*self.importing, scope.path)
        real = os.path.realpath(path)
        require(real not in importing, "circle of imports", node)
        require(len(importing) <= MAX_IMPORT_DEPTH, "imports too deep", node, limit=MAX_IMPORT_DEPTH)
        if real not in self.finished:
            inner = replace(self, importing=importing)
            self.finished[real] = inner.read(self.text_of(path), Scope(folder=path.parent, path=real))
        return self.finished[real]

    def with_import(self, node: Node, imported: Scope, scope: Scope) -> Scope:
        for name, term in imported.definitions():
            if name not in scope:
                scope = scope.define(name, term)
            require(term is None or scope[name].key is term.key, "imported name is taken", node, name=name)
        return scope
