"""What follows when a class holds every finite subset of an infinite language.

Those subsets are shattered. Listing the language gives a strictly growing chain of members, which shows infinite
elasticity, and makes the language a limit point if it is a member too.
"""

import math
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.contextfree.conversions import is_language
from lfl.kernel.core.connectives import connect
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Finding, Note, evidence, note, require
from lfl.kernel.powers.conversion import powers_of, require_powers
from lfl.kernel.powers.exchanges import EXCHANGING
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Combination
from lfl.languages.powers.closure import Fault, exchanges, is_new, is_new_member, never
from lfl.languages.regular import RegularLanguage
from lfl.logic.limits import Unsettled


def _never(ev: Evaluator, language: Any, family: Family, fault: Fault) -> Finding:
    powers, sizes = require_powers(ev, language), tuple(size or 0 for size in family.sizes)
    if ev.remembered(("exchanges", language, sizes, fault), lambda: never(exchanges(powers, fault, *sizes))):
        return Finding(True)
    return Finding(False, (evidence("powers.forced", language=powers, fault=fault, sizes=sizes),))


def holds_finite_subsets(ev: Evaluator, collection: Any, language: Any) -> Finding:
    if isinstance(collection, Combination) and collection.op == "inter":
        return connect(False, collection.parts, lambda part: holds_finite_subsets(ev, part, language))
    if isinstance(collection, Combination) and collection.op == "union":
        found = connect(True, collection.parts, lambda part: holds_finite_subsets(ev, part, language))
        if found:
            return found
    if not isinstance(collection, Family):
        raise Unsettled("lfl cannot tell whether this class has every finite subset of the language")
    if not (within := ev.subset(language, RegularLanguage.everything(collection.alphabet))):
        return within
    finite = Family("Finite", (), collection.alphabet)
    if collection.name in EXCHANGING and None not in collection.sizes:
        return _never(ev, language, collection, is_new)
    if collection == finite or ev.subset(finite, collection):
        return Finding(True)
    raise Unsettled("lfl cannot tell whether this class has every finite subset of the language")


def _require_infinite(ev: Evaluator, language: Any) -> None:
    size = ev.apply("size", language)
    require(size == math.inf, "the set is finite: it has {size} strings", size=size)


def _why(language: Any) -> Note:
    return note("subsets", "{language} is infinite, and each of its finite subsets is a member", language=language)


@proof_rule("subsets", basis="word powers")
def subsets(ev: Evaluator, question: Question, value: Any) -> Finding | Bounds:
    collection, language = ev.as_set(question.args[0]), ev.as_set(value)
    _require_infinite(ev, language)
    require(holds_finite_subsets(ev, collection, language), "some finite subset is not in the class")
    if question.op == "vc":
        return Bounds(math.inf, math.inf, (_why(language),))
    if question.op == "limit_point":
        require(ev.equal(question.args[1], language), "the set is not the limit point of the claim")
    if question.op != "infinite_elasticity":
        require(_is_member(ev, collection, language), "the language itself is not in the class")
        return Finding(True, (_why(language), note("limit", "so is the language itself, which is their union")))
    return Finding(True, (_why(language),))


def _is_member(ev: Evaluator, collection: Any, language: Any) -> Finding:
    """A violation of closure under exchange has three members, so it shows in a finite subset."""
    if (
        isinstance(collection, Family)
        and collection.name in ("Substitutable", "TailClosed")
        and None not in collection.sizes
    ):
        return Finding(True)
    return ev.contains(collection, language)


@proof_rule("points", basis="word powers")
def points(ev: Evaluator, question: Question, value: Any) -> Any:
    collection, language = ev.as_set(question.args[0]), ev.as_set(value)
    built_in = isinstance(collection, Family) or (
        isinstance(collection, Combination) and any(isinstance(part, Family) for part in collection.parts)
    )
    if question.op != "vc" or not built_in or not is_language(language) or isinstance(language, frozenset):
        return NotImplemented
    if math.inf in question.cuts:
        _require_infinite(ev, language)
    size = ev.apply("size", language)
    if isinstance(collection, Family) and collection.name == "Cofinite":
        require(ev.subset(language, RegularLanguage.everything(collection.alphabet)), "the set has other symbols")
        return Bounds(size, math.inf, (note("subsets", "any finite set of strings can be left out of a member"),))
    if holds_finite_subsets(ev, collection, language):
        finite = note("subsets", "each subset of {language} is a member", language=language)
        return Bounds(size, math.inf, (_why(language) if size == math.inf else finite,))
    powers = powers_of(ev, language)
    if powers and isinstance(collection, Family) and collection.name in EXCHANGING and None not in collection.sizes:
        require(_never(ev, language, collection, is_new_member), "the set is not shattered")
    raise Unsettled("some finite subset of the set is not a member, and lfl cannot tell whether the set is shattered")
