"""Which space the search lists for a domain."""

import math
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Any, NamedTuple

from lfl.classes.families import Family
from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.listings import small_listing
from lfl.evaluator.values import Combination, Described, Text
from lfl.evaluator.weights import may_hold_weights
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import BOOL, INT, LANGUAGE, NAT_SET, NUMBER, REAL, STRING, Type, class_of
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word
from lfl.logic import builtins
from lfl.properties.conjectures.evaluation import AllFiniteClasses, Texts
from lfl.search.conjectures.finite_classes import FiniteClasses
from lfl.search.conjectures.languages import FiniteLanguages, Languages, Members
from lfl.search.conjectures.spaces import Collections, Listed, Numbers, Space, Strings, TextsOver, Tuples

_MOST_LISTED = 4096


class Domain(NamedTuple):
    """Unless `exact`, the space is larger than the domain, and membership is a condition of the search."""

    space: Space
    exact: bool


@cache
def _added() -> dict[str, str]:
    packages = [name for topic in builtins.topics() if find_spec(name := f"lfl.properties.{topic}")]
    return {op: f"{name}.{run}" for name in packages for op, run in getattr(import_module(name), "SPACES", {}).items()}


def domain_of(evaluator: ClaimEvaluator, domain: Term, element: Type) -> Domain:
    if domain.op in _added():
        module, name = _added()[domain.op].split(":")
        return Domain(getattr(import_module(module), name)(evaluator, domain), True)
    if may_hold_weights(domain) and (domain.free or small_listing(evaluator, evaluator.value(domain)) is None):
        # A search by type would offer plain languages for weighted objects.
        source = next((each for each in subterms(domain) if each.op in _added()), None)
        if source is None or element.plain != LANGUAGE:
            raise Unsettled("the search cannot list these weighted objects")
        return Domain(domain_of(evaluator, source, element).space, False)
    if domain.free:
        return Domain(_of_type(evaluator, element), False)
    return _of_value(evaluator, evaluator.as_set(evaluator.value(domain)), element)


def _of_value(evaluator: ClaimEvaluator, value: Any, element: Type) -> Domain:
    match value:
        case Family():
            return _of_family(value)
        case AllFiniteClasses():
            return Domain(FiniteClasses(), True)
        case Texts(items):
            space, exact = _of_value(evaluator, items, element.args[0])
            return Domain(TextsOver(space, Text), exact)
        case RegularLanguage():
            whole = value.dfa.size == 1 and value.dead is None
            return Domain(Strings(value.symbols) if whole else Members(value, evaluator.alphabet), True)
        case Described(op="Nat" | "Int" | "Real"):
            return Domain(Numbers(signed=value.op != "Nat", fractions=value.op == "Real"), True)
        case Described(op="NatSet"):
            return Domain(_of_type(evaluator, NAT_SET), True)
        case Combination("power", (base, length)) if length <= 100:
            space, exact = _of_value(evaluator, evaluator.as_set(base), element.args[0] if element.args else NUMBER)
            return Domain(Tuples([space] * length), exact)
    items = small_listing(evaluator, value, _MOST_LISTED)
    if items is not None and len(listed := list(islice(items, _MOST_LISTED + 1))) <= _MOST_LISTED:
        return Domain(Listed([evaluator.as_set(each) if element.name == "set" else each for each in listed]), True)
    match value:
        case Described(op="comprehension"):
            return Domain(domain_of(evaluator, value.term.args[0], element).space, False)
        case Combination("inter" | "minus", parts):
            return Domain(_of_value(evaluator, parts[0], element).space, False)
    return Domain(_of_type(evaluator, element), False)


def _of_family(family: Family) -> Domain:
    if family.name in ("Finite", "Cofinite", "Co"):
        return Domain(FiniteLanguages(family.alphabet, lacking=family.name != "Finite"), family.name != "Co")
    space = Languages(family.alphabet, _generaliser(family))
    if family.name == "DFA":
        space.largest = min(space.largest, family.sizes[0] or math.inf)
    return Domain(space, family.name in ("Regular", "ContextFree"))


def _generaliser(family: Family) -> Callable[[list[Word]], RegularLanguage] | None:
    """A learner's guesses are members of its class, which random automata seldom are."""
    name = {"TSL": "SL", "LT": "SL", "PT": "SP", "TailClosed": "Reversible"}.get(family.name, family.name)
    if name not in ("SL", "SP", "Precedence", "Reversible"):
        return None

    def generalise(sample: list[Word]) -> RegularLanguage:
        from lfl.learners.standard import standard_learner

        sizes = tuple(1 + len(sample) if size is None else min(size, 6) for size in family.sizes)
        guess: RegularLanguage = standard_learner(Family(name, sizes, family.alphabet))(sample)
        return guess.over(family.alphabet)

    return generalise


def _of_type(evaluator: ClaimEvaluator, element: Type) -> Space:
    element = element.plain
    if element in (NUMBER, INT, REAL):
        return Numbers(signed=True)
    if element == BOOL:
        return Listed([False, True])
    if element == STRING:
        return Strings(evaluator.alphabet)
    if element == LANGUAGE:
        return Languages(evaluator.alphabet)
    if element == NAT_SET:
        return Collections(Numbers(), "elements")
    if element == class_of(NUMBER):
        return FiniteClasses()
    if element.name == "tuple":
        return Tuples([_of_type(evaluator, each) for each in element.args])
    if element.name == "list":
        return TextsOver(_of_type(evaluator, element.args[0]), Text)
    raise Unsettled("the search cannot list values of this kind")
