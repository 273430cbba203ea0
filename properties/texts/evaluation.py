"""Infinite texts: their content, and a learner's guesses on them in the limit."""

from collections.abc import Callable
from typing import Any

from lfl.evaluator.core.arithmetic import whole
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import MAX_LISTED
from lfl.evaluator.values import Function, Text
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.kernel.typed.terms import NAT, Term, make, number
from lfl.kernel.typed.types import NUMBER
from lfl.languages.regular import RegularLanguage
from lfl.learners.regular import Rote
from lfl.logic.terms import successor
from lfl.properties.learners.evaluation.guesses import AnyLearner, is_conservative, is_right, run_on, state_after, stray
from lfl.properties.learners.evaluation.invariants import followed
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.statements import both, every, failure, given, negated, some

HANDLERS = Handlers()

Condition = Callable[[Term], Term]


def _from_on(first: Term, body: Condition) -> Term:
    return every("n", NAT, lambda n: given(make("<=", first, n), body(n)))


def _again_and_again(first: Term, body: Condition) -> Term:
    return every("m", NAT, lambda m: some("n", NAT, lambda n: both(make("<=", m, n), make("<=", first, n), body(n))))


def require_items(ev: Evaluator, text: Function) -> None:
    """Raise `NoValue` if an item has none. A learner that ignores its items would not show it."""
    failure(ev, every("n", NAT, lambda n: make("==", text.at(n), text.at(n))))


def _item_count(number: Any) -> int:
    return whole(number, "the number of items", 0)


@HANDLERS.operation("take")
def take(ev: Evaluator, text: Function, count: Any) -> Text:
    if (count := _item_count(count)) > MAX_LISTED:
        raise TooLarge(f"at most {MAX_LISTED:,} items of a text are listed")
    items = []
    for n in range(count):
        check_deadline()
        items.append(ev.call(text, n))
    return Text(items)


@HANDLERS.operation("text_for")
def _text_for(ev: Evaluator, text: Function, language: Any) -> Finding:
    target = ev.term_of(ev.as_set(language))
    inside = ev.judge(every("n", NAT, lambda n: make("in", text.at(n), target)))
    if not inside:
        return Finding(False, (note("text", "an item is not in {target}", target=target), *inside.notes))
    shown = ev.judge(every("x", target, lambda x: some("n", NAT, lambda n: make("==", text.at(n), x))))
    if not shown:
        return Finding(False, (note("text", "an element of {target} never comes", target=target), *shown.notes))
    return finding(True, "text", "each item is in {target}, and each of its elements comes", target=target)


def mover(ev: Evaluator, learner: AnyLearner, text: Function, count: int) -> int | None:
    """The first n from `count` on whose item may change the guess that the first `count` items give."""
    seen = take(ev, text, count)
    if isinstance(learner, Iterative):
        state = state_after(ev, learner, seen)

        def keeps(item: Term) -> Term:
            return learner.same(learner.after(state, [item]), state)

    else:
        require(is_conservative(learner), "the learner is not iterative, and need not keep a guess that fits the data")
        ev.rely("conservativeness")
        guess = ev.as_set(run_on(ev, learner, seen).guess())
        require(stray(ev, guess, seen) is None, "the guess after {count} items does not hold them", count=count)

        def keeps(item: Term) -> Term:
            return make("in", item, ev.term_of(guess))

    found = failure(ev, _from_on(number(count), lambda n: keeps(text.at(n))))
    return None if found is None else int(found[0])


@HANDLERS.proof_rule("settles", basis="induction on texts")
def _settles(ev: Evaluator, question: Question, count: Any) -> Finding:
    (learner, text, *goal), count = question.args, _item_count(count)
    require_items(ev, text)
    late = mover(ev, learner, text, count)
    require(late is None, "the item for n = {n} does not fit the guess after {count} items", n=late, count=count)
    run = run_on(ev, learner, take(ev, text, count))
    template = "after {count} item" + "s" * (count != 1) + " the guess is {guess}, and no later one changes it"
    settled = note("settled", template, count=count, guess=run.guess())
    if question.op == "eventually_in":
        right = ev.contains(goal[0], ev.as_set(run.guess()))
    else:
        right = is_right(ev, run, ev.as_set(goal[0])) if goal else Finding(True)
    return Finding(right.holds, (settled, *(() if right else right.notes)))


@HANDLERS.proof_rule("trajectory", basis="induction on texts")
def _trajectory(ev: Evaluator, question: Question, count: Any, states: Function) -> Finding:
    learner, (text, *goal) = followed(ev, question.args[0]), question.args[1:]
    count = _item_count(count)
    require_items(ev, text)
    actual = state_after(ev, learner, take(ev, text, count))
    first = number(count)
    agrees = ev.holds(learner.same(states.at(first), actual))
    require(agrees, "after {count} items the parameters are {actual}", count=count, actual=actual)

    def stays(n: Term) -> Term:
        return learner.same(states.at(n), states.at(successor(n)))

    def follows(n: Term) -> Term:
        following = states.at(successor(n))
        step = learner.same(learner.after(states.at(n), [text.at(n)]), following)
        return both(learner.valid(following), step)

    wrong = failure(ev, _from_on(first, follows))
    require(wrong is None, "the item for n = {n} does not lead to the next parameters given", n=wrong and wrong[0])
    course = note(
        "trajectory", "from n = {count} on, the parameters after n items are {states}", count=count, states=states
    )

    def verdict(holds: bool, why: str, **values: Any) -> Finding:
        return Finding(holds, (course, note("limit of a text", why, **values)))

    if question.op == "eventually_in":
        members = ev.term_of(ev.as_set(goal[0]))
        if ev.holds(_again_and_again(first, lambda n: negated(make("in", learner.guess(states.at(n)), members)))):
            return verdict(False, "the guess leaves {members} infinitely often", members=members)
        return verdict(True, "from some point on, each guess is in {members}", members=members)
    if ev.holds(_again_and_again(first, lambda n: negated(stays(n)))):
        return verdict(False, "they change infinitely often")
    if not goal:
        return verdict(True, "they change only finitely often")
    target = ev.term_of(ev.as_set(goal[0]))
    wrong_for_good = ev.holds(
        _again_and_again(first, lambda n: negated(make("==", learner.guess(states.at(n)), target)))
    )
    return verdict(
        not wrong_for_good, "they settle, on " + "another set than " * wrong_for_good + "{target}", target=target
    )


@HANDLERS.proof_rule("outgrows")
def _outgrows(ev: Evaluator, question: Question) -> Finding:
    learner, text, *_ = question.args
    require(isinstance(learner, Rote), "the rule is about `learner(Finite)`")
    strings = ev.term_of(RegularLanguage.everything(learner.family.alphabet))
    foreign = failure(ev, every("n", NAT, lambda n: make("in", text.at(n), strings)))
    require(foreign is None, "the item for n = {n} has a symbol that the learner lacks", n=foreign and foreign[0])

    def longer(m: Term) -> Term:
        return some("n", NAT, lambda n: make("<", m, make("len", text.at(n), type=NUMBER)))

    bound = failure(ev, every("m", NAT, longer))
    require(bound is None, "no item is longer than {bound}", bound=bound and bound[0])
    return finding(False, "limit of a text", "each guess is finite, and a longer string always comes to change it")
