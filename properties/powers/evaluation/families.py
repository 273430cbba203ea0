"""Membership of grammars and word powers in the built-in classes of languages."""

import math
from functools import reduce
from operator import or_
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.core.connectives import connect
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Explained, Finding, evidence, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Combination, Described
from lfl.kernel.limits import NoValue, OutOfTime, Unsettled
from lfl.languages.powers.counting import first_success
from lfl.languages.regular import RegularLanguage
from lfl.languages.skeletons import skeleton_language, skeletons_of
from lfl.languages.words import Alphabet
from lfl.properties.contextfree.evaluation.conversions import grammar_of, is_language, plainly_regular
from lfl.properties.families.evaluation.inclusions import only_regular
from lfl.properties.powers.evaluation.conversion import powers_of
from lfl.properties.powers.evaluation.nonlinear import growth
from lfl.properties.powers.evaluation.sets import all_cycles
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()


def _evidently_over(ev: Evaluator, language: Any, alphabet: Alphabet) -> bool:
    language = ev.as_set(language)
    if isinstance(language, Combination):
        parts = language.parts[: 1 if language.op == "minus" else None]
        return (all if language.op == "union" else any)(_evidently_over(ev, part, alphabet) for part in parts)
    if isinstance(language, Described) and language.op == "comprehension":
        return _evidently_over(ev, ev.value(language.term.args[0]), alphabet)
    if isinstance(language, Described):
        language = powers_of(ev, language)
    return hasattr(language, "symbols") and set(language.symbols) <= set(alphabet)


def require_alphabet(ev: Evaluator, language: Any, family: Family) -> None:
    """A language with a symbol that the class's alphabet lacks is neither in the class nor outside it."""
    everything = RegularLanguage.everything(family.alphabet)
    if not _evidently_over(ev, language, family.alphabet) and not ev.subset(language, everything):
        raise NoValue(f"the language has a symbol that is not in the alphabet of {family}")


def require_family(ev: Evaluator, question: Question, *names: str) -> tuple[Any, Family]:
    """The language and the class of a claim `L in C`, where C must have one of the names."""
    language, family = question.args
    is_known = isinstance(family, Family) and family.name in names
    require(is_known, "this rule is about membership in {classes}", classes=" or ".join(names))
    require_alphabet(ev, language, family)
    return language, family


@HANDLERS.operation("in", object, Family)
def _in_family(ev: Evaluator, language: Any, family: Family) -> Any:
    if not is_language(language) and language != frozenset():
        return NotImplemented
    if family.name in ("Regular", "ContextFree") and growth(ev, language) > 1:
        require_alphabet(ev, language, family)
        ev.rely("the pumping lemma")
        template = "it is infinite, and its lengths thin out so fast that they hold no arithmetic progression"
        return finding(False, "pumping", template)
    grammar = grammar_of(ev, language)
    if family.name == "ContextFree" and grammar is not None:
        require_alphabet(ev, language, family)
        return finding(True, "grammar", "it has a context-free grammar")
    if family.name != "ContextFree" and _has_automaton(ev, language):
        return NotImplemented
    require_alphabet(ev, language, family)
    if family.name == "ContextFree" and _has_automaton(ev, language):
        ev.rely("inclusion theorems")
        return finding(True, "regular", "it is regular")
    if family.name == "ContextFree" and (inner := within_skeletons(ev, language)) is not None:
        ev.rely("closure and inclusion theorems")
        found = ev.contains(family, inner)
        why = note("regular", "apart from a regular set, the language is {inner}", inner=inner)
        return Finding(found.holds, (why, *found.notes))
    if family.name in ("Regular", "ContextFree"):
        ev.rely("word powers")
        counted = all_cycles(ev, language)
        return NotImplemented if counted is None else Finding(True, (evidence("powers.counted", cycles=counted[1]),))
    if family.name == "Finite":
        size = ev.apply("size", language)
        return finding(isinstance(size, int), "size", "its size is {size}", size=size)
    if not only_regular(family):
        return NotImplemented
    ev.rely("inclusion theorems")
    if family.name != "Reversible":
        found = ev.contains(Family("Regular", (), family.alphabet), language)
        return NotImplemented if found else found
    wider = [Family("Regular", (), family.alphabet), Family("TailClosed", family.sizes, family.alphabet)]
    return connect(False, wider, lambda each: ev.contains(each, language))


def within_skeletons(ev: Evaluator, language: Any) -> Combination | None:
    """For a regular language less word powers, the part that their skeletons spell, if that is not all of it."""
    if not isinstance(language, Combination) or language.op != "minus" or len(language.parts) != 2:
        return None
    kept, removed = plainly_regular(ev, language.parts[0]), powers_of(ev, language.parts[1])
    if kept is None or removed is None or not removed.parts or skeletons_of(kept) is not None:
        return None
    spelled = reduce(or_, (skeleton_language(part.skeleton) for part in removed.parts))
    return Combination("minus", (kept.inter(spelled), language.parts[1]))


def _has_automaton(ev: Evaluator, language: Any) -> bool:
    try:
        return regular(ev, language) is not None
    except (NoValue, OutOfTime):
        raise
    except Unsettled:
        return False


@HANDLERS.operation("least", object, Family, basis="inclusion theorems")
def _least(ev: Evaluator, language: Any, family: Family) -> Any:
    if not is_language(language := ev.as_set(language)) or _has_automaton(ev, language):
        return NotImplemented
    if family.name != "TailClosed":
        found = ev.contains(Family("Regular", (), family.alphabet), language)
        hopeless = not found and only_regular(Family(family.name, (None,), family.alphabet))
        return Explained(math.inf, found.notes) if hopeless else NotImplemented
    if not (found := ev.contains(Family(family.name, (None,), family.alphabet), language)):
        return Explained(math.inf, found.notes)
    return first_success(lambda k: not ev.contains(Family(family.name, (k,), family.alphabet), language))
