"""A built-in class as a value."""

from lfl.kernel.checkers.subregular.membership import Indices, is_member
from lfl.kernel.checkers.subregular.procedures import within
from lfl.kernel.hol.evaluation import Closure, Evaluation
from lfl.kernel.hol.values import Value, Word


class BuiltIn(Closure):
    """The library's definition of the class, with a test for the languages that have an automaton over the symbols."""

    def __init__(self, name: str, indices: Indices, symbols: Word, definition: Closure) -> None:
        super().__init__(definition.term, definition.env)
        self.name, self.indices, self.symbols = name, indices, symbols

    def at(self, ev: Evaluation, *arguments: Value) -> Value:
        if (language := within(ev, self.symbols, arguments[0])) is None:
            return super().at(ev, *arguments)
        return self.name == "Regular" or is_member(ev.certificate, self.name, self.indices, language.minimal)
