"""Comparing two built-in classes by named theorems."""

import math
from itertools import permutations
from typing import Any

from lfl.classes.families import Family
from lfl.classes.inclusions import Shifted, at_any_index, holds_irregular, inclusion
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Note, Rejected, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.typed.terms import NAT, STAR, TRUE, Term, boolean, make, number
from lfl.kernel.typed.types import NUMBER
from lfl.languages.words import spell
from lfl.logic import builtins
from lfl.logic.builtins import language_classes
from lfl.logic.terms import for_all, quantified

HANDLERS = Handlers()


def only_regular(family: Family) -> bool:
    return inclusion(family, Family("Regular", (), family.alphabet)) is not None


def why_included(small: Family, large: Family) -> list[Note] | None:
    chain = inclusion(small, large)
    if chain is None:
        return None
    return [note("theorem", "{small} <= {large}: {reason}", **link._asdict()) for link in chain]


@HANDLERS.operation("subset", Family, Family, basis="inclusion theorems")
def _by_theorem(ev: Evaluator, small: Family, large: Family) -> Any:
    steps = why_included(small, large)
    if steps is not None:
        return Finding(True, tuple(steps) or (note("theorem", "the two classes are the same"),))
    found = _irregular_member(small, large)
    return NotImplemented if found is None else Finding(False, (found,))


@HANDLERS.operation("inter", Family, Family, basis="inclusion theorems")
def _reversible(ev: Evaluator, *parts: Any) -> Any:
    """`Reversible[k]` is defined as the regular languages in `TailClosed[k]`."""
    for one, other in permutations(parts) if len(parts) == 2 else ():
        if one.name == "TailClosed" and other == Family("Regular", (), one.alphabet):
            return Family("Reversible", one.sizes, one.alphabet)
    return NotImplemented


def _irregular_member(small: Family, large: Family) -> Note | None:
    """{a^n b a^n} is context-free and substitutable, and two of its prefixes with a common tail have the same tails.

    It is not regular (Myhill and Nerode).
    """
    if not (holds_irregular(small) and only_regular(large) and set(small.alphabet) <= set(large.alphabet)):
        return None
    a, b = (spell((symbol,), small.alphabet) for symbol in small.alphabet[:2])
    template = "{language} is in {small} and is not regular, so it is not in {large}"
    return note("theorem", template, language=f"{{{a}^n {b} {a}^n | n >= 0}}", small=small, large=large)


@HANDLERS.proof_rule("irregular", basis="inclusion theorems")
def irregular(ev: Evaluator, question: Question) -> Finding:
    """Refutes `forall L in C: L in D`, and proves `exists L in C: L not in D`, by a member of C that is not regular."""
    domain, (variable, body) = question.term.args[0], question.term.args[1].args
    if question.op == "exists":
        require(body.op == "not", "the claim does not ask for a language outside a class")
        body = body.args[0]
    is_inclusion = body.op == "in" and body.args[0] is variable and not body.args[1].free
    require(is_inclusion, "the claim does not compare two classes")
    small, large = ev.value(domain), ev.value(body.args[1])
    found = _irregular_member(small, large) if isinstance(small, Family) and isinstance(large, Family) else None
    if found is None:
        raise Rejected(note("rejection", "no theorem of lfl gives a member of the first class that is not regular"))
    return Finding(question.op == "exists", (found,))


@HANDLERS.proof_rule("indices", basis="inclusion theorems")
def indices(ev: Evaluator, question: Question) -> Finding:
    """Proves `forall k in Nat: P implies C[k] <= D[k + 1]`, where the indices are as large as the theorems need."""
    binders, body = quantified(question.term)
    premise, claim = body.args if body.op == "implies" else (TRUE, body)
    is_inclusion = claim.op == "subset" and all(each.op in language_classes() for each in claim.args)
    require(is_inclusion, "the claim does not say that one built-in class is within another")
    small, large = claim.args
    require(set(small.alphabet or ()) == set(large.alphabet or ()), "the classes are over different alphabets")
    require(large.op != "Co" or large.args == (STAR,), "Co does not grow with its index")
    valid = [
        make("and", make("in", index, NAT), make(">=", index, number(builtins.names()[each.op][0].least or 0)))
        for each in claim.args
        for index in each.args
        if index is not STAR
    ]
    for (*_, (name, sizes)), reasons in at_any_index(small.op, len(small.args)):
        if name == large.op:
            enough = [_is_enough(index, size, small.args) for index, size in zip(large.args, sizes, strict=True)]
            if ev.holds(for_all(binders, make("implies", premise, make("and", TRUE, *valid, *enough)))):
                return finding(True, "theorem", "{why}", why="; ".join(reasons) or "the class grows with its index")
    raise Rejected(
        note("rejection", "no theorem of lfl puts {small} in {large} at each index", small=small, large=large)
    )


def _is_enough(index: Term, needed: Any, given: tuple[Term, ...]) -> Term:
    if index is STAR or needed == math.inf or (isinstance(needed, Shifted) and given[needed.place] is STAR):
        return boolean(index is STAR)
    if not isinstance(needed, Shifted):
        return make(">=", index, number(needed))
    return make(">=", index, make("add", given[needed.place], number(needed.shift), type=NUMBER))
