"""Locking sequences and characteristic samples, for all continuations at once."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Explained, Finding, Note, finding, note, require
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.learners.enumerating import Enumerating, EnumeratingRun
from lfl.kernel.learners.guesses import AnyLearner, family_of, is_conservative, is_set_driven, run_on
from lfl.kernel.learners.iterative import Iterative, IterativeRun
from lfl.kernel.learners.samples import small_elements
from lfl.kernel.learners.statements import both, deciding, every, failure, given, negated, some
from lfl.kernel.listings import small_listing
from lfl.kernel.registry import operation, proof_rule
from lfl.kernel.regular import regular
from lfl.kernel.values import Function, Text, write
from lfl.languages.contextfree.grammar import Grammar
from lfl.learners.learner import Run, content
from lfl.learners.regular import RegularLearner
from lfl.logic.limits import NoValue, Unsettled
from lfl.logic.terms import TRUE, Term, make

_LONGEST_SOUGHT = 2000
_UNROLLED = 2


@dataclass(frozen=True)
class NoSequence:
    """The value of `locking_sequence` when there is provably none."""

    notes: tuple[Note, ...] = field(compare=False)


@write.register
def _write(value: NoSequence) -> Term:
    raise NoValue("there is no locking sequence")


def stray(ev: Evaluator, target: Any, text: Sequence[Any]) -> Finding | None:
    """Why the text is not from the target, if it is not."""
    for item in content(text):
        if not ev.contains(target, item):
            return finding(False, "stray", "{item} is not in {target}", item=item, target=target)
    return None


def is_right(ev: Evaluator, run: Run, target: Any) -> Finding:
    guess = run.guess()
    same = ev.equal(ev.as_set(guess), target)
    if same:
        return finding(True, "guess", "the guess is {target}", target=target)
    return Finding(
        False, (note("guess", "the guess is {guess}, not {target}", guess=guess, target=target), *same.notes)
    )


def _arrives(ev: Evaluator, learner: AnyLearner, target: Any, text: Sequence[Any]) -> Finding:
    """Whether the text is from the target, and the guess after it is the target."""
    wrong = stray(ev, target, text)
    return is_right(ev, run_on(ev, learner, text), target) if wrong is None else wrong


def state_after(ev: Evaluator, learner: Iterative, text: Sequence[Any]) -> Term:
    run = run_on(ev, learner, text)
    assert isinstance(run, IterativeRun)
    return learner.state(run.state)


def _and(found: Finding, template: str, **values: Any) -> Finding:
    return Finding(True, (*found.notes, note("locked", template, **values)))


@operation("locking", AnyLearner)
def _locking(ev: Evaluator, learner: AnyLearner, target: Any, text: Text | NoSequence) -> Any:
    if isinstance(text, NoSequence):
        return Finding(False, text.notes)
    target = ev.as_set(target)
    with deciding(ev):
        found = _arrives(ev, learner, target, text)
        if not found:
            return found
        if is_conservative(learner):
            return _and(found, "the learner keeps a guess that fits the data, so {text} locks", text=text)
        if not isinstance(learner, Iterative):
            return NotImplemented
        mover = failure(ev, learner.unmoved(state_after(ev, learner, text), ev.term_of(target)))
        if mover is None:
            return _and(found, "no element of it moves the guess, so {text} locks", text=text)
        moved = run_on(ev, learner, (*text, *mover)).guess()
        return finding(
            False, "continuation", "going on with {item} changes the guess to {guess}", item=mover[0], guess=moved
        )


@operation("flatten")
def _flat_locking(ev: Evaluator, flattener: Flattener, term: Term, args: Sequence[Term]) -> Any:
    """`locking` of a given iterative learner, for a language and items that depend on variables."""
    if term.op != "locking" or term.args[0].free or args[2].op != "list":
        return NotImplemented
    learner, target = ev.value(term.args[0]), term.args[1]
    if not isinstance(learner, Iterative):
        return NotImplemented
    items = [item for item in args[2].args if item.op != "pause"]
    inside, state = both(*(make("in", item, target) for item in items)), learner.state(learner.first)
    for item in items:
        state = learner.after(state, [item])
        flattener.need(flattener.flat(given(inside, learner.valid(state))), "the learner leaves its class")
    return flattener.flat(both(inside, learner.locked(state, target)))


@operation("reverse_locking", AnyLearner)
def _reverse_locking(ev: Evaluator, learner: AnyLearner, target: Any, text: Text) -> Any:
    target = ev.as_set(target)
    with deciding(ev):
        found = _arrives(ev, learner, target, text)
        return found and _forced(ev, learner, target, content(text))


@operation("characteristic", AnyLearner)
def _characteristic(ev: Evaluator, learner: AnyLearner, target: Any, sample: Any) -> Any:
    if small_listing(ev, sample) is None and ev.apply("size", sample) == math.inf:
        return finding(False, "sample", "the sample is infinite")
    target, items = ev.as_set(target), _sample(ev, sample)
    with deciding(ev):
        found = _arrives(ev, learner, target, items)
        return found and _forced(ev, learner, target, items)


def _sample(ev: Evaluator, sample: Any) -> tuple[Any, ...]:
    items = small_listing(ev, sample)
    if items is None:
        raise Unsettled("a characteristic sample must be a finite set that can be listed")
    return content(items)


def _forced(ev: Evaluator, learner: AnyLearner, target: Any, data: Sequence[Any]) -> Any:
    """Given that the data, in this order, give the target: whether a theorem says that any text with them does."""
    right = finding(True, "guess", "the guess is {target}", target=target)
    if is_set_driven(learner) and is_conservative(learner):
        return _and(
            right, "the learner ignores order and keeps a guess that fits, so more data from it changes nothing"
        )
    if not isinstance(learner, Enumerating) or not is_right(ev, EnumeratingRun(ev, learner, data), target):
        return NotImplemented
    # The target always qualifies. Another member M is held only if a tell-tale of M lies within the target.
    members, language = ev.term_of(learner.collection), ev.term_of(target)

    def never_held(rival: Term) -> Term:
        common = make("inter", rival, language, type=rival.type)
        fits = both(*(make("in", ev.term_of(item), rival) for item in data), negated(make("==", rival, language)))
        return given(
            fits, some("N", members, lambda n: both(make("subset", common, n), make("proper_subset", n, rival)))
        )

    if failure(ev, every("M", members, never_held)) is not None:
        return NotImplemented
    return _and(right, "no other member that holds this data has a tell-tale within it")


@proof_rule("upset")
def upset(ev: Evaluator, question: Question, other: Text) -> Finding:
    """The text is from L, and shows the claim false when it is run."""
    learner, target, data = question.args[0], ev.as_set(question.args[1]), question.args[2]
    require_from(ev, target, other)
    if question.op == "characteristic":
        require(set(_sample(ev, data)) <= set(other), "{text} does not hold the whole sample", text=other)
        found = is_right(ev, run_on(ev, learner, other), target)
        require(not found, "{text} gives the right guess", text=other)
        return Finding(False, (note("text", "{text} holds the sample, but {why}", text=other, why=found.notes[0]),))
    require(isinstance(data, Text), "there is no sequence to add to")
    after = question.op == "locking"
    alone, together = (run_on(ev, learner, text) for text in (data, (*data, *other) if after else (*other, *data)))
    require(not same_guess(ev, alone, together), "{text} does not change the guess", text=other)
    template = ("going on with {text}" if after else "putting {text} first") + " changes the guess to {guess}"
    if isinstance(together.guess(), Grammar):
        template += ", which has other rules"
    return finding(False, "continuation", template, text=other, guess=together.guess())


def require_from(ev: Evaluator, target: Any, text: Sequence[Any]) -> None:
    wrong = stray(ev, target, text)
    require(True if wrong is None else wrong, "{text} is not a text from the language", text=text)


def same_guess(ev: Evaluator, one: Run, other: Run) -> bool:
    """False only if the guesses surely differ: in their parameters, their numbers of rules, or their languages."""
    if isinstance(one, IterativeRun) and isinstance(other, IterativeRun):
        return ev.equal(one.state, other.state).holds
    first, second = one.guess(), other.guess()
    if isinstance(first, Grammar) and isinstance(second, Grammar) and len({*first.rules}) != len({*second.rules}):
        return False
    return ev.equal(ev.as_set(first), ev.as_set(second)).holds


def require_always(ev: Evaluator, formula: Term, complaint: str) -> None:
    """Reject the proof unless a closed formula holds. A `forall` that fails says where."""
    require(ev.judge(formula), complaint)


@proof_rule("invariant")
def invariant(ev: Evaluator, question: Question, always: Function, seen: Function | None = None) -> Finding:
    """By induction on the text: I holds at the start and is kept; seeing x makes J true of x, and it stays so."""
    learner, target, data = question.args[0], ev.as_set(question.args[1]), question.args[2]
    require(isinstance(learner, Iterative), "this rule is for iterative learners")
    items = content(data) if question.op == "reverse_locking" else _sample(ev, data)
    require_from(ev, target, items)
    language = ev.term_of(target)
    remembers = seen.at if seen else lambda h, x: TRUE
    for formula, complaint in induction(learner, language, always.at, remembers):
        require_always(ev, formula, complaint)
    if question.op == "reverse_locking":
        require(is_right(ev, run_on(ev, learner, data), target), "the sequence does not give the right guess")
        end, text = state_after(ev, learner, data), [ev.term_of(item) for item in data if item is not None]
        forced = learner.for_states("forall", lambda h: given(always.at(h), learner.same(learner.after(h, text), end)))
        require_always(ev, forced, "from some guess that meets the invariant, the sequence leads elsewhere")
        template = "the sequence leads to {target} from every guess that a text from it can reach"
    else:

        def right(h: Term) -> Term:
            known = both(always.at(h), *(remembers(h, ev.term_of(item)) for item in items))
            return given(known, make("==", learner.guess(h), language))

        require_always(ev, learner.for_states("forall", right), "a wrong guess meets the invariants")
        template = "once the sample has been seen, the only guess that a text from it can reach is {target}"
    return finding(True, "invariant", template, target=target)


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
        (learner.for_states("forall", learner.keeps(always, target)), "a step leaves the invariant, or the class"),
        (learner.for_states("forall", noticed), "seeing x does not make the second invariant true of x"),
        (learner.for_states("forall", remembered), "seeing y makes the second invariant false of x"),
    ]


@operation("locking_sequence", AnyLearner)
def _locking_sequence(ev: Evaluator, learner: AnyLearner, target: Any) -> Any:
    """A candidate, which `locking` then checks; or a proof that there is none."""
    target = ev.as_set(target)
    with deciding(ev):
        why = never_guessed(ev, learner, target)
        if why is not None:
            return Explained(NoSequence(why), why)
        if isinstance(learner, Iterative):
            return _iterative_sequence(ev, learner, target)
        if isinstance(learner, RegularLearner) and (language := regular(ev, target)) is not None:
            return Text(learner.locking_sequence(language))
        if not is_conservative(learner):
            return NotImplemented
        run, text, changed = run_on(ev, learner, ()), [], True
        elements = islice(small_elements(ev, target), _LONGEST_SOUGHT)
        while not (changed and is_right(ev, run, target)):
            if (item := next(elements, None)) is None:
                raise Unsettled("no locking sequence was found among the first elements")
            text.append(item)
            changed = run.see(item)
        return Text(text)


def never_guessed(ev: Evaluator, learner: AnyLearner, target: Any) -> tuple[Note, ...] | None:
    """Why no text locks onto the target, where the learner's class or its moves show that."""
    if isinstance(learner, Iterative):
        language = ev.term_of(target)
        if failure(ev, learner.for_states("forall", lambda h: negated(learner.locked(h, language)))) is None:
            template = "each guess is either not {target}, or is moved by one of its elements"
            return (note("unlockable", template, target=target),)
    elif isinstance(learner, Enumerating) or learner.exact:
        member = ev.contains(family_of(learner), target)
        if not member and not (isinstance(learner, Enumerating) and is_right(ev, run_on(ev, learner, ()), target)):
            template = "the learner never guesses {target}, which is not in {family}"
            return note("unlockable", template, target=target, family=family_of(learner)), *member.notes
    return None


