"""Finding an answer in a submission, and reading it under the alphabet of its exercise."""

import io
import posixpath
import re
from contextlib import suppress
from typing import NamedTuple

from lfl.advice.parsing import parse_statements
from lfl.advice.proofs import check_proof
from lfl.advice.sentences import error
from lfl.advice.sources import UnreadableFile, position, source_from_stream
from lfl.advice.vetting import Checker, check_definition
from lfl.advice.wording import worded
from lfl.claims.parser import parse_expression
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, Source, SourceError
from lfl.formats import FormatError, Loaded
from lfl.formats.files import load_bytes
from lfl.grading.folders import Submission, answer_name
from lfl.grading.kinds import KINDS
from lfl.grading.restrictions import check_lemmas, check_operations, check_written_out
from lfl.grading.sheet import Ask, Exercise
from lfl.grading.trees import bare_text, free_names, walk
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import join
from lfl.logic import builtins
from lfl.logic.describing import describe

MAX_CHAIN = 50  # of definitions that use one another
_MOST_SHOWN = 2000  # characters of a definition
_ATTEMPT = re.compile(r"^[ \t]*(?i:let\s+|class\s+)?(\w+)\s*:?=(?!=)", re.MULTILINE)


class Missing(Exception):
    """The submission has no such answer. The message says what it would look like."""


class Unreadable(Exception):
    """The message gives the place in the submission, and the mistake."""


class _Definition(NamedTuple):
    source: Source
    node: Node
    mistake: SourceError | None = None

    @property
    def text(self) -> str:
        return bare_text(self.source, self.node)

    def unreadable(self, mistake: SourceError) -> Unreadable:
        mistake = worded(mistake)
        if not self.source.text:
            return Unreadable(str(mistake))
        return Unreadable(f"{self.source.name}, line {position(self.source, mistake.start)[0]}: {mistake}")


