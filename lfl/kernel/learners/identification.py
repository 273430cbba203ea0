"""Whether a learner identifies a class in the limit."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.core.sets import belongs
from lfl.kernel.evaluator import NO_VARIABLES, Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Rejected, finding, note, require
from lfl.kernel.flat import sets
from lfl.kernel.flat.classes import Part
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.learners import order
from lfl.kernel.learners.enumerating import Enumerating, Members
from lfl.kernel.learners.guesses import AnyLearner, family_of, run_on
from lfl.kernel.learners.iterative import Iterative
from lfl.kernel.learners.locking import (
    is_right,
    never_guessed,
    require_always,
    require_from,
    same_guess,
    state_after,
)
from lfl.kernel.learners.statements import every, given, negated
from lfl.kernel.procedures import satisfy
from lfl.kernel.registry import operation, proof_rule
from lfl.kernel.values import Function, Text, finite_set
from lfl.learners.learner import Learner, content
from lfl.learners.substitutable import Substituting
from lfl.logic import formulas as f
from lfl.logic.limits import Unsettled
from lfl.logic.terms import TRUE, Term, make
from lfl.logic.types import INT

_THEOREMS = {
    "Finite": "Gold's theorem on the finite languages",
    "Co": "the theorem on the first unseen strings",
    "Reversible": "Angluin's theorem on reversible languages",
    "Substitutable": "Clark and Eyraud's theorem, as extended by Yoshinaka",
}


def _within(ev: Evaluator, collection: Any, family: Any) -> Finding:
    return Finding(True) if collection == family else ev.subset(collection, family)


def _have_telltales(ev: Evaluator, collection: Any, family: Any) -> bool:
    if ev.decide("identifiable", family):
        return True
    if collection == family:
        return False
    whole = ev.term_of(family)
    return ev.holds(every("L", ev.term_of(collection), lambda member: make("has_telltale", whole, member)))


@operation("identifies", AnyLearner, frozenset)
def _no_members(ev: Evaluator, learner: AnyLearner, collection: frozenset[Any]) -> Any:
    return NotImplemented if collection else finding(True, "vacuous", "this holds only because the class is empty")


@operation("identifies", Learner | Enumerating)
def _identifies(ev: Evaluator, learner: Learner | Enumerating, collection: Any) -> Any:
    """A standard learner identifies the members of its class. An exact one guesses nothing else."""
    family = family_of(learner)
    if isinstance(learner, Enumerating):
        if not (learner.cautious and _within(ev, collection, family) and _have_telltales(ev, collection, family)):
            return NotImplemented
        ev.rely("Angluin's theorem")
        run_on(ev, learner, ())  # the members must be in an order
        return finding(
            True, "theorem", "every member of {family} has a tell-tale, and the learner waits for it", family=collection
        )
    if not learner.exact and family.name != "Substitutable":
        return NotImplemented
    inside = _within(ev, collection, family)
    if not learner.exact and not (inside and _within(ev, collection, Family("ContextFree", (), family.alphabet))):
        return NotImplemented
    if not inside:
        return Finding(
            False, (note("theorem", "the learner guesses only members of {family}", family=family), *inside.notes)
        )
    ev.rely(_THEOREMS.get(family.name, "the theorem on collected grammars"))
    members = "member" if learner.exact else "context-free member"
    return Finding(
        True, (note("theorem", f"the learner identifies every {members} of {{family}}", family=family), *inside.notes)
    )


@proof_rule("unlearnable")
def unlearnable(ev: Evaluator, question: Question) -> Finding:
    found = ev.decide("identifiable", question.args[1])
    require(not found, "some learner does identify the class")
    return Finding(False, (note("theorem", "no learner identifies the class"), *found.notes))


def _require_member(ev: Evaluator, question: Question, member: Any, text: Text) -> None:
    inside = belongs(ev, question.hints[0], NO_VARIABLES, question.args[1])
    require(inside, "{member} is not a member of the class", member=member)
    require_from(ev, member, text)


@proof_rule("defeat")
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


@proof_rule("no_lock")
def no_lock(ev: Evaluator, question: Question, member: Any, text: Text, always: Function | None = None) -> Finding:
    """If a learner identifies a countable L, every text from L extends to a locking sequence (Blum and Blum 1975).

    Without an invariant: the text, followed by the rest of L, leaves an iterative learner at a wrong guess.
    """
    learner, member = question.args[0], ev.as_set(member)
    _require_member(ev, question, member, text)
    language = question.hints[0]
    _require_countable(ev, language)
    if not isinstance(learner, Iterative):
        return Finding(False, _out_of_reach(ev, learner, member, text))
    state = state_after(ev, learner, text)
    if always is None:
        shown = [ev.term_of(item) for item in content(text)]
        require_always(ev, learner.stuck(state, language, shown), "an element that the text lacks moves the guess")
        run = run_on(ev, learner, text)
        require(not is_right(ev, run, member), "the guess after the text is right")
        template = "on {text}, then the rest of {member}, " if text else "on any text for {member}, "
        return finding(
            False, "defeat", template + "the guess stays {guess}", member=member, text=text, guess=run.guess()
        )
    ev.rely("Blum and Blum's theorem")
    require_always(ev, always.at(state), "the guess after the text does not meet the invariant")
    require_always(
        ev,
        learner.for_states("forall", learner.keeps(always.at, language)),
        "a step leaves the invariant, or the class",
    )
    unlocked = learner.for_states("forall", lambda h: given(always.at(h), negated(learner.locked(h, language))))
    require_always(ev, unlocked, "a guess that meets the invariant is locked")
    template = "{member} has no locking sequence" + " that starts with {text}" * bool(text)
    template += ": each guess is wrong, or is changed by one of its elements"
    return finding(False, "defeat", template, member=member, text=text)


def _require_countable(ev: Evaluator, language: Term) -> None:
    """An uncountable set has no text, so no learner fails on it."""
    if language.type.element.name != "string" and ev.elements(ev.value(language)) is None:
        for each in sets.alternatives(Flattener(ev), language):
            order.require_countable(each.variables, "points")


def _out_of_reach(ev: Evaluator, learner: AnyLearner, member: Any, text: Text) -> tuple[Any, ...]:
    if isinstance(learner, Substituting):
        guess = ev.as_set(run_on(ev, learner, text).guess())
        within = ev.subset(guess, member)
        require(not within, "the guess after the text is within the member")
        template = "the guess after {text} goes beyond {member}, and no later guess is smaller"
        return note("defeat", template, text=text, member=member), *within.notes
    why = never_guessed(ev, learner, member)
    if why is not None:
        return why
    require(isinstance(learner, Enumerating), "the learner may guess this member")
    assert isinstance(learner, Enumerating)
    if learner.cautious:
        require(not is_right(ev, run_on(ev, learner, ()), member), "the first guess is this member")
        require(not ev.decide("has_telltale", learner.collection, member), "this member has a tell-tale")
        return (note("unlockable", "the learner never guesses {member}, which has no tell-tale", member=member),)
    members = Members(ev, learner)
    points = sets.generic(Flattener(ev), ev.term_of(member))

    def covers(part: Part) -> Term:
        point = members.flat.point
        pairs = zip(point.args, points.element.args, strict=True) if point.op == "tuple" else [(point, points.element)]
        placed = dict(pairs)
        if any(each.type == INT and term.type != INT for each, term in placed.items()):
            raise Unsettled("the member's points are of another sort than those of the class")
        return f.forall(points.variables, f.implies(points.condition, f.instantiate(members.inside(part), placed)))

    index = members.first(covers)
    if index is None or ev.equal(members.member(index), member):
        raise Rejected(note("rejection", "no earlier member holds {member}", member=member))
    template = "the learner never gets to {member}, as the earlier member {larger} holds all of it"
    return (note("unlockable", template, member=member, larger=members.member(index)),)


def _is_wanted(members: Members, part: Part, collection: Any) -> Term:
    """True at least where the member of this part is in the class."""
    if collection != members.collection:
        with suppress(Unsettled):
            flattener = Flattener(members.ev)
            inside, defined = flattener.formula(
                lambda: sets.member(flattener, part.term, members.ev.term_of(collection))
            )
            return f.implies(defined, inside)
    return TRUE


def misplaced(members: Members, collection: Any) -> tuple[Term, Part] | None:
    """That this part's member is in the class, properly within an earlier one, and equal to none before that."""
    parts = members.flat.parts
    if len(parts) != 1 or not order.is_comparable(parts[0].parameters):
        return None
    (part,), (larger,), (twin,) = parts, members.copies(), members.copies()
    alike = [twin.valid, order.row_before(twin.parameters, larger.parameters)]
    alike += [members.included(twin, part), members.included(part, twin)]
    conditions = [part.valid, larger.valid, order.row_before(larger.parameters, part.parameters)]
    conditions += [members.proper(part, larger), f.not_(f.exists(twin.parameters, f.all_of(alike)))]
    return f.all_of([*conditions, _is_wanted(members, part, collection)]), part


@proof_rule("ordering")
def ordering(ev: Evaluator, question: Question) -> Finding:
    """Each earlier member lacks an element of the target, which the text shows in the end (Gold 1967)."""
    learner, collection = question.args
    require(isinstance(learner, Enumerating) and not learner.cautious, "this rule is for `by_enumeration`")
    require(_within(ev, collection, learner.collection), "the class has a member that the learner never guesses")
    members = Members(ev, learner)
    if exact := misplaced(members, collection):
        wrong = [exact[0]]
    else:
        # Without an order on formulas, only members with no parameters may be nested, the smaller first.
        pairs = [
            (i, small, j, large)
            for i, small in enumerate(members.flat.parts)
            for j, large in enumerate(members.copies())
        ]
        wrong = [
            f.all_of([small.valid, large.valid, members.proper(small, large), _is_wanted(members, small, collection)])
            for i, small, j, large in pairs
            if small.parameters or j < i
        ]
    require(all(satisfy(ev, each) is None for each in wrong), "some member may be a proper subset of an earlier one")
    ev.rely("Gold's theorem on enumeration")
    return finding(True, "theorem", "no member is a proper subset of an earlier one, so each wrong guess is ruled out")
