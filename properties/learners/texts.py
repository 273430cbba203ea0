"""Short texts that change a guess which should have been locked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations, product
from typing import Any

from lfl.evaluator.findings import note
from lfl.evaluator.values import Text
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, make
from lfl.learners.learner import content
from lfl.properties.goals import Goal
from lfl.properties.learners.evaluation.guesses import state_after
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.statements import failure, negated
from lfl.properties.learners.formulas import no_text_reaches
from lfl.search.samples import small_elements

_UNROLLED = 3
_ELEMENTS = 5
_MOST_TRIED = 60


def upset(goal: Goal) -> None:
    evaluator, (learner, target, data) = goal.evaluator, goal.args
    target = evaluator.as_set(target)
    sample = content(evaluator.elements(data) or ()) if goal.op == "characteristic" else ()
    if isinstance(learner, Iterative) and goal.op != "locking":
        with suppress(Unsettled):
            for text in _solved(goal, learner, evaluator.term_of(target), sample):
                goal.offer(False, "upset", Text(text))
    elements = list(islice(small_elements(evaluator, target), _ELEMENTS))
    orders = islice(permutations(sample), 1, 24)
    extras = (extra for length in range(1, 3) for extra in product(elements, repeat=length))
    texts = [*orders, *(text for extra in extras for text in dict.fromkeys([(*extra, *sample), (*sample, *extra)]))]
    for text in texts[:_MOST_TRIED]:
        check_deadline()
        goal.offer(False, "upset", Text(text))
    goal.remark(note("searched", "no short text upsets the guess, and no invariant was found that rules one out"))


def _solved(goal: Goal, learner: Iterative, language: Term, sample: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """Texts whose few unknown elements the solver picks, however large they are."""
    evaluator = goal.evaluator
    fixed = [
        evaluator.term_of(item)
        for item in (sample if goal.op == "characteristic" else goal.args[2])
        if item is not None
    ]

    def goes_wrong(h: Term, items: list[Term]) -> Term:
        end = learner.after(h, fixed)
        if goal.op == "characteristic":
            return negated(make("==", learner.guess(end), language))
        return negated(learner.same(end, state_after(evaluator, learner, goal.args[2])))

    for length in range(1, _UNROLLED + 1):
        if found := failure(evaluator, no_text_reaches(learner, language, length, goes_wrong)):
            yield (*found, *sample)
        if goal.op == "characteristic":
            later = Iterative(learner.family, evaluator.value(state_after(evaluator, learner, sample)), learner.move)
            wrong = no_text_reaches(
                later, language, length, lambda h, _: negated(make("==", learner.guess(h), language))
            )
            if found := failure(evaluator, wrong):
                yield (*sample, *found)
