"""Reading a file's statements in order, into typed claims and a list of its mistakes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lfl.claims import literals
from lfl.claims.applications import alphabet_from
from lfl.claims.definitions import has_parameters, typed_definition
from lfl.claims.expressions import Checker
from lfl.claims.library import LibraryError
from lfl.claims.parser import parse_statements, read_statements
from lfl.claims.proofs import check_proof
from lfl.claims.scope import AlreadyReported, Scope
from lfl.claims.sources import UnreadableFile, read_source
from lfl.claims.symbols import require_marks_in_factors
from lfl.claims.syntax import Node, Problem, Source, SourceError
from lfl.claims.wording import error, mismatch
from lfl.languages.words import Alphabet
from lfl.logic.signatures import Builtin
from lfl.logic.terms import Term
from lfl.logic.types import BOOL, HIERARCHY, describe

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
    problems: list[Problem] = field(default_factory=list)
    named: dict[str, Claim] = field(default_factory=dict)
    imported: dict[str, "Program"] = field(default_factory=dict, repr=False)  # directly or not, by real path

    def file(self, path: str) -> "Program":
        return self if path == self.scope.path else self.imported[path]


def read_program(source: Source, folder: Path, scope: Scope | None = None) -> Program:
    """Paths start at `folder`. `scope` is what is in force before the first line."""
    return _Reader({}, (os.path.realpath(folder / os.path.basename(source.name)),)).read(source, folder, scope)


@contextmanager
def noting_mistakes(statement: Node, errors: list[SourceError]) -> Iterator[None]:
    """Leave the block at a mistake in the statement, and add it to the errors."""
    try:
        yield
    except SourceError as mistake:
        errors.append(mistake)
    except AlreadyReported:
        pass
    except LibraryError as fault:
        errors.append(error(statement, f"the library has a mistake: {fault}"))
    except RecursionError:
        errors.append(error(statement, "this statement is nested too deeply"))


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
        raise mismatch(value, "", "", body)
    if node.kind == "class" and not body.type.is_class:
        if value.kind == "generator":
            raise error(
                value.children[0], f"a member of a class must be a set, but this is {describe(body.type.element)}"
            )
        hint = "list its parameters after it, as in `for t in Real`, or use `let`"
        raise mismatch(value, "what `class` defines", "a class", body, hint)
    return term


def check_claim(node: Node, scope: Scope) -> Claim:
    """A `claim` or `require` statement."""
    checker = Checker(scope)
    formula = checker.term(node.children[0])
    if formula.type != BOOL:
        raise mismatch(
            node.children[0], "a claim", "true or false", formula, "compare it with something, or use `show`"
        )
    if scope.marked:
        require_marks_in_factors(node.children[0], formula, scope.marked)
    proof = check_proof(checker, node.children[1], formula) if len(node.children) > 1 else None
    return Claim(node, scope, node.value.value if node.value else None, formula, proof)


def check_show(node: Node, scope: Scope) -> Term:
    """The expression of a `show`."""
    term = Checker(scope, showing=True).term(node)
    if term.type == HIERARCHY:
        raise mismatch(node, "", "", term)
    return term


def prelude_term(declared: Builtin, alphabet: Alphabet | None, use: Node) -> Term:
    try:
        return _prelude(declared, alphabet)
    except SourceError as mistake:
        raise error(use, f"{declared.name}: {mistake}") from None


@cache
def _prelude(declared: Builtin, alphabet: Alphabet | None) -> Term:
    (statement,), _ = parse_statements(Source("prelude", declared.source))
    term = check_definition(statement, Scope(alphabet))
    PRELUDE_NAMES[term.key] = declared
    return term


@dataclass
class _Reader:
    imported: dict[str, Program]
    importing: tuple[str, ...]

    def read(self, source: Source, folder: Path, scope: Scope | None = None) -> Program:
        errors: list[SourceError] = []
        program = Program(
            source, replace(scope or Scope(), folder=folder, path=self.importing[-1]), imported=self.imported
        )
        for node in read_statements(source, errors):
            program.nodes.append(node)
            with noting_mistakes(node, errors):
                self._statement(node, program)
                continue
            program.scope = _after_failure(program.scope, node)
        program.problems = [source.problem(each) for each in sorted(errors, key=lambda each: each.start)]
        return program

    def _statement(self, node: Node, program: Program) -> None:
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
            self._import(node.children[0], program)
        elif kind == "show":
            program.statements.append(Show(node, scope, check_show(node.children[0], scope)))
        elif kind == "exercise":
            program.statements.append(Exercise(node, scope))
        else:
            raise AlreadyReported

    def _import(self, node: Node, program: Program) -> None:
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
                source = read_source(path)
            except UnreadableFile as refusal:
                raise error(node, str(refusal)) from None
            self.imported[real] = _Reader(self.imported, (*self.importing, real)).read(source, path.parent)
        library = self.imported[real]
        for name, term in library.scope.definitions():
            if name not in program.scope:
                program.scope = program.scope.define(name, term)
            elif term is not None and program.scope[name].key is not term.key:
                raise error(node, f"{node.value} defines {name}, which is already defined here")
        claims = dict(program.scope.imported)
        for name in () if library.problems else [*library.scope.imported, *library.named]:
            claims[name] = {**claims.get(name, {}), **library.scope.claims(name)}
        program.scope = replace(program.scope, imported=claims)
        program.scope.marked.update(library.scope.marked)
        program.scope.files.update({path}, library.scope.files)
        if library.problems:
            first, more = library.problems[0], len(library.problems) - 1
            raise error(
                node, f"in {node.value}, line {first.line}: {first.message}" + f" (and {more} more there)" * (more > 0)
            )


def _after_failure(scope: Scope, statement: Node) -> Scope:
    """What the statement would have put in force is marked, so that its uses stay quiet."""
    keyword = statement.value if statement.kind == "broken" else statement.kind
    if keyword in ("alphabet", "alphabet_from"):
        return replace(scope, alphabet_broken=True)
    if keyword == "import":
        return replace(scope, import_broken=True)
    name = statement.value if statement.kind == "claim" else next(iter(statement.children), None)
    if name and keyword == "claim" and not scope.has_claim(name.value):
        return scope.define_claim(name.value, None)
    if name and keyword in ("let", "class") and name.value not in scope:
        return scope.define(name.value, None)
    return scope
