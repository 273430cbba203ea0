"""Making learners and running them on texts."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.evaluator import Env, Evaluator, value_form
from lfl.kernel.findings import Explained, note
from lfl.kernel.learners.enumerating import Enumerating, EnumeratingRun, written_pieces
from lfl.kernel.learners.iterative import Iterative, IterativeRun
from lfl.kernel.learners.statements import deciding
from lfl.kernel.registry import operation
from lfl.kernel.values import Described, Function, Text, combined, literal, write
from lfl.learners.learner import Learner, Run, Trace
from lfl.learners.standard import standard_learner
from lfl.logic.builtins.learners import learner_of
from lfl.logic.limits import NoValue
from lfl.logic.terms import Term, make
from lfl.logic.types import ANY

AnyLearner = Learner | Iterative | Enumerating


@dataclass(frozen=True)
class _Evaluated(Learner):
    ev: Evaluator
    learner: Iterative | Enumerating

    def start(self) -> Run:
        if isinstance(self.learner, Iterative):
            return IterativeRun(self.ev, self.learner)
        return EnumeratingRun(self.ev, self.learner)


def runnable(ev: Evaluator, learner: AnyLearner) -> Learner:
    return learner if isinstance(learner, Learner) else _Evaluated(ev, learner)


def run_on(ev: Evaluator, learner: AnyLearner, text: Iterable[Any]) -> Run:
    with deciding(ev):
        return runnable(ev, learner).run(text)


def is_conservative(learner: AnyLearner) -> bool:
    return learner.conservative if isinstance(learner, Learner) else isinstance(learner, Enumerating)


def is_set_driven(learner: AnyLearner) -> bool:
    return (
        learner.set_driven
        if isinstance(learner, Learner)
        else isinstance(learner, Enumerating) and not learner.cautious
    )


def family_of(learner: AnyLearner) -> Any:
    """The class that the learner is made for."""
    return learner.collection if isinstance(learner, Enumerating) else learner.family  # type: ignore[union-attr]


@value_form("learner", "by_enumeration")
def _learner(ev: Evaluator, term: Term, env: Env) -> AnyLearner:
    collection = ev.value(term.args[0], env)
    if term.op == "learner" and isinstance(collection, Family):
        return standard_learner(collection)
    return Enumerating(collection, tuple(written_pieces(ev, term.args[0], env)), cautious=term.op == "learner")


@operation("iterative")
def _iterative(ev: Evaluator, family: Any, first: Any, move: Function) -> Iterative:
    if not isinstance(family, Described) or family.op != "family":
        raise NoValue("an iterative learner needs a class with parameters, defined with `for`")
    learner = Iterative(family, first, move)
    run_on(ev, learner, ())  # the first guess must have a value
    return learner


@write.register(Learner)
@write.register(Enumerating)
@write.register(Iterative)
def _write(learner: AnyLearner) -> Term:
    pieces = [*map(literal, learner.pieces)] if isinstance(learner, Enumerating) else []
    collection = combined("union", pieces) if len(pieces) > 1 else literal(family_of(learner))
    if len(pieces) > 1 and all(each.op == "set" for each in pieces):
        collection = make("set", *(each.args[0] for each in pieces), type=collection.type)
    member = collection.type.element
    item = member.element if member.is_set else ANY
    if isinstance(learner, Iterative):
        first = learner.state(learner.first)
        return make("iterative", collection, first, learner.move.term, type=learner_of(item, first.type))
    hasty = isinstance(learner, Enumerating) and not learner.cautious
    return make("by_enumeration" if hasty else "learner", collection, type=learner_of(item))


@operation("call", AnyLearner)
def _guess(ev: Evaluator, learner: AnyLearner, text: Text) -> Any:
    with deciding(ev):
        return runnable(ev, learner)(text)


def _traced(ev: Evaluator, learner: AnyLearner, text: Text) -> Trace:
    with deciding(ev):
        return runnable(ev, learner).trace(text)


@operation("trace", AnyLearner)
def _trace(ev: Evaluator, learner: AnyLearner, text: Text) -> Explained:
    trace = _traced(ev, learner, text)
    notes = [note("guess", "at the start: {guess}", guess=trace.first_guess)]
    for place, (item, guess, changed) in enumerate(trace.steps, 1):
        template = "{place}. {item}: " + ("changes to {guess}" if changed else "no change")
        notes.append(note("guess", template, place=place, item=item, guess=guess, changed=changed))
    changes, point = trace.mind_changes, trace.convergence_point
    summary = "{changes} mind change" + "s" * (changes != 1) + "; on this text the guess is final from item {point} on"
    notes.append(note("convergence", summary if changes else "no mind change", changes=changes, point=point))
    return Explained(Text([trace.first_guess, *(step.guess for step in trace.steps)]), tuple(notes))


def _changes(ev: Evaluator, learner: AnyLearner, text: Text) -> list[int]:
    """The places, from 1, of the items that change the guess."""
    run_on(ev, learner, text)  # the guess must have a value
    with deciding(ev):
        run = runnable(ev, learner).start()
        return [place for place, item in enumerate(text, 1) if item is not None and run.see(item)]


operation("mind_changes", AnyLearner)(lambda ev, learner, text: len(_changes(ev, learner, text)))
operation("convergence_point", AnyLearner)(lambda ev, learner, text: max(_changes(ev, learner, text), default=0))
