"""An exercise sheet, checked for mistakes before any submission is read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from lfl.advice import program
from lfl.advice.parsing import MAX_ERRORS
from lfl.advice.reading import Problem, Reading, read_program
from lfl.advice.recovery import noting_mistakes
from lfl.advice.sentences import error
from lfl.advice.sources import read_source
from lfl.advice.suggestions import suggestion
from lfl.advice.vetting import Checker
from lfl.advice.wording import problem
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, Source, SourceError
from lfl.grading.kinds import KINDS, grammar_types
from lfl.grading.trees import bare_text, descendants, free_names
from lfl.kernel.typed.terms import Term, variable
from lfl.kernel.typed.types import Type


class Ask(NamedTuple):
    """An answer of a kind such as `Automaton`, or else of a domain, which `membership` then requires."""

    name: str
    kind: str | None
    type: Type
    membership: Node | None = None
    domain_text: str = ""


class Exercise(NamedTuple):
    """`classes` are the sheet's definitions whose members an answer may pick, with their texts unless imported."""

    name: str
    points: Fraction
    prompt: str
    scope: Scope
    classes: Mapping[str, str | None]
    asks: tuple[Ask, ...]
    requirements: tuple[Node, ...]
    claims: tuple[Node, ...]


class Sheet(NamedTuple):
    """`keys` are the names that the exercises use only as the thing that an answer must equal."""

    source: Source
    nodes: tuple[Node, ...]
    exercises: tuple[Exercise, ...]
    read: program.Program
    keys: frozenset[str]
    files: tuple[Path, ...]  # the sheet, and all that it imports or loads


class SheetError(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].message)
        self.problems = problems


def read_sheet(path: Path) -> Sheet:
    """Raises `SheetError` with every mistake, or `UnreadableFile`."""
    return sheet_of(read_program(read_source(path), path.parent))


def sheet_of(read: Reading) -> Sheet:
    source = read.source
    written = [each for each in read.statements if isinstance(each, program.Exercise)]
    hidden = frozenset(node.children[0].value for node in read.nodes if node.kind == "let")
    texts = {node.children[0].value: bare_text(source, node) for node in read.nodes if node.kind == "class"}
    keys, others = set[str](), set[str]()
    errors: list[SourceError] = []
    exercises: dict[str, Exercise] = {}
    for each in written:
        own_keys = set(_compared_with_answers(each.node))
        keys, others = keys | own_keys, others | set(free_names(each.node)) - own_keys
        usable = (name for name, term in each.scope.definitions() if _has_members(term))
        classes = {name: texts.get(name) for name in usable if name not in hidden and name not in own_keys}
        exercise = _exercise(each, source, classes, errors)
        if exercises.setdefault(exercise.name, exercise) is not exercise:
            errors.append(error(each.node.children[0], f"an earlier exercise is already named {exercise.name}"))
    problems = sorted([*read.problems, *(problem(source, each) for each in errors)])
    if problems or not exercises:
        raise SheetError(problems or [Problem(source.name, 1, 1, "there is no exercise here; the sheet comes first")])
    files = (Path(source.name), *read.scope.files)
    return Sheet(source, tuple(read.nodes), tuple(exercises.values()), read, frozenset(keys - others), files)


def _compared_with_answers(exercise: Node) -> Iterator[str]:
    """In `claim C == Key`, the class is the answer itself, so the answer may not name it."""
    asked = {name.value for ask in exercise.children if ask.kind == "ask" for name in ask.children[0].children[:-1]}
    for node in descendants(exercise):
        if (
            node.kind == "comparison"
            and "==" in node.value
            and any(side.value in asked for side in node.children if side.kind == "name")
        ):
            for side in node.children:
                while side.kind == "index":
                    side = side.children[0]
                if side.kind == "name" and side.value not in asked:
                    yield side.value


def _exercise(
    written: program.Exercise, source: Source, classes: Mapping[str, str | None], errors: list[SourceError]
) -> Exercise:
    name, points_node, prompt, *body = written.node.children
    scope, points = written.scope, Fraction()
    asks: list[Ask] = []
    for node in [points_node, *sorted(body, key=lambda node: node.kind != "ask")]:
        if len(errors) >= MAX_ERRORS:
            break
        with noting_mistakes(node, errors):
            if node is points_node:
                points = _points(node, scope)
            elif node.kind == "ask":
                for each in node.children[0].children[:-1]:
                    if each.value in scope:
                        raise error(each, f"{each.value} is already defined, so it cannot be the name of an answer")
                    before, scope = scope, scope.define(each.value, None)
                    asks.append(_ask(each, node.children[0].children[-1], before, source))
                    scope = before.define(each.value, variable(each.value, asks[-1].type))
            else:
                _check_line(node, scope, [ask.name for ask in asks if ask.kind == "Grammar"])
    if not any(node.kind == "ask" for node in body):
        errors.append(error(name, "this exercise asks for nothing; add a line such as `ask A in Automaton`"))
    requirements, claims = (tuple(node for node in body if node.kind == kind) for kind in ("require", "claim"))
    return Exercise(name.value, points, prompt.value, written.scope, classes, tuple(asks), requirements, claims)


def _check_line(node: Node, scope: Scope, grammars: list[str]) -> None:
    """A line may speak of a kind of grammar that is not context-free, as `rigid(G)` does."""
    try:
        program.check_claim(node, scope)
    except SourceError:
        for other in grammar_types() if grammars else ():
            for name in grammars:
                scope = scope.define(name, variable(name, other))
            with suppress(SourceError):
                program.check_claim(node, scope)
                return
        raise


def _points(node: Node, scope: Scope) -> Fraction:
    points = Checker(scope).term(node)
    if points.op != "number" or not 0 <= points.data <= 10**9:
        raise error(node, "the points are a number that is not negative, such as 2 or 0.5")
    return Fraction(points.data)


def _ask(name: Node, domain: Node, scope: Scope, source: Source) -> Ask:
    if domain.kind == "name" and domain.value in KINDS:
        return Ask(name.value, domain.value, KINDS[domain.value].type)
    try:
        element = Checker(scope).collection(domain, "what an answer is asked in").type.element
    except SourceError:
        if domain.kind != "name":
            raise
        hint = suggestion(domain.value, KINDS) or f"; use a domain such as Nat, or one of {', '.join(KINDS)}"
        raise error(domain, f"an answer cannot be asked in {domain.value}{hint}") from None
    formula = Node("comparison", name.start, domain.end, (name, domain), ("in",))
    membership = Node("require", name.start, domain.end, (formula,))
    return Ask(name.value, None, element, membership, source.text[domain.start : domain.end])


def _has_members(term: Term | None) -> bool:
    return term is not None and (term.args[-1] if term.op == "lambda" else term).type.name == "family"
