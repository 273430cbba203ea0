"""The type checker as Python expressions need it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from lfl.advice.vetting import Checker
from lfl.advice.wording import worded
from lfl.api.errors import ClaimError
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, SourceError
from lfl.claims.tokens import QUALIFIER
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import ANY, BOOL, LANGUAGE, Type
from lfl.languages.words import Alphabet
from lfl.logic.describing import describe

# What a Python operator means for formulas, and for sets.
_MEANINGS = {"&": ("and", "inter"), "|": ("or", "union")}
# For each kind of chain: the ops of the terms that it makes, each with the operator that joins their arguments.
_JOINED: dict[str, dict[str, str | None]] = {
    "&": {"and": None, "inter": None},
    "|": {"or": None, "union": None},
    "sum": {"add": "+", "minus": "-"},
    "product": {"mul": "*"},
}
_ADVICE = {
    "put a line such as `alphabet a b` above": 'call lfl.alphabet("a b") first',
    "use `union`": "write A | B for a union",
    "use concat(L, M), or D^2": "use lfl.concat(L, M), or D**2",
    'a pause belongs in a text, as in ["ab", pause]': 'None or a pause belongs only in a text, as in ["ab", None]',
}


def node(kind: str, *children: Node, value: object = None) -> Node:
    """Syntax with no place in any text."""
    return Node(kind, 0, 0, children, value)


def builtin(name: str) -> Node:
    return node("name", value=QUALIFIER + name)


def chained(kind: str, first: Node, operator: str | None, last: Node) -> Node:
    """`a + b + c` becomes one flat sum, as in a claim, so that a long chain is not a deep one."""
    operands, operators = [first], []
    if first.kind == kind:
        operands, operators = list(first.children), list(first.value)
    elif first.kind == "term" and first.value.op in _JOINED[kind] and first.value.depth > 20:
        operands = [node("term", value=each) for each in first.value.args]
        operators = [_JOINED[kind][first.value.op]] * (len(operands) - 1)
    return node(kind, *operands, last, value=(*operators, operator))


class PythonChecker(Checker):
    """Also knows `&`, `|` and `~`, whose meaning waits for the type of the first operand, and two more nodes.

    `under` is its child, read under the alphabet that is its value. A `generator` with one child stands for that child,
    and is there because `sum` counts the repeats of a generator.
    """

    def term(self, syntax: Node, expected: Type = ANY) -> Term:
        kind = syntax.kind
        if kind == "term":
            typed: Term = syntax.value
            return typed
        if kind == "generator" and len(syntax.children) == 1:
            return self.term(syntax.children[0])
        if kind == "under":
            return self.under(syntax.value, syntax.children[0])
        if kind not in ("&", "|", "~"):
            return super().term(syntax, expected)
        first = self.term(syntax.children[0])
        if kind != "~" and first.type != BOOL and not first.type.is_set:
            advice = f"Python reads a < b {kind} c as a < (b {kind} c), so put each comparison in brackets"
            raise ClaimError(f"{kind} joins formulas or sets, but here it has {describe(first.type)}; {advice}")
        operands = (node("term", value=first), *syntax.children[1:])
        if kind != "~":
            return super().term(node(_MEANINGS[kind][first.type != BOOL], *operands))
        is_language = first.type.plain == LANGUAGE
        return super().term(node("call", builtin("complement"), *operands) if is_language else node("not", *operands))


@lru_cache(maxsize=64)
def _empty_scope(alphabet: Alphabet | None, may_wait: bool) -> Scope:
    return Scope(alphabet, alphabet_broken=may_wait and alphabet is None)


def type_of(syntax: Node, alphabet: Alphabet | None, showing: bool, may_wait: bool = False) -> Term:
    """With `may_wait`, needing an alphabet and having none is no mistake yet, and raises `AlreadyReported`."""
    try:
        return PythonChecker(_empty_scope(alphabet, may_wait), showing).term(syntax)
    except SourceError as mistake:
        raise _in_python(mistake) from None


def _in_python(mistake: SourceError) -> ClaimError:
    message = str(worded(mistake))
    for in_claims, in_python in _ADVICE.items():
        message = message.replace(in_claims, in_python)
    if re.search("must be a (set|class|language).* but this is a list", message):
        message += "; write a set as {a, b} or lfl.set_of(a, b)"
    return ClaimError(message)


@contextmanager
def reporting_mistakes() -> Iterator[None]:
    try:
        yield
    except SourceError as mistake:
        raise _in_python(mistake) from None
