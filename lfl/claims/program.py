"""What a file's statements put in force, and what its claims say. The first mistake raises `SourceError`."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from lfl.claims import literals
from lfl.claims.applications import alphabet_from
from lfl.claims.definitions import has_parameters, typed_definition
from lfl.claims.expressions import Checker
from lfl.claims.mistakes import Mistake, error
from lfl.claims.parser import read_statements
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, Source, SourceError
from lfl.languages.words import Alphabet
from lfl.logic.signatures import Builtin
from lfl.logic.terms import Term
from lfl.logic.types import BOOL, HIERARCHY

MAX_IMPORT_DEPTH = 30

# The prelude's definitions that have been read, by key, so that they print under their names.
PRELUDE_NAMES: dict[Term, Builtin] = {}


def check_definition(node: Node, scope: Scope) -> Term:
    """The value of a `let` or `class` statement. Raises `SourceError` or `AlreadyReported`, as all checks here do."""
    name, value, *sizes = node.children
    if has_parameters(node):
        term = typed_definition(node, scope)
        if node.kind == "class" and not term.type.args[-1].is_class:
            raise error(name, f"a class lists its parameters last, as in `class {name.value} = SET for k in Nat`")
        return term
    checker = Checker(scope)
    term = checker.template(sizes, value) if sizes else checker.term(value)
    body = term.args[-1] if sizes else term
    if body.type == HIERARCHY:
        raise Mistake("missing index", value, found=body)
    if node.kind == "class" and not body.type.is_class:
        raise Mistake("not a class", value, found=body)
    return term


def check_formula(node: Node, scope: Scope) -> Term:
    """What a `claim` or `require` statement says."""
    formula = Checker(scope).term(node.children[0])
    if formula.type != BOOL:
        raise Mistake("not a formula", node.children[0], found=formula)
    return formula


def prelude_term(declared: Builtin, alphabet: Alphabet | None, use: Node) -> Term:
    try:
        return _prelude(declared, alphabet)
    except SourceError as mistake:
        raise Mistake("mistake in a built-in", use, name=declared.name, cause=mistake) from None


@cache
def _prelude(declared: Builtin, alphabet: Alphabet | None) -> Term:
    (statement,) = read_statements(Source("prelude", declared.source))
    term = check_definition(statement, Scope(alphabet))
    PRELUDE_NAMES[term.key] = declared
    return term


@dataclass
class Reader:
    text_of: Callable[[Path], Source]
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
            if first.value in scope:
                raise error(first, f"{first.value} is already defined, and a name is defined only once")
            return scope.define(first.value, check_definition(node, scope))
        if node.kind == "alphabet":
            return scope.over(alphabet_from(node.children))
        if node.kind == "alphabet_from":
            return scope.over(tuple(literals.read_file(scope, first).symbols))
        return self.with_import(first, self.imported(first, scope), scope) if node.kind == "import" else scope

    def imported(self, node: Node, scope: Scope) -> Scope:
        """A file is read once, however often it is imported."""
        path, importing = scope.folder / node.value, (*self.importing, scope.path)
        real = os.path.realpath(path)
        if real in importing:
            raise error(node, f"{node.value} is already being read, so these imports go round in a circle")
        if len(importing) > MAX_IMPORT_DEPTH:
            raise error(node, f"imports are nested more than {MAX_IMPORT_DEPTH} deep")
        if real not in self.finished:
            inner = replace(self, importing=importing)
            self.finished[real] = inner.read(self.text_of(path), Scope(folder=path.parent, path=real))
        return self.finished[real]

    def with_import(self, node: Node, imported: Scope, scope: Scope) -> Scope:
        for name, term in imported.definitions():
            if name not in scope:
                scope = scope.define(name, term)
            elif term is not None and scope[name].key is not term.key:
                raise error(node, f"{node.value} defines {name}, which is already defined here")
        return scope
