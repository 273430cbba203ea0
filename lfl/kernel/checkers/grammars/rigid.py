"""The most general categorial grammars that have given structures (Buszkowski and Penn 1990, Kanazawa 1998)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from lfl.kernel.checkers.grammars.categorial import CategorialGrammar
from lfl.kernel.checkers.grammars.unification import NotUnifiable, Unifier
from lfl.kernel.data.categories import Structure, structures_of
from lfl.kernel.hol.values import Word, merge_alphabets
from lfl.kernel.limits import check_deadline


def assigned(unifier: Unifier, structures: Iterable[Structure]) -> list[tuple[str, int]]:
    """The category of each leaf, if each structure reduces to `s` and each argument has a new basic category."""
    leaves = []
    for whole in dict.fromkeys(structures):
        check_deadline()
        pending = [(whole, unifier.start)]
        while pending:
            structure, node = pending.pop()
            if isinstance(structure, str):
                leaves.append((str(structure), node))
            else:
                argument = unifier.variable()
                function = unifier.slash(node, argument, structure.rightward)
                pending += [(structure.argument, argument), (structure.function, function)]
    return leaves


def written(unifier: Unifier, leaves: list[tuple[str, int]], alphabet: Word) -> CategorialGrammar:
    numbers = count(1)
    symbols = [symbol for symbol, _ in leaves]
    categories = unifier.read([node for _, node in leaves], lambda _: f"x{next(numbers)}")
    return CategorialGrammar(merge_alphabets(alphabet, symbols), tuple(zip(symbols, categories, strict=True)))


def general_form(structures: Iterable[Structure], alphabet: Word = ()) -> CategorialGrammar:
    """The grammar that generates just these structures."""
    unifier = Unifier()
    return written(unifier, assigned(unifier, structures), alphabet)


def rigid_form(structures: Iterable[Structure], alphabet: Word) -> CategorialGrammar:
    """The general form with each symbol's categories unified. Raises `NotUnifiable` if that fails.

    Each rigid grammar that has the structures holds an instance of it, and so has all its structures.
    """
    unifier, nodes = Unifier(), dict[str, int]()
    for symbol, node in assigned(unifier, structures):
        unifier.unify(nodes.setdefault(symbol, node), node)
    order = [symbol for symbol in merge_alphabets(alphabet, sorted(nodes)) if symbol in nodes]
    return written(unifier, [(symbol, nodes[symbol]) for symbol in order], alphabet)


def rigid_guesses(
    sample: Sequence[Word], alphabet: Word, too_large: Callable[[CategorialGrammar], bool]
) -> Iterator[CategorialGrammar]:
    """Rigid grammars that derive the sample, such that every other has all the structures of one of them.

    A guess that is `too_large` is dropped, with all those that have its structures.
    """
    met = set()

    def extending(chosen: list[Structure]) -> Iterator[CategorialGrammar]:
        try:
            guess = rigid_form(chosen, alphabet)
        except NotUnifiable:
            return
        if guess not in met and not too_large(guess):
            met.add(guess)
            if (missed := next((word for word in sample if not guess.derives(word)), None)) is None:
                yield guess
            for structure in structures_of(missed or ()):
                yield from extending([*chosen, structure])

    return extending([])
