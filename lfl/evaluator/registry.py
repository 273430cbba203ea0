"""Where topics register operations and rules, and how they are loaded on first use.

An operation has any number of handlers. They are tried in turn, and one that does not apply returns
`NotImplemented`: first those of the topics that declare the name, then those of any topic already loaded, then those
of topics that list the name in `EXTENDS`, and at the end those marked `last`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from lfl.evaluator.topics import EXTENDS, FORMS
from lfl.logic import builtins

Function = TypeVar("Function", bound=Callable[..., Any])


class Handler(NamedTuple):
    run: Callable[..., Any]
    accepts: tuple[Any, ...]
    basis: str


_OWN = ("core", "general")  # each other topic has a folder in `properties`
_LAST = ""
_handlers: defaultdict[str, dict[str, list[Handler]]] = defaultdict(dict)


def operation(name: str, *accepts: Any, basis: str = "", last: bool = False) -> Callable[[Function], Function]:
    """Register `handler(evaluator, *values)`, for values that are instances of `accepts`, place by place.

    `basis` is what a result of the handler rests on, such as "automata".
    """

    def register(run: Function) -> Function:
        topic = _LAST if last else run.__module__.split(".")[2]
        _handlers[name].setdefault(topic, []).append(Handler(run, accepts, basis))
        return run

    return register


def proof_rule(name: str, *accepts: Any, basis: str = "") -> Callable[[Function], Function]:
    """Register `check(evaluator, question, *hints)`, which gives a `Finding` or `Bounds`, or raises `Rejected`."""
    return operation(f"by {name}", object, *accepts, basis=basis)


@cache
def load(topic: str) -> None:
    import_module(f"lfl.evaluator.{topic}" if topic in _OWN else f"lfl.properties.{topic}.evaluation")


@cache
def load_for(name: str) -> None:
    """Load the topics that may give a name a form of its own: the first to declare it, and any with it in `FORMS`."""
    for place, declared in enumerate(builtins.names().get(name, ())):
        if not place or name in FORMS.get(declared.topic, ()):
            load(declared.topic)


def load_all() -> bool:
    """Load every topic, and say whether any was new."""
    before = load.cache_info().currsize
    for topic in builtins.topics():
        load(topic)
    return load.cache_info().currsize > before


@cache
def _topics_of(name: str) -> tuple[list[str], list[str]]:
    declared = builtins.rules().get(name[3:], ()) if name.startswith("by ") else builtins.names().get(name, ())
    declaring = list(dict.fromkeys(["core", *(each.topic for each in declared)]))
    return declaring, [topic for topic, extended in EXTENDS.items() if name in extended]


def handlers(name: str) -> Iterator[Handler]:
    table = _handlers[name]
    declaring, extending = _topics_of(name)
    for topic in declaring:
        load(topic)
        yield from table.get(topic, ())
    tried = {*declaring, _LAST}
    for topic in sorted(table.keys() - tried):
        tried.add(topic)
        yield from table[topic]
    for topic in extending:
        if topic not in tried:
            load(topic)
            yield from table.get(topic, ())
    yield from table.get(_LAST, ())
