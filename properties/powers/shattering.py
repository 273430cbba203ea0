"""The tactics for a built-in class that holds every finite subset of a language."""

import math
from contextlib import suppress
from itertools import islice
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Note, Open, Rejected, evidence, note, require
from lfl.evaluator.theorems import Argument, Use
from lfl.evaluator.values import Combination
from lfl.kernel.limits import TooLarge, Unsettled
from lfl.kernel.typed.terms import make, number
from lfl.kernel.typed.types import LANGUAGE, NUMBER
from lfl.languages.powers.closure import exchanges, never
from lfl.languages.regular import RegularLanguage
from lfl.properties.dimension.evaluation.lower import shattering
from lfl.properties.dimension.evaluation.traces import written_points
from lfl.properties.identification.evaluation.built_in import gaps_of
from lfl.properties.identification.implications import following
from lfl.properties.powers.evaluation.conversion import powers_of
from lfl.properties.powers.evaluation.exchanges import EXCHANGING, HAS_FINITE_SUBSETS
from lfl.properties.powers.explanations import LACKING, is_new_member
from lfl.properties.powers.tactics import strings_over
from lfl.properties.regular.evaluation.languages import regular

_FIRST_STRINGS = 3
_WITH_THE_LIMIT = {"Substitutable": "substitutable_by_subsets", "TailClosed": "tail_closed_by_subsets"}


def _require_infinite(ev: Evaluator, language: Any) -> None:
    size = ev.apply("size", language)
    require(size == math.inf, "the set is finite: it has {size} strings", size=size)


def _why(language: Any) -> Note:
    return note("subsets", "{language} is infinite, and each of its finite subsets is a member", language=language)


def _has_indices(collection: Any, *names: str) -> bool:
    return isinstance(collection, Family) and collection.name in names and None not in collection.sizes


def subsets(ev: Evaluator, question: Question, value: Any) -> Argument:
    collection, language = ev.as_set(question.args[0]), ev.as_set(value)
    _require_infinite(ev, language)
    if isinstance(collection, Family):
        require(ev.subset(language, RegularLanguage.everything(collection.alphabet)), LACKING)
    is_decided = _has_indices(collection, *EXCHANGING)
    if not is_decided and ev.attempt(HAS_FINITE_SUBSETS, collection, language) is NotImplemented:
        raise Unsettled("lfl cannot tell whether this class has every finite subset of the language")
    values = ev.term_of(collection), ev.term_of(language, LANGUAGE)
    lacking = (evidence("powers.lacking", collection=collection, language=language),)
    if question.op == "vc":
        return Argument([Use("gold_dimension", values, lacking)], (_why(language),))
    uses = [Use("finite_subsets_approximate", values, lacking)]
    if question.op == "infinite_elasticity":
        return Argument([*uses, Use("gold_elasticity", values)], (_why(language),))
    if question.op == "limit_point":
        require(ev.equal(question.args[1], language), "the set is not the limit point of the claim")
    if _has_indices(collection, *_WITH_THE_LIMIT):
        at = strings_over(collection.alphabet), values[1], *map(number, collection.sizes)
        uses.append(Use(_WITH_THE_LIMIT[collection.name], at))
    outside = note("rejection", "the language itself is not in the class")
    uses.append(Use("gold_limit_point", values, (outside,) * 3))
    uses += following(ev, question, "limit_point", False, [language])
    return Argument(uses, (_why(language), note("limit", "so is the language itself, which is their union")))


def points(ev: Evaluator, question: Question, value: Any) -> Argument:
    """A lower bound on the VC dimension, from a language whose labellings the evaluator's own rule cannot try."""
    collection, language = ev.as_set(question.args[0]), ev.as_set(value)
    parts = collection.parts if isinstance(collection, Combination) else [collection]
    if any(isinstance(each, Family) for each in parts) and (argument := _by_size(ev, question, collection, language)):
        return argument
    with suppress(TooLarge, Open):
        automaton = regular(ev, language)
        if automaton is not None and (argument := _by_first_strings(ev, collection, automaton)):
            return argument
    powers = _has_indices(collection, *EXCHANGING) and powers_of(ev, language)
    if powers and not never(exchanges(powers, is_new_member, *collection.sizes)):
        forced = evidence("powers.forced", language=powers, fault=is_new_member, sizes=collection.sizes)
        raise Rejected(note("rejection", "the set is not shattered"), forced)
    if (listed := written_points(ev, language)) is not None:
        shattering(ev, collection, listed)  # fails as it did for the evaluator, and says why
    raise Unsettled("lfl cannot show that each finite subset of the set is a member, nor whether the set is shattered")


def _by_size(ev: Evaluator, question: Question, collection: Any, language: Any) -> Argument | None:
    if math.inf in question.cuts:
        _require_infinite(ev, language)
    size, written = ev.apply("size", language), ev.term_of(language, LANGUAGE)
    counted = make(">=", make("size", written, type=NUMBER), ev.term_of(size, NUMBER))
    if _has_indices(collection, "Cofinite"):
        require(ev.subset(language, RegularLanguage.everything(collection.alphabet)), "the set has other symbols")
        why = note("subsets", "any finite set of strings can be left out of a member")
        return Argument([counted, Use("cofinite_shatters", (strings_over(collection.alphabet), written))], (why,))
    if ev.attempt(HAS_FINITE_SUBSETS, collection, language) is not True:
        return None
    finite = note("subsets", "each subset of {language} is a member", language=language)
    use = Use("finite_subsets_dimension", (ev.term_of(collection), written))
    return Argument([counted, use], (_why(language) if size == math.inf else finite,))


def _by_first_strings(ev: Evaluator, collection: Any, language: RegularLanguage) -> Argument | None:
    """A few strings often show that the set is not shattered. For `Co[k]`, the first k + 1 settle the matter."""
    gaps = gaps_of(collection)
    first = frozenset(islice(language.words(), _FIRST_STRINGS if gaps is None else gaps + 1))
    found = ev.decide("shatters", collection, first)
    require(found, "{S} is not shattered", S=first)
    values = ev.term_of(collection), ev.term_of(first, LANGUAGE), number(len(first))
    return None if gaps is None else Argument([Use("_shattered_count", values)], found.notes)
