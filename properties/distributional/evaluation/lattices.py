"""Concept lattices as sets of concepts, and as grammars."""

import math
from dataclasses import dataclass, replace
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Explained, note
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import Listing, listed
from lfl.evaluator.values import Listed, literal, write
from lfl.kernel.checkers.learners.features import Context
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, make, string, variable
from lfl.kernel.typed.types import LANGUAGE, LANGUAGES, STRING
from lfl.languages.lattices import Lattice, LatticeGrammar, SyntacticLattice
from lfl.languages.words import Alphabet, Word, all_words, merge_alphabets
from lfl.learners.lattice import lattice_grammar
from lfl.learners.oracle import Oracle
from lfl.logic.terms import for_all
from lfl.properties.distributional.evaluation.samples import target_of
from lfl.properties.learners.evaluation.statements import failure
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()

_TRIED_FIRST = 200


@dataclass(frozen=True)
class Concepts:
    """The concepts of a regular language, which are known to be distinct."""

    whole: SyntacticLattice


@dataclass(frozen=True)
class EndlessConcepts:
    """The concepts of a language that is not regular. Each set of tails is one."""

    term: Term


write.register(EndlessConcepts)(lambda concepts: concepts.term)
HANDLERS.operation("size", EndlessConcepts)(lambda ev, concepts: math.inf)


@write.register
def _written(concepts: Concepts) -> Term:
    return literal(Listed(tuple(concepts.whole.languages())))


@HANDLERS.operation("size", Concepts)
def _size(ev: Evaluator, concepts: Concepts) -> int:
    return len(concepts.whole.lattice.intents)


@HANDLERS.operation("elements", Concepts)
def _elements(ev: Evaluator, concepts: Concepts) -> Listing:
    return Listing(concepts.whole.languages, _size(ev, concepts))


@HANDLERS.operation("in", object, Concepts, basis="automata")
def _is_concept(ev: Evaluator, element: Any, concepts: Concepts) -> Any:
    language = regular(ev, element)
    return NotImplemented if language is None else language in concepts.whole.languages()


@HANDLERS.operation("concepts", basis="automata")
def _concepts(ev: Evaluator, language: Any, *rest: Any, alphabet: Alphabet) -> Explained:
    value: Any
    if rest:
        frames = listed(ev, rest[-1])
        oracle = Oracle(target_of(ev, language, alphabet))
        strings = listed(ev, rest[0]) if rest[1:] else _one_of_each_kind(ev, language, oracle, frames)
        lattice = Lattice(tuple(strings), tuple(frames), tuple(oracle.rows(strings, frames)))
        value = frozenset(frozenset(shared) for _, shared in lattice.concepts())
    elif (automaton := regular(ev, language)) is not None:
        value = Concepts(SyntacticLattice(automaton, merge_alphabets(alphabet, automaton.used_symbols)))
        lattice = value.whole.lattice
    elif not ev.contains(Family("Regular", (), target_of(ev, language, alphabet).symbols), ev.as_set(language)):
        why = note("lattice", "the language is not regular, so it has infinitely many concepts")
        written = make("concepts", ev.term_of(language), type=LANGUAGES, alphabet=alphabet)
        return Explained(EndlessConcepts(written), (why,))
    else:
        raise Unsettled("the concepts need the language as an automaton; or give contexts: concepts(L, F)")
    count = len(lattice.intents)
    why = note("lattice", "the lattice has {count} concept" + "s" * (count != 1), count=count, lattice=lattice)
    return Explained(value, (why,))


def _one_of_each_kind(ev: Evaluator, language: Any, oracle: Oracle, frames: list[Context]) -> list[Word]:
    """A string for each set of the contexts that some string fits exactly."""
    if not frames:
        return []
    short = [word for _, word in zip(range(_TRIED_FIRST), all_words(oracle.symbols), strict=False)]
    kinds = dict(reversed(list(zip(oracle.rows(short, frames), short, strict=True))))
    w = variable("w", STRING)
    fits = [make("in", make("concat", string(x), w, string(z), type=STRING), ev.term_of(language)) for x, z in frames]
    everything = make("String", type=LANGUAGE, alphabet=oracle.symbols)
    while True:
        known = [
            make("and", *(each if row >> place & 1 else make("not", each) for place, each in enumerate(fits)))
            for row in kinds
        ]
        # Said apart, so that the procedure sees that a string of a new kind fits some context.
        some_fits = make("or", *fits) if 0 in kinds else make("bool", data=True)
        claim = for_all([(w, everything)], make("implies", some_fits, make("or", *known)))
        other = failure(ev, claim)
        if other is None:
            return sorted(kinds.values(), key=len)
        kinds[oracle.rows(other, frames)[0]] = other[0]


@HANDLERS.operation("lattice_language")
def _lattice_language(ev: Evaluator, language: Any, strings: Any, frames: Any, alphabet: Alphabet) -> LatticeGrammar:
    target = replace(target_of(ev, language, alphabet), symbols=alphabet)
    return lattice_grammar(Oracle(target), listed(ev, strings), listed(ev, frames))


@HANDLERS.operation("in", tuple, LatticeGrammar, basis="parsing")
def _accepts(ev: Evaluator, word: Word, grammar: LatticeGrammar) -> bool:
    return grammar.accepts(word)
