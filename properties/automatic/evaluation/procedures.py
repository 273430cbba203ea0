"""What automata answer about a flat formula. Each function raises `Unsettled` outside their logic or budget."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from lfl.classes.automatic import atoms
from lfl.classes.automatic.cliques import Pumped, infinite_clique
from lfl.classes.automatic.codings import Letters, Track, Value
from lfl.classes.automatic.relations import Relation
from lfl.kernel.typed.terms import FALSE, Term, subterms
from lfl.kernel.typed.types import STRING
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, merge_alphabets
from lfl.logic.terms import variables_of
from lfl.properties.automatic.evaluation.building import Builder, meet
from lfl.properties.automatic.evaluation.constraints import (
    Atom,
    Constraint,
    Ending,
    Exists,
    NotAutomatic,
    Shift,
    atoms_of,
    confine,
    conjuncts,
)
from lfl.properties.automatic.evaluation.layout import lay_out
from lfl.properties.automatic.evaluation.translation import Translator, mirrored

Languages = Callable[[Term], RegularLanguage]


def no_languages(term: Term) -> RegularLanguage:
    raise NotAutomatic("the formula mentions a language")


class Compiled:
    """A formula with a track for each variable. Each pair of `twins` is a variable and one whose coding it takes."""

    def __init__(
        self,
        formula: Term,
        variables: Sequence[Term],
        languages: Languages = no_languages,
        twins: Sequence[tuple[Term, Term]] = (),
        every_solution: bool = True,
    ) -> None:
        translator, self.constraint, backwards = _translated(formula, languages)
        self.unknowns = {each: translator.unknown(each) for each in [*variables, *variables_of(formula)]}
        pairs = [(translator.unknown(copy), translator.unknown(model)) for copy, model in twins]
        copies = dict(pairs)
        free = [each for each in self.unknowns.values() if each not in copies]
        confine(free, Exists(tuple(copies), self.constraint), every_solution)
        for copy, model in pairs:
            if copy.sort == STRING and copy in self.constraint.free and model not in self.constraint.free:
                raise NotAutomatic("a string in the formula is not confined to an alphabet")
            copy.natural = model.natural
        found = list(atoms_of(self.constraint))
        alphabet = _alphabet(found)
        everyone = [*free, *copies, *(unknown for atom in found for unknown in atom.unknowns)]
        self.builder = Builder(lay_out(everyone, found, Letters(alphabet, backwards), pairs), alphabet)

    def track(self, variable: Term) -> Track:
        return self.builder.tracks[self.unknowns[variable]]

    def relation(self, kept: Sequence[Term], hidden: Sequence[Term] = (), given: Sequence[Relation] = ()) -> Relation:
        """The well-formed values of `kept` for which some values of `hidden` satisfy the formula and `given`."""
        found = self.builder.some([self.unknowns[each] for each in hidden], conjuncts(self.constraint), given)
        return meet([found, *(atoms.well_formed(self.track(each)) for each in kept)])


def _translated(formula: Term, languages: Languages) -> tuple[Translator, Constraint, bool]:
    """A formula that compares strings at their ends may be automatic when all of them are read backwards."""

    def translate(term: Term, named: Languages) -> tuple[Translator, Constraint]:
        translator = Translator(named, lambda inner, word: language_of(inner, word, named))
        return translator, translator.formula(term)

    try:
        return *translate(formula, languages), False
    except NotAutomatic:
        if any(each.op in ("suffix", "concat") for each in subterms(formula)):
            with suppress(NotAutomatic):
                return *translate(mirrored(formula), lambda term: languages(term).reverse()), True
        raise


def _alphabet(found: Sequence[Atom]) -> Alphabet:
    """Every symbol that is mentioned, in the order of the widest alphabet."""
    tails = [each.tails.symbols for each in found if isinstance(each, Ending)]
    return merge_alphabets(*sorted(tails, key=len, reverse=True), *(e.front for e in found if isinstance(e, Shift)))


def least_model(
    formula: Term, variables: Sequence[Term], languages: Languages = no_languages
) -> dict[Term, Value] | None:
    """Values of `variables` under which the formula is satisfiable, each the least that those before it allow.

    Strings are ordered by length and then alphabet, numbers by magnitude, and sets by their largest difference.
    """
    compiled = Compiled(formula, variables, languages, every_solution=False)
    if not variables:
        return None if compiled.relation([], list(compiled.unknowns)).is_empty() else {}
    values: dict[Term, Value] = {}
    chosen: list[Relation] = []
    for each in variables:
        others = [other for other in compiled.unknowns if other is not each]
        value = atoms.least(compiled.relation([each], others, chosen))
        if value is None:
            return None
        values[each] = value
        chosen.append(atoms.spelled(compiled.track(each), compiled.track(each).encode(value)))
    return values


def language_of(formula: Term, word: Term, languages: Languages = no_languages) -> RegularLanguage:
    """The strings that satisfy a formula whose one free variable is `word`."""
    if word not in formula.free and formula is not FALSE:
        raise NotAutomatic("a string in the formula is not confined to an alphabet")
    return Compiled(formula, [word], languages).relation([word]).language()


def clique(
    edge: Term,
    earlier: Sequence[Term],
    later: Sequence[Term],
    shared: Sequence[Term] = (),
    languages: Languages = no_languages,
) -> list[Pumped] | None:
    """Values of `later` for each n, and one of `shared`, such that `edge` holds from each n to every larger one.

    The sequence is sound from n = 1 on. `edge` must hold from no node to itself.
    """
    compiled = Compiled(edge, [*later, *shared, *earlier], languages, list(zip(earlier, later, strict=True)))
    tracks = ([compiled.track(each) for each in group] for group in (earlier, later, shared))
    return infinite_clique(compiled.relation([*later, *shared]), *tracks)
