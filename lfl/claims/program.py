"""Reading a file's statements in order, into typed claims. The first mistake raises `SourceError`."""

import os
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lfl.claims import literals
from lfl.claims.applications import alphabet_from
from lfl.claims.definitions import has_parameters, typed_definition
from lfl.claims.expressions import Checker
from lfl.claims.mistakes import Mistake, error
from lfl.claims.parser import read_statements
from lfl.claims.proofs import check_proof
from lfl.claims.scope import Scope
from lfl.claims.sources import UnreadableFile, read_source
from lfl.claims.symbols import require_marks_in_factors
from lfl.claims.syntax import Node, Source, SourceError
from lfl.languages.words import Alphabet
from lfl.logic.signatures import Builtin
from lfl.logic.terms import Term
from lfl.logic.types import BOOL, HIERARCHY

MAX_IMPORT_DEPTH = 30

# The prelude's definitions that have been read, by key, so that they print under their names.
PRELUDE_NAMES: dict[Term, Builtin] = {}


class Claim(NamedTuple):
    node: Node
    scope: Scope
    name: str | None
    formula: Term
    proof: Term | None


class Show(NamedTuple):
    node: Node
    scope: Scope
    term: Term


class Exercise(NamedTuple):
    """Its claims are typed when there are answers to put in them."""

    node: Node
    scope: Scope


@dataclass
class Program:
    source: Source
    scope: Scope  # at the end
    nodes: list[Node] = field(default_factory=list)  # every statement, as parsed
    statements: list[Claim | Show | Exercise] = field(default_factory=list)
    named: dict[str, Claim] = field(default_factory=dict)
    imported: dict[str, "Program"] = field(default_factory=dict, repr=False)  # directly or not, by real path

    def file(self, path: str) -> "Program":
        return self if path == self.scope.path else self.imported[path]


def read_strictly(source: Source, folder: Path, scope: Scope | None = None) -> Program:
    """Paths start at `folder`. `scope` is what is in force before the first line."""
    return Reader({}).read(source, folder, own_path(source, folder), scope)


def own_path(source: Source, folder: Path) -> str:
    return os.path.realpath(folder / os.path.basename(source.name))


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


def check_claim(node: Node, scope: Scope) -> Claim:
    """A `claim` or `require` statement."""
    checker = Checker(scope)
    formula = checker.term(node.children[0])
    if formula.type != BOOL:
        raise Mistake("not a formula", node.children[0], found=formula)
    if scope.marked:
        require_marks_in_factors(node.children[0], formula, scope.marked)
    proof = check_proof(checker, node.children[1], formula) if len(node.children) > 1 else None
    return Claim(node, scope, node.value.value if node.value else None, formula, proof)


def check_show(node: Node, scope: Scope) -> Term:
    """The expression of a `show`."""
    term = Checker(scope, showing=True).term(node)
    if term.type == HIERARCHY:
        raise Mistake("missing index", node, found=term)
    return term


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
    imported: dict[str, Program]
    importing: tuple[str, ...] = ()  # the real paths of the files that are being read

    def read(self, source: Source, folder: Path, path: str, scope: Scope | None = None) -> Program:
        program = Program(source, replace(scope or Scope(), folder=folder, path=path), imported=self.imported)
        replace(self, importing=(*self.importing, path)).read_into(program)
        return program

    def read_into(self, program: Program) -> None:
        for node in read_statements(program.source):
            program.nodes.append(node)
            self.add(node, program)

    def add(self, node: Node, program: Program) -> None:
        scope, kind = program.scope, node.kind
        if kind == "claim" and node.value is None:
            program.statements.append(check_claim(node, scope))
        elif kind == "claim":
            if scope.has_claim(node.value.value):
                raise error(node.value, f"an earlier claim is already named {node.value.value}")
            program.statements.append(claim := check_claim(node, scope))
            program.named[node.value.value] = claim
            program.scope = scope.define_claim(node.value.value, claim.formula)
        elif kind in ("let", "class"):
            name = node.children[0]
            if name.value in scope:
                raise error(name, f"{name.value} is already defined, and a name is defined only once")
            program.scope = scope.define(name.value, check_definition(node, scope))
        elif kind == "alphabet":
            program.scope = replace(scope, alphabet=alphabet_from(node.children), alphabet_broken=False)
        elif kind == "alphabet_from":
            symbols = literals.read_file(scope, node.children[0]).symbols
            program.scope = replace(scope, alphabet=tuple(symbols), alphabet_broken=False)
        elif kind == "import":
            self.add_import(node.children[0], program)
        elif kind == "show":
            program.statements.append(Show(node, scope, check_show(node.children[0], scope)))
        else:
            program.statements.append(Exercise(node, scope))

    def add_import(self, node: Node, program: Program) -> Program:
        path = program.scope.folder / node.value
        try:
            real = os.path.realpath(path)
        except ValueError:
            raise error(node, "this is not a path") from None
        if real in self.importing:
            raise error(node, f"{node.value} is already being read, so these imports go round in a circle")
        if len(self.importing) > MAX_IMPORT_DEPTH:
            raise error(node, f"imports are nested more than {MAX_IMPORT_DEPTH} deep")
        if real not in self.imported:
            try:
                self.imported[real] = self.read(read_source(path), path.parent, real)
            except (UnreadableFile, SourceError) as refusal:
                raise error(node, str(refusal)) from None
        library = self.imported[real]
        for name, term in library.scope.definitions():
            if name not in program.scope:
                program.scope = program.scope.define(name, term)
            elif term is not None and program.scope[name].key is not term.key:
                raise error(node, f"{node.value} defines {name}, which is already defined here")
        claims = dict(program.scope.imported)
        for name in [*library.scope.imported, *library.named]:
            claims[name] = {**claims.get(name, {}), **library.scope.claims(name)}
        program.scope = replace(program.scope, imported=claims)
        program.scope.marked.update(library.scope.marked)
        program.scope.files.update({path}, library.scope.files)
        return library
