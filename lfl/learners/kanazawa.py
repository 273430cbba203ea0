"""Kanazawa's (1998) learner of rigid categorial grammars from function-argument structures."""

from collections.abc import Iterable
from dataclasses import dataclass

from lfl.classes.families import Family
from lfl.kernel.checkers.grammars.categorial import CategorialGrammar
from lfl.kernel.checkers.grammars.rigid import assigned, written
from lfl.kernel.checkers.grammars.unification import NotUnifiable, Unifier
from lfl.kernel.data.categories import Application, Structure
from lfl.kernel.limits import NoValue
from lfl.languages.words import Alphabet, merge_alphabets
from lfl.learners.learner import Learner, Run, Text, content


@dataclass(frozen=True)
class Kanazawa(Learner):
    """Guesses the general form with each symbol's categories unified. Equal guesses get equal names."""

    family: Family

    from_structures = True

    def require_readable(self, text: Text) -> None:
        for item in content(text):
            _checked(item)

    def start(self) -> "_Unifying":
        return _Unifying(self.family.alphabet)

    def __call__(self, text: Iterable[Structure | None]) -> CategorialGrammar:
        run = self.start()
        run.add(content(text))
        return run.guess()


class _Unifying(Run):
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.unifier = Unifier()
        self.nodes: dict[str, int] = {}
        self.grammar = CategorialGrammar(alphabet, ())

    def see(self, item: Structure) -> bool:
        _checked(item)
        if self.grammar.generates(item):
            return False
        self.add([item])
        return True

    def guess(self) -> CategorialGrammar:
        return self.grammar

    def add(self, structures: Iterable[Structure]) -> None:
        cause = ""
        try:
            for symbol, node in assigned(self.unifier, map(_checked, structures)):
                cause = f'for "{symbol}", '
                self.unifier.unify(self.nodes.setdefault(symbol, node), node)
            cause = ""
            order = [symbol for symbol in merge_alphabets(self.alphabet, sorted(self.nodes)) if symbol in self.nodes]
            self.grammar = written(self.unifier, [(symbol, self.nodes[symbol]) for symbol in order], self.alphabet)
        except NotUnifiable as error:
            raise NoValue(f"no rigid grammar has these structures: {cause}{error}") from None


def _checked(item: object) -> Structure:
    if not isinstance(item, str | Application):
        raise NoValue('the learner of Rigid reads structures, such as structure("(< a b)"), and not strings')
    return item
