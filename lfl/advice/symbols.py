"""Checks on the symbols that a claim uses."""

from collections.abc import Collection

from lfl.advice.sentences import error
from lfl.claims.literals import END_MARKS
from lfl.claims.mistakes import Mistake
from lfl.claims.syntax import Node
from lfl.kernel.typed.terms import Term, subterms
from lfl.languages.regex import Regex
from lfl.languages.words import Alphabet

_KEEPING_SYMBOLS = ("set", "union", "concat", "star", "reverse", "prefixes", "canonical", "prefix_tree", "loaded")


def regex_symbols(regex: Regex) -> set[str | None]:
    """None stands for `.`."""
    found: set[str | None] = set()
    pending = [regex]
    while pending:
        current = pending.pop()
        pending += current.parts
        if current.kind in ("symbol", "any"):
            found.add(current.symbol if current.kind == "symbol" else None)
    return found


def written_symbols(language: Term, seen: set[Term]) -> set[str]:
    """The symbols that a language is plainly written with. One that is computed is checked when it is evaluated."""
    if language in seen:
        return set()
    seen.add(language)
    if language.op == "string":
        return set(language.data)
    if language.op == "regex":
        found = regex_symbols(language.data)
        return set(language.alphabet or ()) if None in found else {each for each in found if each}
    if language.op == "String":
        return set(language.alphabet or ())
    if language.op in _KEEPING_SYMBOLS:
        return {symbol for each in language.args for symbol in written_symbols(each, seen)}
    return {arc.symbol for arc in language.data.arcs if arc.symbol} if language.op == "automaton" else set()


def require_within_alphabet(node: Node, language: Term, family: Term) -> None:
    if family.alphabet is None or language.alphabet == family.alphabet:
        return
    if foreign := sorted(written_symbols(language, set()) - set(family.alphabet)):
        raise Mistake("symbol outside the alphabet", node, symbol=foreign[0], family=family)


def require_marks_in_factors(node: Node, term: Term, marked: Collection[Term]) -> None:
    """The marks for the ends of a string mean something only where factors do."""
    if not any("factors" in each.op for each in subterms(term)) and any(each in marked for each in subterms(term)):
        raise error(
            node, "the end marks > and < are allowed only in factors; to use one as a symbol, add it to the alphabet"
        )


def require_marks_apart(node: Node, term: Term, alphabet: Alphabet | None) -> None:
    """Factors could not tell the symbol > from the start of a string."""
    symbols = {*(alphabet or ()), *(written_symbols(term.args[0], set()) if term.op == "factors" else ())}
    if clashing := sorted(symbols.intersection(END_MARKS.values())):
        raise error(
            node, f"{term.op} writes > and < for the ends of a string, so {clashing[0]} cannot be a symbol here"
        )
