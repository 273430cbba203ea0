"""The learners with an oracle as values, their locking, and characteristic samples of the substitution learners."""

from functools import partial
from typing import Any

from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import listed
from lfl.evaluator.values import Text, write
from lfl.kernel.checkers.learners.characteristic import forces
from lfl.kernel.typed.terms import Term, make, number
from lfl.kernel.typed.types import STRING, learner_of
from lfl.languages.words import Alphabet
from lfl.learners.features import IIL
from lfl.learners.lattice import LatticeLearner
from lfl.learners.oracle import OracleLearner
from lfl.learners.substitutable import Substituting
from lfl.properties.contextfree.evaluation.inclusion import evidently_within
from lfl.properties.distributional.evaluation.samples import target_of
from lfl.properties.learners.evaluation.guesses import is_right, stray

HANDLERS = Handlers()


@HANDLERS.operation("iil")
def _iil(ev: Evaluator, language: Any, alphabet: Alphabet) -> IIL:
    return IIL(target_of(ev, language, alphabet))


@HANDLERS.operation("lattice_learner")
def _lattice_learner(ev: Evaluator, language: Any, most: Any = 1, *, alphabet: Alphabet) -> LatticeLearner:
    return LatticeLearner(target_of(ev, language, alphabet), whole(most, "the number of contexts", 0))


@write.register
def _written(learner: OracleLearner) -> Term:
    language = learner.target.identity
    assert isinstance(language, Term)
    name, *sizes = ("lattice_learner", learner.most_contexts) if isinstance(learner, LatticeLearner) else ("iil",)
    return make(str(name), language, *map(number, sizes), type=learner_of(STRING), alphabet=learner.target.symbols)


@HANDLERS.operation("locking", OracleLearner, object, Text, basis="conservativeness")
def _locking(ev: Evaluator, learner: OracleLearner, target: Any, text: Text) -> Any:
    """No trial fails an IIL guess that is the oracle's language, and the lattice learner keeps one shown to be."""
    target, run = ev.as_set(target), learner.run(text)
    if stray(ev, target, text) is not None or not is_right(ev, run, target):
        return NotImplemented
    if isinstance(learner, LatticeLearner):
        kept = learner.target.includes(run.guess())
    else:
        kept = ev.equal(target, ev.as_set(ev.value(_written(learner).args[0]))).holds
    if not kept:
        return NotImplemented
    return finding(True, "locked", "the guess is {target}, and no answer of the oracle can change it", target=target)


@HANDLERS.operation("characteristic", Substituting, basis="grammars")
def _characteristic(ev: Evaluator, learner: Substituting, target: Any, sample: Any) -> Any:
    target, words = ev.as_set(target), listed(ev, sample)
    run = learner.run(words)
    if stray(ev, target, words) is not None or not is_right(ev, run, target):
        return NotImplemented
    within = partial(evidently_within, ev.find)
    if not ev.contains(learner.family, target) or not forces(words, run.guess(), *learner.frame, within):
        return NotImplemented
    why = "no guess goes beyond {target}, which is in {family}, and any guess that derives the sample derives all of it"
    return finding(True, "characteristic", why, target=target, family=learner.family)
