"""The languages of grammars, as values."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.checkers.grammars.grammar import Grammar
from lfl.kernel.hol.values import LANGUAGE, Function, Value

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation


@dataclass(eq=False)
class Generated(Function):
    """The strings that a grammar derives. Rules of weight 0 derive nothing."""

    grammar: Grammar
    type = LANGUAGE

    def at(self, ev: "Evaluation", *arguments: Value) -> bool:
        return accepts(self.grammar, arguments[0])


def grammar_of(ev: "Evaluation", language: Value) -> Grammar | None:
    """A context-free grammar of the language, if the way it is built shows one."""
    return language.grammar if isinstance(language, Generated) else None
