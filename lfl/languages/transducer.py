"""The languages that transducers read and write."""

from itertools import islice

from lfl.kernel.data.regular import relations
from lfl.kernel.data.transducer import Transducer
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word


def restrict(transducer: Transducer, language: RegularLanguage) -> Transducer:
    return relations.restrict(transducer, language.for_kernel())


def outputs(transducer: Transducer) -> RegularLanguage:
    if not transducer.size:
        return RegularLanguage.nothing(transducer.symbols)
    return RegularLanguage.from_moves(*relations.output_automaton(transducer))


def inputs(transducer: Transducer) -> RegularLanguage:
    return outputs(relations.inverse(transducer))


def image(transducer: Transducer, language: RegularLanguage) -> RegularLanguage:
    return outputs(restrict(transducer, language))


def outputs_on(transducer: Transducer, word: Word) -> RegularLanguage:
    return outputs(relations.on_input(transducer, word))


def some_outputs(transducer: Transducer, word: Word, order: Alphabet = ()) -> list[Word]:
    """The first two, if there are so many."""
    if not transducer.flaw:
        output = transducer.only_output(word)
        return [] if output is None else [output]
    return list(islice(outputs_on(transducer, word).words(order), 2))
