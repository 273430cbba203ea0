"""Syntax built in Python: when it is typed, and under which alphabet."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import TypeVar

from lfl.api.typing_rules import node, type_of
from lfl.claims.scope import AlreadyReported, Scope
from lfl.claims.syntax import Node
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import BOOL
from lfl.languages.words import Alphabet, merge_alphabets

Self = TypeVar("Self", bound="Draft")


class InForce:
    """What `lfl.alphabet` set. Not a context variable, as those do not last from one notebook cell to the next."""

    alphabet: Alphabet | None = None


class Variable:
    """A parameter of a Python function. What is built from it is typed later, with the whole."""


_NO_VARIABLES: frozenset[Variable] = frozenset()
_NO_NAMES: Mapping[str, Term] = {}


class Draft:
    """Syntax, which becomes its term as soon as it has no variable and no want of an alphabet."""

    __slots__ = ("alphabet", "chooses", "made_under", "names", "syntax", "variables")

    def __init__(self, syntax: Node, parts: Sequence["Draft"] = (), alphabet: Alphabet | None = None) -> None:
        self.syntax, self.alphabet = syntax, alphabet
        self.made_under: Alphabet | None = None  # while the syntax waits to be typed
        self.variables, self.names = _NO_VARIABLES, _NO_NAMES
        self.chooses = False  # as `sample` does, which no claim may use
        for part in parts:
            if alphabet is None and part.alphabet is not None and part.alphabet != self.alphabet:
                self.alphabet = merge_alphabets(self.alphabet, part.alphabet) if self.alphabet else part.alphabet
            if part.variables:
                self.variables |= part.variables
            if part.names and part.names is not self.names:
                self.names = {**self.names, **part.names} if self.names else part.names
            self.chooses |= part.chooses

    def typed(self: Self, alphabet: Alphabet | None = None) -> Self:
        """Replace the syntax by its term, if that can be known yet."""
        alphabet = alphabet or InForce.alphabet
        if self.variables:
            self.made_under = alphabet
            return self
        self.alphabet = alphabet or self.alphabet
        try:
            term = type_of(self.syntax, self.alphabet, showing=True, may_wait=True)
        except AlreadyReported:
            return self
        if not self.chooses:
            self._become(Node("term", 0, 0, (), term))
        elif self.alphabet and term.type == BOOL:  # it is typed again as a claim, which may refuse the choice
            self._become(node("under", self.syntax, value=self.alphabet))
        else:
            self.made_under = self.alphabet
        if self.alphabet is None and term.op == "loaded":
            inner = term.args[0]
            self.alphabet = inner.alphabet or tuple(getattr(inner.data, "symbols", ())) or None
        return self

    def pinned(self: Self, outer: Alphabet | None) -> Self:
        """The same, as a part of something that is read under `outer`."""
        if self.made_under is None or self.made_under == outer or (self.chooses and outer is None):
            return self
        part = copy(self)
        part._become(node("under", self.syntax, value=self.made_under))
        part.alphabet, part.made_under = merge_alphabets(self.alphabet or (), self.made_under), None
        return part

    def _become(self, syntax: Node) -> None:
        self.syntax = node("generator", syntax) if self.syntax.kind == "generator" else syntax

    def term(self, showing: bool = True) -> Term:
        if self.variables:
            raise TypeError(
                "an expression with a variable in it has no value yet, so Python cannot test, convert or unpack it: "
                "write (a <= x) & (x <= b) for a chained comparison; &, |, ~ and lfl.if_else for and, or, not and if; "
                "S.contains(x) for x in S; lfl.max and lfl.sqrt for Python's own; lfl.between(1, n) for a range"
            )
        if self.syntax.kind == "term":
            found: Term = self.syntax.value
            return found
        return type_of(self.syntax, self.alphabet or InForce.alphabet, showing)

    def scope(self) -> Scope:
        """For printing: the alphabet, and the names of its parts."""
        scope = Scope(self.alphabet or InForce.alphabet)
        for name, term in self.names.items():
            scope = scope.define(name, term)
        return scope
