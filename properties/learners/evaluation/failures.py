"""Rules that show a learner to fail on some text for a member of a class."""

from collections.abc import Sequence
from typing import Any

from lfl.evaluator.core.sets import belongs
from lfl.evaluator.evaluator import NO_VARIABLES, Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, note, require
from lfl.evaluator.flat.alternatives import alternatives
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Function, Text, finite_set
from lfl.kernel.typed.terms import Term
from lfl.learners.learner import content
from lfl.learners.substitutable import Substituting
from lfl.properties.learners.evaluation import order
from lfl.properties.learners.evaluation.guesses import is_right, require_from, run_on, same_guess, state_after
from lfl.properties.learners.evaluation.invariants import never_locked
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.locking import overshot

HANDLERS = Handlers()


@HANDLERS.proof_rule("unlearnable")
def unlearnable(ev: Evaluator, question: Question) -> Finding:
    found = ev.decide("identifiable", question.args[1])
    require(not found, "some learner does identify the class")
    return Finding(False, (note("theorem", "no learner identifies the class"), *found.notes))


def _require_member(ev: Evaluator, question: Question, member: Any, text: Text) -> None:
    inside = belongs(ev, question.hints[0], NO_VARIABLES, question.args[1])
    require(inside, "{member} is not a member of the class", member=member)
    require_from(ev, member, text)


@HANDLERS.proof_rule("defeat")
def defeat(ev: Evaluator, question: Question, member: Any, text: Text, loop: Sequence[Any] = ()) -> Finding:
    """The text, then the loop or pauses for ever, is a text for the member, and the guesses do not settle on it."""
    learner, member = question.args[0], ev.as_set(member)
    _require_member(ev, question, member, Text((*text, *loop)))
    require(ev.subset(member, finite_set(content((*text, *loop)))), "the text does not cover the member")
    run = run_on(ev, learner, text)
    if not content(loop):
        found = is_right(ev, run, member)
        require(not found, "the guess after the text is right")
        template = "{text}, then pauses for ever, is a text for {member}, but the guess stays {guess}"
        return finding(False, "defeat", template, text=text, member=member, guess=run.guess())
    require(isinstance(learner, Iterative), "a loop can be checked only for an iterative learner")
    require(same_guess(ev, run, run_on(ev, learner, (*text, *loop))), "the loop does not come back to the same guess")
    changes = sum(run.see(item) for item in loop if item is not None)
    require(changes > 0 or not is_right(ev, run, member), "the guess is right and the loop leaves it alone")
    template = "{text}, then {loop} again and again, is a text for {member}, but the guess "
    template += "never stops changing" if changes else "stays {guess}"
    return finding(False, "defeat", template, text=text, loop=loop, member=member, guess=run.guess())


@HANDLERS.proof_rule("no_lock")
def no_lock(ev: Evaluator, question: Question, member: Any, text: Text, always: Function | None = None) -> Finding:
    """If a learner identifies a countable L, every text from L extends to a locking sequence (Blum and Blum 1975)."""
    learner, member, language = question.args[0], ev.as_set(member), question.hints[0]
    _require_member(ev, question, member, text)
    _require_countable(ev, language)
    if always is not None:
        ev.rely("Blum and Blum's theorem")
        return never_locked(ev, learner, language, text, always)
    if isinstance(learner, Iterative):
        return _stuck(ev, learner, language, text)
    if isinstance(learner, Substituting) and not (within := ev.subset(run_on(ev, learner, text).guess(), member)):
        ev.rely("monotonicity")
        template = "the guess after {text} goes beyond {member}, and no later guess is smaller"
        return Finding(False, (note("defeat", template, text=text, member=member), *within.notes))
    return overshot(ev, learner, member, text)


def _stuck(ev: Evaluator, learner: Iterative, language: Term, text: Text) -> Finding:
    """The text, followed by the rest of the language, leaves the learner at a wrong guess."""
    shown = [ev.term_of(item) for item in content(text)]
    stuck = learner.stuck(state_after(ev, learner, text), language, shown)
    require(ev.judge(stuck), "an element that the text lacks moves the guess")
    run = run_on(ev, learner, text)
    require(not is_right(ev, run, ev.as_set(ev.value(language))), "the guess after the text is right")
    template = "on {text}, then the rest of {member}, " if text else "on any text for {member}, "
    return finding(False, "defeat", template + "the guess stays {guess}", member=language, text=text, guess=run.guess())


@HANDLERS.proof_rule("unlockable")
def unlockable(ev: Evaluator, question: Question, member: Any) -> Finding:
    """A learner has a locking sequence for each countable set that it identifies (Blum and Blum 1975)."""
    _require_member(ev, question, member, Text())
    _require_countable(ev, question.hints[0])
    found = ev.decide("has_locking_sequence", question.args[0], member)
    require(not found, "the member has a locking sequence")
    ev.rely("Blum and Blum's theorem")
    return Finding(False, found.notes)


def _require_countable(ev: Evaluator, language: Term) -> None:
    """An uncountable set has no text, so no learner fails on it."""
    if language.type.element.name != "string" and ev.elements(ev.value(language)) is None:
        for each in alternatives(Flattener(ev), language):
            order.require_countable(each.variables, "points")