def no_text_reaches(
    learner: Iterative, target: Term, length: int, condition: Callable[[Term, list[Term]], Term]
) -> Term:
    """That no text of this length from the target meets `condition(state, items)`."""

    def over(chosen: list[Term]) -> Term:
        if len(chosen) == length:
            return negated(condition(learner.after(learner.state(learner.first), chosen), chosen))
        return every("x", target, lambda x: over([*chosen, x]))

    return over([])


def _iterative_sequence(ev: Evaluator, learner: Iterative, target: Any) -> Text:
    """The shortest if it is very short; otherwise keep showing the least element that moves the guess."""
    language = ev.term_of(target)
    if ev.holds(learner.locked(learner.state(learner.first), language)):
        return Text()
    for length in range(1, _UNROLLED + 1):
        found = failure(ev, no_text_reaches(learner, language, length, lambda h, _: learner.locked(h, language)))
        if found is not None:
            return Text(found)
    run, text = IterativeRun(ev, learner), list[Any]()
    visited = {run.state}
    while (mover := failure(ev, learner.unmoved(learner.state(run.state), language))) is not None:
        run.see(mover[0])
        text.append(mover[0])
        if run.state in visited or len(text) > _LONGEST_SOUGHT:
            break
        visited.add(run.state)
    if mover is None and is_right(ev, run, target):
        return Text(text)
    raise Unsettled("no locking sequence was found, and none was ruled out")
