"""The entries of the library as help, suggestions and tests list them."""

from functools import cache

from lfl.advice.sentences import error
from lfl.claims import library
from lfl.claims.definitions import prelude_term
from lfl.kernel.typed.terms import Term
from lfl.logic import builtins


def definitions() -> list[str]:
    """Their names, the private ones too."""
    return list(filter(library.entry, library.entries_in(library.FOLDER)))


def theorems() -> list[str]:
    """Their names, the private ones too."""
    return list(filter(library.theorem, library.entries_in(library.FOLDER)))


def public_definitions() -> list[str]:
    """The names that the library adds to the built-ins."""
    return [each for each in definitions() if library.is_public(each) and each not in builtins.names()]


def statement(entry: library.Entry) -> str:
    """The text without its proof, or the comments on the lines after it."""
    with entry.reading():
        if entry.keyword == "let":
            return entry.text[: entry.node.end] + entry.text[entry.node.end :].partition("\n")[0]
        return entry.text[: entry.node.children[0].end]


def vet_form(entry: library.Entry) -> None:
    """Raises `LibraryError` unless the entry is written as its keyword says."""
    with entry.reading():
        node = entry.node
        named = node.children[0] if entry.keyword == "let" else node.value
        if named is None or named.value != entry.name:
            raise error(node, "each statement of the library needs a name, of letters, digits and _")
        if entry.keyword != "let" and (len(node.children) == 2) != (entry.keyword == "claim"):
            raise error(node, "a `claim` needs its proof after `by`; a `theorem` is only cited, and has none")


def prelude_name(term: Term) -> str | None:
    """The name of the built-in template, such as `OT`, that the term is."""
    return _preludes().get(term.key) if term.op == "lambda" and term.type.args[-1].name == "family" else None


@cache
def _preludes() -> dict[Term, str]:
    declared = (forms[0] for forms in builtins.names().values())
    return {prelude_term(each).key: each.name for each in declared if each.kind == "prelude"}
