"""A context-free grammar that stands for a grammar of another kind, and is printed as that one."""

from dataclasses import dataclass
from typing import Any

from lfl.evaluator.values import literal, write
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.typed.terms import Term


@dataclass(frozen=True, eq=False)
class Translated(Grammar):
    origin: Any


def translated(grammar: Grammar, origin: Any) -> Translated:
    return Translated(grammar.symbols, grammar.names, grammar.rules, origin)


@write.register
def _write(grammar: Translated) -> Term:
    return literal(grammar.origin)
