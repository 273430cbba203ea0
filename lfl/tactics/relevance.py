"""The theorems of the library that speak only of the notions in a goal."""

import re
from collections.abc import Iterator

from lfl.advice import catalogue
from lfl.claims import library
from lfl.kernel import hol
from lfl.kernel.typed.terms import Term, make

_MOST_THEOREMS = 4
_DOMAINS = frozenset(["Classes"])  # they say nothing of what a theorem is about


def theorems_about(goal: hol.Term) -> list[Term]:
    """A citation of each, and first of those that speak of the most notions."""
    present = set(_notions(goal, set())) - _DOMAINS
    notions = set(filter(library.is_public, catalogue.definitions())) - _DOMAINS
    found = []
    for entry in filter(None, map(library.theorem, filter(library.is_public, catalogue.theorems()))):
        if not present.isdisjoint(_words(entry.text)):  # so that most entries need not be read
            spoken = notions & _words(catalogue.statement(entry))
            found += [(len(spoken), entry)] if spoken and spoken <= present else []
    found.sort(key=lambda each: -each[0])
    return [make("theorem", entry.term, data=entry.name) for _, entry in found[:_MOST_THEOREMS]]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _notions(term: hol.Term, seen: set[hol.Term]) -> Iterator[str]:
    """The library's names in the term, and in the user's definitions that it has."""
    if term.op == "defined" and term.data[0]:
        yield term.data[0]
    elif term not in seen:
        seen.add(term)
        for each in term.args:
            yield from _notions(each, seen)
