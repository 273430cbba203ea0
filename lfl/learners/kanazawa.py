"""Kanazawa's (1998) learner of rigid categorial grammars from function-argument structures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from lfl.classes.families import Family
from lfl.kernel.checkers.grammars.categorial import CategorialGrammar
from lfl.kernel.checkers.grammars.categories import Application, Structure, structures_of
from lfl.kernel.checkers.grammars.unification import NotUnifiable, Unifier
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.learners.learner import Learner, Run, Text, content
from lfl.logic.limits import NoValue, check_deadline


def general_form(structures: Iterable[Structure], alphabet: Alphabet = ()) -> CategorialGrammar:
    """The grammar that generates just these structures: each argument has a basic category of its own."""
    unifier = Unifier()
    return _written(unifier, _leaves(unifier, structures), alphabet)


@dataclass(frozen=True)
class Kanazawa(Learner):
    """Guesses the general form with each symbol's categories unified. Equal guesses get equal names."""

    family: Family

    from_structures = True

    def require_readable(self, text: Text) -> None:
        for item in content(text):
            _check_structure(item)

    def start(self) -> "_Unifying":
        return _Unifying(self.family.alphabet)

    def __call__(self, text: Iterable[Structure | None]) -> CategorialGrammar:
        run = self.start()
        run.add(content(text))
        return run.guess()


def rigid_guesses(
    sample: Sequence[Word], alphabet: Alphabet, too_large: Callable[[CategorialGrammar], bool]
) -> Iterator[CategorialGrammar]:
    """Rigid grammars that derive the sample, such that every other has all the structures of one of them.

    A guess that is `too_large` is dropped, with all those that have its structures.
    """
    learner, met = Kanazawa(Family("Rigid", (), alphabet)), set()

    def extending(chosen: list[Structure]) -> Iterator[CategorialGrammar]:
        try:
            guess = learner(chosen)
        except NoValue:
            return
        if guess in met or too_large(guess):
            return
        met.add(guess)
        missed = next((word for word in sample if not guess.derives(word)), None)
        if missed is None:
            yield guess
        for structure in structures_of(missed or ()):
            yield from extending([*chosen, structure])

    return extending([])


class _Unifying(Run):
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.unifier = Unifier()
        self.nodes: dict[str, int] = {}
        self.grammar = CategorialGrammar(alphabet, ())

    def see(self, item: Structure) -> bool:
        _check_structure(item)
        if self.grammar.generates(item):
            return False
        self.add([item])
        return True

    def guess(self) -> CategorialGrammar:
        return self.grammar

    def add(self, structures: Iterable[Structure]) -> None:
        cause = ""
        try:
            for symbol, node in _leaves(self.unifier, structures):
                cause = f'for "{symbol}", '
                self.unifier.unify(self.nodes.setdefault(symbol, node), node)
            cause = ""
            order = [symbol for symbol in merge_alphabets(self.alphabet, sorted(self.nodes)) if symbol in self.nodes]
            self.grammar = _written(self.unifier, [(symbol, self.nodes[symbol]) for symbol in order], self.alphabet)
        except NotUnifiable as error:
            raise NoValue(f"no rigid grammar has these structures: {cause}{error}") from None


def _check_structure(item: object) -> None:
    if not isinstance(item, str | Application):
        raise NoValue('the learner of Rigid reads structures, such as structure("(< a b)"), and not strings')


def _leaves(unifier: Unifier, structures: Iterable[Structure]) -> list[tuple[str, int]]:
    leaves = []
    for whole in dict.fromkeys(structures):
        check_deadline()
        _check_structure(whole)
        pending = [(whole, unifier.start)]
        while pending:
            structure, node = pending.pop()
            if isinstance(structure, str):
                leaves.append((structure, node))
            else:
                argument = unifier.variable()
                function = unifier.slash(node, argument, structure.rightward)
                pending += [(structure.argument, argument), (structure.function, function)]
    return leaves


def _written(unifier: Unifier, leaves: list[tuple[str, int]], alphabet: Alphabet) -> CategorialGrammar:
    numbers = count(1)
    symbols = [symbol for symbol, _ in leaves]
    categories = unifier.read([node for _, node in leaves], lambda _: f"x{next(numbers)}")
    return CategorialGrammar(merge_alphabets(alphabet, symbols), tuple(zip(symbols, categories, strict=True)))
