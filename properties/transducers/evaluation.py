"""Applying, combining and comparing finite transducers."""

from functools import reduce
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, evidence, finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import write
from lfl.kernel.data.regular.relations import grammar_image, inverse
from lfl.kernel.data.transducer import Transducer
from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import TRANSDUCER
from lfl.languages import transducer as relations
from lfl.languages.composition import compose
from lfl.languages.functionality import ambiguous_input, differing_input
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word, spell
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()


@write.register
def _write(transducer: Transducer) -> Term:
    return make("transducer", type=TRANSDUCER, data=transducer)


@HANDLERS.operation("call", Transducer, basis="automata")
def _output(ev: Evaluator, transducer: Transducer, word: Word) -> Word:
    found = relations.some_outputs(transducer, word, ev.alphabet)
    if len(found) != 1:
        how_many = "several outputs; image({w}, T) gives them all" if found else "no output"
        raise NoValue(
            f'on "{spell(word[:40], transducer.symbols)}{"..." * (len(word) > 40)}" the transducer has {how_many}'
        )
    return found[0]


@HANDLERS.operation("image", object, Transducer, basis="automata")
def _image(ev: Evaluator, language: Any, transducer: Transducer) -> Any:
    if (finite_state := regular(ev, language)) is not None:
        return relations.image(transducer, finite_state)
    from lfl.properties.powers.evaluation.conversion import grammar_for

    grammar = grammar_for(ev, language)
    return NotImplemented if grammar is None else grammar_image(transducer, grammar)


@HANDLERS.operation("preimage", object, Transducer, basis="automata")
def _preimage(ev: Evaluator, language: Any, transducer: Transducer, alphabet: Alphabet) -> Any:
    readable = relations.restrict(transducer, RegularLanguage.everything(alphabet))
    return _image(ev, language, inverse(readable))


HANDLERS.operation("inputs", basis="automata")(lambda ev, transducer: relations.inputs(transducer))
HANDLERS.operation("outputs", basis="automata")(lambda ev, transducer: relations.outputs(transducer))
HANDLERS.operation("inverse")(lambda ev, transducer: inverse(transducer))
HANDLERS.operation("compose", basis="automata")(lambda ev, *transducers: reduce(compose, transducers))
HANDLERS.operation("states", Transducer)(lambda ev, transducer: transducer.size)


@HANDLERS.operation("restrict", basis="automata")
def _restrict(ev: Evaluator, transducer: Transducer, language: Any) -> Transducer:
    if (finite_state := regular(ev, language)) is None:
        raise Unsettled("a transducer is restricted to a language that is given as a regular one")
    return relations.restrict(transducer, finite_state)


@HANDLERS.operation("deterministic", Transducer, basis="automata")
def _deterministic(ev: Evaluator, transducer: Transducer) -> Finding:
    if flaw := transducer.flaw:
        return Finding(False, (evidence("transducers.flawed", kind=flaw[0], state=transducer.states[flaw[1]]),))
    return finding(True, "transducer", "it has no second start, and each symbol read leaves at most one way on")


@HANDLERS.operation("functional", basis="automata")
def _functional(ev: Evaluator, transducer: Transducer) -> Finding:
    word = ambiguous_input(transducer, ev.alphabet)
    if word is None:
        return finding(True, "transducer", "any two runs on one input write the same")
    return Finding(False, (evidence("transducers.ambiguous", transducer=transducer, word=word),))


@HANDLERS.operation("equivalent", basis="automata")
def _equivalent(ev: Evaluator, first: Transducer, second: Transducer) -> Finding:
    word = differing_input(first, second, ev.alphabet)
    if word is None:
        return finding(True, "transducer", "they read the same strings, and write the same on each")
    return Finding(False, (evidence("transducers.differing", first=first, second=second, word=word),))
