"""What an iterative learner does on all texts, by induction with invariants and a rank."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import listed
from lfl.evaluator.values import Described, Function, Text
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import FALSE, TRUE, Term, make, number, spread, substitute, variable
from lfl.kernel.typed.types import NAT_SET, NUMBER, fits, set_of
from lfl.learners.learner import content
from lfl.logic.terms import for_all
from lfl.properties.learners.evaluation.guesses import AnyLearner, is_right, require_from, run_on, state_after
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.statements import both, every, failure, given, negated, some

HANDLERS = Handlers()

_STEEP = 16
_FINITE_SETS = make("NatSet", type=set_of(NAT_SET))
_INTEGERS = make("Int", type=NAT_SET)


def followed(ev: Evaluator, learner: AnyLearner) -> Iterative:
    """The learner of a rule that reasons about parameters, and so passes over guesses that it never computes."""
    require(isinstance(learner, Iterative), "this rule is for iterative learners")
    assert isinstance(learner, Iterative)
    require_defined_sets(ev, learner.family)
    return learner


def induction(
    learner: Iterative, target: Term, always: Callable[..., Term], seen: Callable[..., Term]
) -> list[tuple[Term, str]]:
    """What makes `always(h)` true after every text from the target, and `seen(h, x)` for each x in the text."""

    def noticed(h: Term) -> Term:
        return every("x", target, lambda x: given(always(h), seen(learner.after(h, [x]), x)))

    def remembered(h: Term) -> Term:
        def step(x: Term, y: Term) -> Term:
            return given(both(always(h), seen(h, x)), seen(learner.after(h, [y]), x))

        return every("x", target, lambda x: every("y", target, lambda y: step(x, y)))

    return [
        (always(learner.state(learner.first)), "the first guess does not meet the invariant"),
        (learner.for_states(learner.keeps(always, target)), "a step leaves the invariant, or the class"),
        (learner.for_states(noticed), "seeing x does not make the second invariant true of x"),
        (learner.for_states(remembered), "seeing y makes the second invariant false of x"),
    ]


@HANDLERS.proof_rule("invariant", basis="induction on texts")
def invariant(ev: Evaluator, question: Question, always: Function, seen: Function | None = None) -> Finding:
    """By induction on the text: I holds at the start and is kept; seeing x makes J true of x, and it stays so."""
    learner, target, data = followed(ev, question.args[0]), ev.as_set(question.args[1]), question.args[2]
    items = content(data) if question.op == "reverse_locking" else listed(ev, data)
    require_from(ev, target, items)
    language = ev.term_of(target)
    remembers = seen.at if seen else lambda h, x: TRUE
    for formula, complaint in induction(learner, language, always.at, remembers):
        require(ev.judge(formula), complaint)
    if question.op == "reverse_locking":
        require(is_right(ev, run_on(ev, learner, data), target), "the sequence does not give the right guess")
        end, text = state_after(ev, learner, data), [ev.term_of(item) for item in data if item is not None]
        forced = learner.for_states(lambda h: given(always.at(h), learner.same(learner.after(h, text), end)))
        require(ev.judge(forced), "from some guess that meets the invariant, the sequence leads elsewhere")
        template = "the sequence leads to {target} from every guess that a text from it can reach"
    else:

        def right(h: Term) -> Term:
            known = both(always.at(h), *(remembers(h, ev.term_of(item)) for item in items))
            return given(known, make("==", learner.guess(h), language))

        require(ev.judge(learner.for_states(right)), "a wrong guess meets the invariants")
        template = "once the sample has been seen, the only guess that a text from it can reach is {target}"
    return finding(True, "invariant", template, target=target)


def never_locked(ev: Evaluator, learner: AnyLearner, target: Term, text: Text, always: Function) -> Finding:
    """The text is from the target. Reject unless the invariant shows that no continuation of it locks."""
    learner = followed(ev, learner)
    require(ev.judge(always.at(state_after(ev, learner, text))), "the guess after the text does not meet the invariant")
    require(ev.judge(learner.for_states(learner.keeps(always.at, target))), "a step leaves the invariant, or the class")
    unlocked = learner.for_states(lambda h: given(always.at(h), negated(learner.locked(h, target))))
    require(ev.judge(unlocked), "a guess that meets the invariant is locked")
    ev.rely("induction on texts")
    template = "{member} has no locking sequence" + " that starts with {text}" * bool(text)
    template += ": each guess is wrong, or is changed by one of its elements"
    return finding(False, "defeat", template, member=target, text=text)


def convergence_conditions(
    learner: Iterative, target: Term, always: Callable[..., Term], seen: Callable[..., Term]
) -> list[tuple[Term, str]]:
    """The invariants hold on texts from the target, and a guess that has seen all of it is right."""

    def right(h: Term) -> Term:
        known = both(always(h), every("x", target, lambda x: seen(h, x)))
        return given(known, make("==", learner.guess(h), target))

    wrong = "a wrong guess meets the invariants for every element"
    return [*induction(learner, target, always, seen), (learner.for_states(right), wrong)]


def _ranks(rank: Term) -> list[Term]:
    return (
        list(spread([rank], len(rank.type.args))) if rank.type.name == "tuple" and len(rank.type.args) > 1 else [rank]
    )


def _below(new: Term, old: Term) -> Term:
    if old.type.is_set:
        return make("proper_subset", new, old)
    # The strict comparison is for inf, which is its own successor.
    return both(make("<", new, old), make("<=", make("add", new, number(1), type=NUMBER), old))


def _floored(rank: Term, floor: Term) -> Term:
    return make("in", rank, _FINITE_SETS) if rank.type.is_set else make("<=", floor, rank)


def falling(learner: Iterative, target: Term, always: Callable[..., Term], rank: Callable[..., Term]) -> Term:
    """That each change of guess lowers the rank by at least 1."""

    def falls(h: Term, x: Term) -> Term:
        moved, lower = learner.after(h, [x]), FALSE
        for old, new in reversed(list(zip(_ranks(rank(h)), _ranks(rank(moved)), strict=True))):
            lower = make("or", _below(new, old), both(make("subset" if old.type.is_set else "<=", new, old), lower))
        return given(both(always(h), negated(learner.same(moved, h))), lower)

    return learner.for_states(lambda h: every("x", target, lambda x: falls(h, x)))


def is_bounded(
    ev: Evaluator,
    learner: Iterative,
    members: Term,
    target: Term,
    always: Callable[..., Term],
    rank: Callable[..., Term],
) -> Finding:
    """Whether, for each member as the variable `target`, the rank has a floor."""

    def above(floor: Term) -> Term:
        return learner.for_states(
            lambda h: given(always(h), both(*(_floored(each, floor) for each in _ranks(rank(h)))))
        )

    # A floor that is linear in the member's parameters saves the solver a quantifier, and usually is one.
    collection = ev.value(members)
    if isinstance(collection, Described) and collection.op == "family":
        indexed = replace(learner, family=collection)

        def above_linear(p: Term) -> Term:
            sizes = [make("abs", each, type=NUMBER) for each in indexed.components(p) if each.type == NUMBER]
            floor = make("mul", number(-_STEEP), make("add", number(1), number(0), *sizes, type=NUMBER), type=NUMBER)
            return substitute(above(floor), {target: indexed.guess(p)})

        with suppress(Unsettled):
            if failure(ev, indexed.for_states(above_linear)) is None:
                return Finding(True)
    return ev.judge(for_all([(target, members)], some("b", _INTEGERS, above)))


@HANDLERS.proof_rule("convergence", basis="induction on texts")
def convergence(ev: Evaluator, question: Question, always: Function, seen: Function, rank: Function) -> Finding:
    """The rank makes the guesses settle. The last guess has seen every element, and so it is right."""
    learner = followed(ev, question.args[0])
    ordered = all(fits(each.type, NUMBER, {}) or fits(each.type, NAT_SET, {}) for each in _ranks(rank.term.args[-1]))
    require(ordered, "the rank must be a number, a finite set of natural numbers, or a tuple of these")
    members = question.term.args[1]
    require(members.type.element.is_set, "the class has no members")
    target = variable("L", members.type.element)
    holds, ranked = partial(always.at, target), partial(rank.at, target)
    conditions = convergence_conditions(learner, target, holds, partial(seen.at, target))
    conditions.append((falling(learner, target, holds, ranked), "the rank does not fall at some change of guess"))
    for formula, complaint in conditions:
        require(ev.judge(for_all([(target, members)], formula)), complaint)
    require(is_bounded(ev, learner, members, target, holds, ranked), "the rank is not bounded below")
    template = "on a text for a member L, each change of guess h lowers {rank}, which is bounded below; "
    template += "once x has been seen, {seen} holds for ever, and that leaves only the right guess"
    return finding(True, "convergence", template, rank=rank.term.args[-1], seen=seen.term.args[-1])
