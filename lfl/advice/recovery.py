"""Reading a file that has been refused, to its end, to list all its mistakes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from lfl.advice.named_claims import has_claim, with_claim
from lfl.advice.parsing import read_past_mistakes
from lfl.advice.program import Program, ProgramReader
from lfl.advice.reading import Problem, Reading
from lfl.advice.sentences import error
from lfl.advice.sources import read_source
from lfl.advice.vetting import Checker
from lfl.advice.wording import library_message, problem, worded
from lfl.claims.library import LibraryError
from lfl.claims.mistakes import Mistake
from lfl.claims.scope import AlreadyReported, Scope
from lfl.claims.syntax import Node, Source, SourceError


def read_with_mistakes(source: Source, folder: Path, scope: Scope | None) -> Reading:
    reader = _Recovering(read_source, Checker)
    program = reader.program(source, folder, scope)
    return Reading(**vars(program), problems=reader.problems(program))


@contextmanager
def noting_mistakes(statement: Node, errors: list[SourceError]) -> Iterator[None]:
    """Leave the block at a mistake in the statement, and add it to the errors."""
    try:
        yield
    except SourceError as mistake:
        if not _may_be_imported(mistake):
            errors.append(worded(mistake))
    except AlreadyReported:
        pass
    except LibraryError as fault:
        errors.append(error(statement, f"the library has a mistake: {library_message(fault)}"))
    except RecursionError:
        errors.append(error(statement, "this statement is nested too deeply"))


def _may_be_imported(mistake: SourceError) -> bool:
    """Whether it is an unknown name, which an import that failed may have had."""
    scope = mistake.facts.get("scope") if isinstance(mistake, Mistake) else None
    return isinstance(scope, Scope) and scope.import_broken


@dataclass
class _Recovering(ProgramReader):
    errors: dict[str, list[SourceError]] = field(default_factory=dict)  # by the real path of their file

    def problems(self, program: Program) -> list[Problem]:
        errors = sorted(self.errors[program.scope.path], key=lambda each: each.start)
        return [problem(program.source, each) for each in errors]

    def read_statements(self, source: Source, scope: Scope) -> Scope:
        errors = self.errors[scope.path] = []
        for node in read_past_mistakes(source, errors):
            if node.kind == "broken":
                self.programs[scope.path].nodes.append(node)
            else:
                with noting_mistakes(node, errors):
                    scope = self.after(node, scope)
                    continue
            scope = _after_failure(scope, node)
        return scope

    def with_import(self, node: Node, imported: Scope, scope: Scope) -> Scope:
        """A file with mistakes gives its definitions, so that their uses are checked, but no claims to cite."""
        extended = super().with_import(node, imported, scope)
        if not self.errors[imported.path]:
            return extended
        first, *others = self.problems(self.programs[imported.path])
        more = f" (and {len(others)} more there)" if others else ""
        self.errors[scope.path].append(error(node, f"in {node.value}, line {first.line}: {first.message}{more}"))
        return replace(extended, imported=scope.imported, import_broken=True)


def _after_failure(scope: Scope, statement: Node) -> Scope:
    """What the statement would have put in force is marked, so that its uses stay quiet."""
    keyword = statement.value if statement.kind == "broken" else statement.kind
    if keyword in ("alphabet", "alphabet_from"):
        return replace(scope, alphabet_broken=True)
    if keyword == "import":
        return replace(scope, import_broken=True)
    name = statement.value if statement.kind == "claim" else next(iter(statement.children), None)
    if name and keyword == "claim" and not has_claim(scope, name.value):
        return with_claim(scope, name.value, None)
    if name and keyword in ("let", "class") and name.value not in scope:
        return scope.define(name.value, None)
    return scope
