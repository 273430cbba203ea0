"""Terms as source text. In exact mode, the text reads back as the same term.

This file picks the names and the alphabet under which a term is written. `notation` has the text of each form.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from lfl.advice.catalogue import prelude_name
from lfl.advice.named_claims import claims_named
from lfl.claims.library import is_public
from lfl.claims.patterns import NAME
from lfl.claims.scope import Scope
from lfl.claims.tokens import KEYWORDS, QUALIFIER
from lfl.kernel.typed.terms import Term, subterms
from lfl.languages.words import Alphabet, merge_alphabets, places
from lfl.logic import builtins
from lfl.printing import notation
from lfl.printing.naming import name_of
from lfl.printing.notation import ATOM, OPEN, Printed, quoted
from lfl.printing.symbols import depends_on_alphabet, without_marks

__all__ = ["Printer", "quoted", "source"]


class Printer:
    """`folder` is where paths start. Unless `exact`, the text is for a reader: it omits an idle change of alphabet."""

    def __init__(self, scope: Scope, folder: Path | None = None, exact: bool = True, use_names: bool = True) -> None:
        self.scope = scope
        self.folder = scope.folder if folder is None else folder
        self.exact = exact
        self.use_names = use_names
        self.alphabet: Alphabet = scope.alphabet or ()
        self._has_alphabet = scope.alphabet is not None
        self.bound: dict[Term, str] = {}

    def text(self, term: Term, level: int = OPEN) -> str:
        if name := self.name(term):
            return name
        text, binds = self.spelled_out(term)
        return text if binds >= level else f"({text})"

    def name(self, term: Term) -> str | None:
        """The definition that stands for the term, if it has one and would gain by it."""
        if term.free or not self.use_names or term.op in ("number", "bool", "string"):
            return None
        is_constant = not term.args and term.data is None and term.op not in notation.BRACKETS
        if is_constant or builtins.least_value(term.op) is not None:
            return None
        name = name_of(term, self.scope)
        if name is None and (prelude := prelude_name(term)):
            name = self.builtin(prelude)
        return name

    def builtin(self, name: str) -> str:
        return QUALIFIER + name if name in self.scope else name

    def from_library(self, name: str) -> str:
        is_hidden = name in self.scope or claims_named(self.scope, name) or name in self.bound.values()
        return QUALIFIER + name if is_hidden or not (self.scope.in_library or is_public(name)) else name

    def spelled_out(self, term: Term) -> Printed:
        """The term itself in full, though its parts may appear by name."""
        needed = self._needed_alphabet(term)
        if needed is None:
            return notation.form(self, term)
        saved = self.alphabet, self._has_alphabet
        self.alphabet, self._has_alphabet = needed, True
        try:
            text, level = notation.form(self, term)
        finally:
            self.alphabet, self._has_alphabet = saved
        if not self.exact and (set(needed) == set(self.alphabet) or not depends_on_alphabet(term)):
            return text, level
        return f"{self.builtin('over')}([{', '.join(map(quoted, needed))}], {text})", ATOM

    def _needed_alphabet(self, term: Term) -> Alphabet | None:
        if term.alphabet is not None:
            return None if self._has_alphabet and term.alphabet == self.alphabet else term.alphabet
        if term.op == "string":
            symbols = without_marks(term.data, self.alphabet)[1]
        elif term.op == "powers" or notation.is_word(term):
            symbols = tuple(symbol for each in subterms(term) if each.op == "string" for symbol in each.data)
        elif notation.is_block(term):
            symbols = tuple(getattr(term.data, "symbols", ()))
            if self.exact and symbols and symbols != self.alphabet:
                return symbols  # a block keeps the alphabet that it was read under
        else:
            return None
        if self._has_alphabet and set(symbols) <= places(self.alphabet).keys():
            return None
        return merge_alphabets(self.alphabet, symbols)

    @contextmanager
    def nested(self) -> Iterator[None]:
        saved = dict(self.bound)
        try:
            yield
        finally:
            self.bound = saved

    def bind(self, variables: Sequence[Term], ending: str = "") -> list[str]:
        """Names that hide nothing that the text may need, until the enclosing `nested` block ends."""
        for each in variables:
            self.bound.pop(each, None)
            wanted = each.data if re.fullmatch(NAME, each.data) else "x"
            stem, taken = wanted.rstrip("'"), {*self.bound.values(), *KEYWORDS, "word"}
            candidates = (f"{stem}{place}{ending}" if place > 1 or ending else wanted for place in count(1))
            self.bound[each] = next(
                name
                for name in candidates
                if name not in taken and name not in self.scope and name not in builtins.names()
            )
        return [self.bound[each] for each in variables]


def source(term: Term, scope: Scope, folder: Path | None = None) -> str:
    """Text that reads, in this scope and with paths from `folder`, as the same term."""
    return Printer(scope, folder).text(term)
