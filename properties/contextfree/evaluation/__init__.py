"""Context-free grammars as values and as sets.

The kernel loads this package for any object that it meets, since a learner or a reader may have made a grammar. So
the handlers are imported only when there is one.
"""

from importlib import import_module
from itertools import chain
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.registry import operation
from lfl.evaluator.values import write
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import GRAMMAR
from lfl.logic import builtins


def load() -> None:
    for name in ("operations", "sets", "rules"):
        import_module(f"{__name__}.{name}")


def _load_first(ev: Evaluator, *values: Any, **options: Any) -> Any:
    load()
    return NotImplemented


for _each in chain(*builtins.names().values(), *builtins.rules().values()):
    if _each.topic == "contextfree":
        operation(f"by {_each.name}" if _each.kind == "rule" else _each.name)(_load_first)
operation("as_set", Grammar)(_load_first)
operation("language", Grammar)(lambda ev, grammar: ev.as_set(grammar))
operation("grammar")(lambda ev, grammar: grammar)
operation("ContextFree")(lambda ev, alphabet: Family("ContextFree", (), alphabet))


@write.register
def _written(grammar: Grammar) -> Term:
    return make("grammar", type=GRAMMAR, data=grammar)
