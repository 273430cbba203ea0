"""Members and texts on which a learner fails."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, islice
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.findings import note
from lfl.evaluator.listings import small_listing
from lfl.evaluator.procedures import satisfy
from lfl.evaluator.values import Combination, Text
from lfl.kernel.limits import NoValue, check_deadline
from lfl.kernel.typed.terms import Term, make
from lfl.languages.words import all_words
from lfl.learners.learner import content
from lfl.learners.regular import RegularLearner
from lfl.learners.substitutable import Substituting
from lfl.properties.goals import Goal
from lfl.properties.learners.evaluation.enumerating import Enumerating, Index, Members
from lfl.properties.learners.evaluation.guesses import family_of, is_right, run_on
from lfl.properties.learners.evaluation.identification import misplaced
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.statements import both, deciding, every, failure, negated
from lfl.properties.learners.formulas import no_text_reaches, some_state
from lfl.search.samples import small_elements

_MEMBERS = 8
_EXHAUSTED_UP_TO = 5  # elements of a member on which every text is followed
_MOST_VISITED = 400
_UNROLLED = 3


def small_members(goal: Goal) -> None:
    evaluator, (learner, collection) = goal.evaluator, goal.args
    with deciding(evaluator):
        members = _some_members(goal, collection)
    for member in members:
        if isinstance(learner, Enumerating | RegularLearner):
            goal.offer(False, "unlockable", member)
        if isinstance(learner, Substituting):
            with deciding(evaluator):
                shortest = list(islice(small_elements(evaluator, member), _MEMBERS))
            for count in range(2, len(shortest) + 1):
                goal.offer(False, "no_lock", member, Text(shortest[:count]))
        with suppress(NoValue), deciding(evaluator):
            if (elements := small_listing(evaluator, member, 200)) is not None:
                texts = _failing_texts(goal, learner, evaluator.as_set(member), content(elements))
                if found := next(texts, None):
                    goal.offer(False, "defeat", member, *map(Text, found))


def _some_members(goal: Goal, collection: Any) -> list[Any]:
    """Those of a built-in class have one or two short strings."""
    parts = collection.parts if isinstance(collection, Combination) else [collection]
    built_in = next((each for each in parts if isinstance(each, Family)), None)
    if built_in is None:
        return list(islice(small_elements(goal.evaluator, collection), _MEMBERS))
    words = list(islice(all_words(built_in.alphabet), 7))
    sets = (frozenset(chosen) for size in (1, 2) for chosen in combinations(words, size))
    return [each for each in sets if goal.evaluator.contains(collection, each)]


def _failing_texts(goal: Goal, learner: Any, member: Any, elements: tuple[Any, ...]) -> Iterator[list[tuple[Any, ...]]]:
    """Each is a text that covers the member, perhaps with a loop."""
    evaluator = goal.evaluator
    for text in (elements, elements[::-1]):
        if not is_right(evaluator, run_on(evaluator, learner, text), member):
            yield [text]
    if not isinstance(learner, Iterative) or len(elements) > _EXHAUSTED_UP_TO:
        return
    texts: dict[tuple[Any, frozenset[Any]], tuple[Any, ...]] = {(learner.first, frozenset()): ()}
    queue = list(texts)
    for state, seen in islice(queue, _MOST_VISITED):
        check_deadline()
        text = texts[state, seen]
        covers = len(seen) == len(elements)
        if covers and not is_right(evaluator, run_on(evaluator, learner, text), member):
            yield [text]
        for item in elements:
            node = evaluator.call(learner.move, state, item), seen | {item}
            if node not in texts:
                texts[node] = (*text, item)
                queue.append(node)
            elif covers and node[0] != state and text[: len(texts[node])] == texts[node]:
                yield [texts[node], (*text[len(texts[node]) :], item)]


def unlockable(goal: Goal) -> None:
    evaluator, learner, members = goal.evaluator, goal.args[0], goal.term.args[1]
    if isinstance(learner, Enumerating):
        _skipped(goal, learner, members)
    if not isinstance(learner, Iterative):
        return
    lockable = every("L", members, lambda target: some_state(learner, lambda h: learner.locked(h, target)))
    if found := failure(evaluator, lockable):
        goal.offer(False, "unlockable", found[0])


def stuck(goal: Goal) -> None:
    """A member and a short text, picked by a decision procedure, after which the guess is wrong for good."""
    learner, members = goal.args[0], goal.term.args[1]
    if not isinstance(learner, Iterative):
        return

    def never_stuck(target: Term, length: int) -> Term:
        def is_stuck(h: Term, items: list[Term]) -> Term:
            return both(learner.stuck(h, target, items), negated(make("==", learner.guess(h), target)))

        return no_text_reaches(learner, target, length, is_stuck)

    for length in range(_UNROLLED + 1):
        if found := failure(goal.evaluator, every("L", members, partial(never_stuck, length=length))):
            goal.offer(False, "no_lock", found[0], Text(found[1:]))
    goal.remark(note("searched", "no short text defeats the learner"))


def _skipped(goal: Goal, learner: Enumerating, members: Term) -> None:
    evaluator = goal.evaluator
    own = evaluator.term_of(family_of(learner))
    if found := failure(evaluator, every("L", members, lambda target: make("in", target, own))):
        goal.offer(False, "unlockable", found[0])
    listed = Members(evaluator, learner)
    if (
        not learner.cautious
        and (wrong := misplaced(listed, goal.args[1]))
        and (values := satisfy(evaluator, wrong[0], wrong[1].parameters))
    ):
        goal.offer(False, "unlockable", listed.member(Index(0, tuple(values[each] for each in wrong[1].parameters))))


def unlearnable(goal: Goal) -> None:
    goal.offer(False, "unlearnable")
