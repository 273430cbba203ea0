"""Membership, size and equality for languages that are not given by an automaton."""

import math
from itertools import islice
from typing import Any

from lfl.evaluator.certificates import certificate
from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Explained, Finding, finding, note
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Combination, Described, ordered
from lfl.kernel.limits import NoValue, Unsettled
from lfl.languages.powers import counting
from lfl.languages.powers.language import Powers
from lfl.languages.skeletons import spelled
from lfl.languages.words import Word
from lfl.logic.solver import solver_name
from lfl.properties.contextfree.evaluation.conversions import is_language, is_plainly_regular
from lfl.properties.powers.evaluation.conversion import powers_of
from lfl.properties.powers.evaluation.cycles import check_cycles
from lfl.properties.powers.evaluation.nonlinear import by_trial, growth

HANDLERS = Handlers()

_MOST_EXPANDED = 100


@HANDLERS.operation("in", tuple, Described, basis="word powers")
def _spells(ev: Evaluator, word: Word, described: Described) -> Any:
    if described.op != "powers":
        return NotImplemented
    found = by_trial(ev, word, described.term)
    if found is not None:
        require_defined_sets(ev, described)
        return found
    language = powers_of(ev, described)
    return NotImplemented if language is None else language.accepts(word)


def _disjoint(ev: Evaluator, value: Any) -> Powers | None:
    language = powers_of(ev, value)
    if language is not None:
        ev.rely(solver_name())
    return language and language.disjoint()


@HANDLERS.operation("size", Described | Combination, basis="word powers")
def _size(ev: Evaluator, value: Any) -> Any:
    infinite = Explained(math.inf, (note("unbounded", "the exponents have no bound"),))
    if growth(ev, value):
        return infinite
    language = _disjoint(ev, value)
    if language is None:
        return NotImplemented
    if any(map(counting.is_infinite, language.parts)):
        return infinite
    return sum(1 for part in language.parts for _ in counting.solutions(part))


@HANDLERS.operation("elements", Described, basis="word powers")
def _elements(ev: Evaluator, described: Described) -> Any:
    """Only a small language is listed: a larger one is decided faster through its exponents."""

    def listing() -> Any:
        language = _disjoint(ev, described)
        if language is None or not all(map(counting.is_small, language.parts)):
            return NotImplemented
        members = (spelled(part.skeleton, each) for part in language.parts for each in counting.solutions(part))
        first = list(islice(members, _MOST_EXPANDED + 1))
        return NotImplemented if len(first) > _MOST_EXPANDED else ordered(first, ev.alphabet)

    return ev.remembered(("elements", described, ev.alphabet), listing) if described.op == "powers" else NotImplemented


def all_cycles(ev: Evaluator, value: Any) -> tuple[Powers, list[list[counting.Cycle]]] | None:
    """The language in disjoint parts, with checked cycles that show each part to be regular. None shows nothing."""

    def find() -> Any:
        language = _disjoint(ev, value)
        found = []
        for part in language.parts if language else ():
            if (cycles := certificate(ev.find, "cycles of exponents", list[counting.Cycle] | None, part)) is None:
                return None
            check_cycles(part.exponents, part.condition, cycles)
            found.append(cycles)
        return language and (language, found)

    return ev.remembered(("cycles", value), find)  # type: ignore[no-any-return]


@HANDLERS.operation("as_regular", basis="word powers")
def _as_regular(ev: Evaluator, value: Any) -> Any:
    found = all_cycles(ev, value) if is_language(value) and not isinstance(value, frozenset) else None
    return NotImplemented if found is None else ev.remembered(("automaton", value), lambda: counting.automaton(*found))


@HANDLERS.operation("==")
def _equal(ev: Evaluator, left: Any, right: Any) -> Any:
    """Both inclusions are asked, so that the shorter counterexample is the one shown."""
    sides = (left, right)
    if not any(map(is_language, sides)) or all(is_plainly_regular(ev, side) for side in sides):
        return NotImplemented
    found: list[Finding] = []
    failures: dict[Word, Finding] = {}
    obstacle = None
    for pair in (sides, sides[::-1]):
        try:
            found.append(ev.subset(*pair))
        except NoValue:
            raise
        except Unsettled as error:
            obstacle = obstacle or error
            continue
        if not found[-1]:
            failures.update({n.values["element"]: found[-1] for n in found[-1].notes[:1] if "element" in n.values})
    if failures:
        return failures[ordered(failures, ev.alphabet)[0]]
    if not all(found):
        return next(each for each in found if not each)
    if obstacle:
        raise obstacle
    return finding(True, "equal", "each is a subset of the other, for strings of every length")
