"""Why a regular language is reversible or substitutable, or the strings that show it is not."""

from lfl.classes.families import Family
from lfl.evaluator.findings import Note, note
from lfl.languages.regular import RegularLanguage
from lfl.languages.reversibility import TailViolation, least_reversible
from lfl.languages.substitutability import SubstitutionViolation
from lfl.languages.walks import Pumped
from lfl.properties.regular.explanations import written


def tails_note(family: Family, found: TailViolation) -> Note:
    (k,) = family.sizes
    ending = "" if k == 0 else "both end in {v} and "
    template = "{first} and {second} " + ending + "share the tail {shared}, and {tail} is a tail of {first}, "
    return note(
        "tails",
        "for every n, " * (k is None) + template + "but {missing} is not in the language",
        first=written(Pumped.of(found.u, found.v)),
        second=written(Pumped.of(found.other, found.v)),
        v=written(found.v),
        shared=found.shared,
        tail=found.tail,
        members=[written(member) for member in found.members],
        missing=written(found.missing),
    )


def substitution_note(family: Family, found: SubstitutionViolation) -> Note:
    one, other, third = members = [written(member) for member in found.members]
    template = "{first} and {second} share a context in {one} and {other}, but putting {second} for {first} in {third} "
    return note(
        "substitution",
        "for every n, " * (None in family.sizes) + template + "gives {missing}, which is not in the language",
        first=written(found.first),
        second=written(found.second),
        one=one,
        other=other,
        third=third,
        members=members,
        missing=written(found.missing),
    )


def closed_note(family: Family, language: RegularLanguage) -> Note:
    states = language.dfa.size - (language.dead is not None)
    automaton = "its minimal automaton, of {states} state" + "s" * (states != 1)
    if family.name == "Substitutable":
        alike = "" if family.sizes == (0, 0) else " with the same ends"
        large = "for long enough ends, " * (None in family.sizes)
        return note(
            "closed", f"{large}strings{alike} that share one context share all: checked on {automaton}", states=states
        )
    k = least_reversible(language) if family.sizes[0] is None else family.sizes[0]
    lookahead = " with lookahead {k}" if k else " too"
    return note("closed", f"{automaton}, is deterministic backwards{lookahead}", states=states, k=k)
