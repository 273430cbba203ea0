"""The Venn diagram of the events in a claim. The probability of an event is the sum of those of its regions."""

from collections.abc import Callable, Iterable
from functools import reduce

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import require
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import LANGUAGE, STRING
from lfl.languages.regular import RegularLanguage
from lfl.properties.regular.evaluation.languages import regular

MAX_EVENTS = 6

_OPERATIONS: dict[str, Callable[[set[int], set[int]], set[int]]] = {
    "union": set.union,
    "set": set.union,
    "inter": set.intersection,
    "minus": set.difference,
    "complement": set.difference,
}


def _parts(event: Term) -> tuple[Term, ...] | None:
    """What a Boolean combination is made of. None for a circle of the diagram, as any fixed event but {} is."""
    if event.op not in _OPERATIONS or (event.args and not event.free):
        return None
    if event.op == "complement":
        return make("String", type=LANGUAGE, alphabet=event.alphabet), *event.args
    return event.args


def _circles(event: Term) -> list[Term]:
    parts = _parts(event)
    return [event] if parts is None else [circle for part in parts for circle in _circles(part)]


class Regions:
    """A region is a number, whose bit i says whether it is inside circle i. A string stands for the set of it alone."""

    def __init__(self, ev: Evaluator, events: Iterable[Term]) -> None:
        self.circles = list(dict.fromkeys(circle for event in events for circle in _circles(event)))
        require(len(self.circles) <= MAX_EVENTS, "the rule takes at most {most} events", most=MAX_EVENTS)
        self.all = range(1 << len(self.circles))
        self._known: dict[int, RegularLanguage] = {}
        for place, circle in enumerate(self.circles):
            require(circle.op == "var" or not circle.free, "{part} is no Boolean combination of events", part=circle)
            if not circle.free:
                value = ev.value(circle)
                language = regular(ev, frozenset({value}) if circle.type == STRING else value)
                if language is None:
                    require_defined_sets(ev, value)
                else:
                    self._known[place] = language

    def of(self, event: Term) -> set[int]:
        if (parts := _parts(event)) is not None:
            return reduce(_OPERATIONS[event.op], [self.of(part) for part in parts] or [set()])
        return {region for region in self.all if region >> self.circles.index(event) & 1}

    def may_meet(self, region: int, language: RegularLanguage) -> bool:
        """False if the circles that are fixed regular languages leave none of its strings in the region."""
        for place, circle in self._known.items():
            language = language.inter(circle) if region >> place & 1 else language.minus(circle)
        return not language.is_empty()