class Answers:
    """The definitions in a submission's claim files. All else there is ignored, so a filled-in handout will do."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.definitions: dict[str, list[_Definition]] = {}
        self.attempts: dict[str, str] = {}
        self.unread = [
            f"{name} was not read: {why}" for name, why in submission.skipped.items() if _is_claim_file(name)
        ]
        for name, content in submission.files.items():
            if _is_claim_file(name):
                try:
                    self._collect(source_from_stream(name, io.BytesIO(content)))
                except UnreadableFile as refusal:
                    self.unread.append(str(refusal))

    def _collect(self, source: Source) -> None:
        nodes, errors = parse_statements(source)
        if nodes and all(node.kind == "broken" and not node.children for node in nodes):
            with suppress(SourceError):  # a file such as L.lfl may hold just the value
                value, stem = parse_expression(source), Node("name", 0, 0, (), answer_name(source.name))
                nodes = [Node("let", value.start, value.end, (stem, value))]
        mistakes = iter(errors)
        mistake = next(mistakes, None)
        for node in nodes:
            while mistake and mistake.start < node.start:
                mistake = next(mistakes, None)
            if node.kind in ("let", "class"):
                self.definitions.setdefault(node.children[0].value, []).append(_Definition(source, node))
            elif node.kind == "broken":
                if node.children and node.value != "claim":
                    self.definitions.setdefault(node.children[0].value, []).append(_Definition(source, node, mistake))
                self._note_attempts(source, node, mistake)

    def _note_attempts(self, source: Source, broken: Node, mistake: SourceError | None) -> None:
        """Lines such as `Let A = ...`, and definitions that were lost in the broken statement around them."""
        first_line = position(source, broken.start)[0]
        for attempt in _ATTEMPT.finditer(source.text, source.text.rfind("\n", 0, broken.start) + 1, broken.end):
            name, line = attempt[1], position(source, attempt.start(1))[0]
            if line == first_line:
                why = str(mistake)
            elif broken.value == "exercise":
                why = f"write `let {name} = ...` after the exercise's closing brace, at the start of a line"
            else:
                why = f"write `let {name} = ...` at the start of a line"
            self.attempts.setdefault(name, f"{source.name}, line {line}: {why}")

    def definition(self, name: str) -> _Definition:
        first, *others = self.definitions[name]
        for other in others:
            if other.text != first.text:
                places = (
                    f"{each.source.name}, line {position(each.source, each.node.start)[0]}" for each in (first, other)
                )
                raise Unreadable(f"{name} is defined twice ({' and '.join(places)}); keep one")
        if first.mistake:
            raise first.unreadable(first.mistake)
        return first

    def as_written(self, name: str) -> list[str]:
        """The definitions of a name as they were typed, for a person to read."""
        texts = (each.source.text[each.node.start : each.node.end] for each in self.definitions.get(name, ()))
        return [text.strip()[:_MOST_SHOWN] for text in texts]

    def find(self, name: str, asked: frozenset[str]) -> _Definition:
        """A definition, or else a file named after the answer. Letter case counts only if the sheet needs it to."""
        if name in self.definitions:
            return self.definition(name)

        def named(paths: dict[str, str] | dict[str, bytes]) -> list[str]:
            stems = {path: answer_name(path) for path in paths if not _is_claim_file(path)}
            alike = [path for path, stem in stems.items() if stem.casefold() == name.casefold() and stem not in asked]
            return [path for path, stem in stems.items() if stem == name] or alike

        paths = named(self.submission.files)
        if len({self.submission.files[path] for path in paths}) > 1:
            raise Unreadable(f"{paths[0]} and {paths[1]} are both named after {name}; keep one")
        if paths:
            call = Node("call", 0, 0, (Node("name", 0, 0, (), "lfl.load"), Node("string", 0, 0, (), paths[0])))
            return _Definition(Source("", ""), Node("let", 0, 0, (Node("name", 0, 0, (), name), call)))
        skipped = [f"{path} was not read: {self.submission.skipped[path]}" for path in named(self.submission.skipped)]
        if name in self.attempts:
            raise Unreadable(self.attempts[name])
        if reasons := skipped or self.unread:
            raise Unreadable(reasons[0])
        typed = re.compile(rf"\blet +{re.escape(name)} *= *[^ .\r\n]".encode())
        holders = [path for path, content in self.submission.files.items() if typed.search(content)]
        if unread := [path for path in holders if not _is_claim_file(path)]:
            raise Unreadable(f"{unread[0]} defines {name}, but is not read; rename it to end in .lfl")
        alike = [each for each in self.definitions if each.casefold() == name.casefold() and each not in asked]
        hints = [f"there is no `let {name} = ...` in a file ending in .lfl, and no file named after {name}"]
        hints += [f"the name {each} differs in its case" for each in alike[:1]]
        hints += [
            f"{path} has one that is not read: it must start its line, with no # before it" for path in holders[:1]
        ]
        hints += [f"{path} was not read: {why}" for path, why in [*self.submission.skipped.items()][:1]]
        raise Missing("; ".join(hints))


def _is_claim_file(path: str) -> bool:
    return path.lower().endswith((".lfl", ".lfl.txt"))


class Reading:
    """Reads answers for one exercise, in a scope with only what they use: their own definitions and sheet classes."""

    def __init__(self, answers: Answers, exercise: Exercise, asked: frozenset[str]) -> None:
        self._answers = answers
        self._exercise = exercise
        self._asked = asked
        self._terms: dict[str, Term] = {}

    def _is_own(self, name: str) -> bool:
        """A class that is copied from the sheet, as in a filled-in handout, is still the sheet's."""
        copied = self._exercise.classes.get(name)
        return any(not copied or each.text != copied for each in self._answers.definitions.get(name, ()))

    def answer(self, ask: Ask, proved: Term | None = None) -> Term:
        """A proof is typed by the formula that it is to prove. Raises `Missing` or `Unreadable`."""
        definition = self._answers.find(ask.name, self._asked)
        term = self._term(definition, (ask.name,), proved)
        kind = KINDS.get(ask.kind or "")
        if not (kind.admits(term) if kind else join(term.type, ask.type)):
            wanted = kind.wanted if kind else describe(ask.type)
            hint = "" if definition.source.text or kind else "; a value that you type goes in a file ending in .lfl"
            mistake = error(definition.node, f"{ask.name} should be {wanted}, but it is {describe(term.type)}{hint}")
            raise definition.unreadable(mistake)
        return term

    def _term(self, definition: _Definition, chain: tuple[str, ...], proved: Term | None = None) -> Term:
        node, classes = definition.node, self._exercise.classes
        try:
            check_written_out(node, self._is_own, classes, is_proof=proved is not None)
            scope = self._scope(definition, chain, proved is not None)
            if proved is None:
                term = check_definition(node, scope)
            else:
                term = check_proof(Checker(scope), node.children[1], proved)
                check_lemmas(node, term, proved)
            check_operations(node, term, [self._exercise.scope[name] for name in classes if name in scope])
        except SourceError as mistake:
            raise definition.unreadable(mistake) from None
        return term

    def _scope(self, definition: _Definition, chain: tuple[str, ...], is_proof: bool) -> Scope:
        sheet, node = self._exercise.scope, definition.node
        scope = Scope(sheet.alphabet, load=lambda _, path: self._load(definition.source.name, path))
        heads = {use.node.children[0].value for use in walk(node) if is_proof and use.node.kind == "call"}
        for name in free_names(node):
            if name in heads and name in builtins.rules() and name not in self._exercise.classes:
                continue
            if self._is_own(name):
                if name in chain or len(chain) > MAX_CHAIN:
                    raise error(node, f"{name} is defined in terms of itself, or through more than {MAX_CHAIN} names")
                if name not in self._terms:
                    self._terms[name] = self._term(self._answers.definition(name), (*chain, name))
                scope = scope.define(name, self._terms[name])
            elif name in self._exercise.classes:
                scope = scope.define(name, sheet[name])
            elif name in sheet and name not in builtins.names():
                raise error(node, f"an answer is written out, so it cannot use the sheet's {name}")
        return scope

    def _load(self, beside: str, path: str) -> Loaded:
        submission = self._answers.submission
        inside = posixpath.normpath(posixpath.join(posixpath.dirname(beside), path.replace("\\", "/")))
        if inside not in submission.files:
            absent = (
                "an answer can load only a file in its own folder"
                if inside.startswith(("..", "/"))
                else "there is no such file"
            )
            raise FormatError(f"{path}: {submission.skipped.get(inside, absent)}")
        return load_bytes(submission.files[inside], path, self._exercise.scope.alphabet or ())
