"""Whether a regular language is reversible or substitutable, and the strings that show it is not."""

import math
from typing import TYPE_CHECKING, Any

from lfl.classes.families import Family
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, Note, note
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.flat.guards import finite, is_whole
from lfl.kernel.registry import operation
from lfl.kernel.regular.languages import regular
from lfl.languages.regular import RegularLanguage
from lfl.languages.walks import Pumped
from lfl.languages.words import Word
from lfl.logic import builtins
from lfl.logic import formulas as f
from lfl.logic.terms import FALSE, Term, make, number, string, variable
from lfl.logic.types import NUMBER, STRING

if TYPE_CHECKING:
    from lfl.languages.reversibility import TailViolation
    from lfl.languages.substitutability import SubstitutionViolation

NAMES = ("Reversible", "TailClosed", "Substitutable")

_GROWING = ("Reversible", "TailClosed", "SL", "SP", "TSL", "DFA")
_N = variable("n", NUMBER)

for _name in NAMES:
    operation(_name)(lambda ev, *sizes, alphabet, name=_name: Family(name, sizes, alphabet))


def written(pumped: Pumped) -> Word | Term:
    """For a note: the string, or a word with exponents."""
    if pumped.is_plain:
        return pumped.word()
    parts = [
        string(word)
        if times == 1
        else make("repeat", string(word), _N if times == math.inf else number(int(times)), type=STRING)
        for word, times in pumped.pieces
    ]
    return make("concat", *parts, type=STRING) if len(parts) > 1 else parts[0]


def _tails_note(family: Family, found: "TailViolation") -> Note:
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


def _substitution_note(family: Family, found: "SubstitutionViolation") -> Note:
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


def why_outside(family: Family, violation: Any) -> Note:
    return (_substitution_note if family.name == "Substitutable" else _tails_note)(family, violation)


def why_inside(family: Family, language: RegularLanguage) -> Note:
    from lfl.languages.reversibility import least_reversible

    if language.dead == 0:
        return note("vacuous", "the language is empty, so no strings can break the definition")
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


@operation("in", object, Family, basis="automata")
def _is_member(ev: Evaluator, element: Any, family: Family) -> Any:
    language = regular(ev, element) if family.name in NAMES else None
    if language is None:
        return NotImplemented
    from lfl.classes import membership

    if not ev.explaining:
        return membership.contains(family, language)
    found = membership.violation(family, language)
    return Finding(found is None, (why_inside(family, language) if found is None else why_outside(family, found),))


@operation("indexed_membership", basis="automata")
def _at_any_index(ev: Evaluator, flattener: Flattener, element: Term, indexed: Term) -> Any:
    """`L in Reversible[k]` for a variable k: each of these hierarchies grows with its index."""
    language = regular(ev, ev.value(element)) if indexed.op in _GROWING else None
    if language is None:
        return NotImplemented
    from lfl.classes import membership

    (index,), first = finite([flattener.flat(indexed.args[0])]), builtins.names()[indexed.op][0].least or 0
    valid = f.all_of([is_whole(index), f.at_most(number(first), index)])
    flattener.need(valid, f"the index of {indexed.op} must be a whole number, at least {first}")
    least = membership.least(Family(indexed.op, (None,), indexed.alphabet or ()), language)
    return FALSE if least == math.inf else f.at_most(number(int(least)), index)


@operation("least", object, Family, basis="automata")
def _least(ev: Evaluator, element: Any, family: Family) -> Any:
    language = regular(ev, element) if family.name in ("Reversible", "TailClosed") else None
    if language is None:
        return NotImplemented
    from lfl.classes import membership

    least = membership.least(family, language)
    notes = []
    if ev.explaining and least < math.inf:
        notes.append(why_inside(Family(family.name, (int(least),), family.alphabet), language))
    if ev.explaining and least > 0:
        below = Family(family.name, (None if least == math.inf else int(least) - 1,), family.alphabet)
        why = why_outside(below, membership.violation(below, language))
        notes.append(note("least", "not in {family}: {why}", family=below, why=why))
    return Explained(least, tuple(notes))
