"""Finding where a learner settles on a text, or a closed form for its parameters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from lfl.evaluator.findings import Rejected, note
from lfl.evaluator.values import Function, literal
from lfl.kernel.typed.terms import Term, function, make, number, tuple_term, variable
from lfl.kernel.typed.types import NUMBER
from lfl.learners.regular import Rote
from lfl.properties.goals import Goal
from lfl.properties.learners.evaluation.guesses import is_conservative, runnable
from lfl.properties.learners.evaluation.iterative import Iterative, IterativeRun
from lfl.properties.learners.evaluation.statements import deciding
from lfl.properties.texts.evaluation import mover, require_items, take

_WATCHED = 48
_PERIODS = range(1, 7)


def outgrow(goal: Goal) -> None:
    if isinstance(goal.args[0], Rote):
        goal.offer(False, "outgrows")


def _offer_either(goal: Goal, rule: str, *hints: Any) -> None:
    goal.offer(True, rule, *hints)
    goal.offer(False, rule, *hints)


def _settle(goal: Goal, changes: int) -> None:
    """Jump from one change of guess to the next, and later by doubling."""
    learner, text = goal.args[:2]
    require_items(goal.evaluator, text)
    count = 0
    for _ in range(changes if isinstance(learner, Iterative) or is_conservative(learner) else 0):
        late: int | None = count
        with suppress(Rejected), deciding(goal.evaluator):
            late = mover(goal.evaluator, learner, text, count)
        if late is None:
            _offer_either(goal, "settles", count)
            break
        count = late + 1 if count < _WATCHED else max(late + 1, 2 * count)


def settle_soon(goal: Goal) -> None:
    _settle(goal, 5)


def settle_late(goal: Goal) -> None:
    goal.remark(note("searched", "no point was found at which the guess settles, and no formula for its changes"))
    _settle(goal, 2 * _WATCHED)


def follow(goal: Goal) -> None:
    learner, text = goal.args[:2]
    if not isinstance(learner, Iterative):
        return
    with deciding(goal.evaluator):
        run = runnable(goal.evaluator, learner).start()
        assert isinstance(run, IterativeRun)
        states = [run.state]
        for item in take(goal.evaluator, text, _WATCHED):
            run.see(item)
            states.append(run.state)
    n = variable("n", NUMBER)
    for first, state in _closed_forms(learner, states, n):
        _offer_either(goal, "trajectory", first, Function(function([n], state)))
    if goal.evaluator.term_of(text).args[-1].type == learner.parameters[0].type and len(learner.parameters) == 1:
        _offer_either(goal, "trajectory", 1, Function(function([n], text.at(_plus(n, -1)))))


def _closed_forms(learner: Iterative, states: Sequence[Any], n: Term) -> Iterator[tuple[int, Term]]:
    """At most one: each parameter is constant or linear in n, on each remainder of some period."""
    many = len(learner.parameters) > 1
    columns = list(zip(*states, strict=True)) if many else [states]
    for period, first in product(_PERIODS, range(_WATCHED // 2)):
        parts = [
            _periodic(column, first, period, n, each) for column, each in zip(columns, learner.parameters, strict=True)
        ]
        if None not in parts:
            found = [part for part in parts if part is not None]
            yield first, tuple_term(found) if many else found[0]
            return


def _periodic(values: Sequence[Any], first: int, period: int, n: Term, parameter: Term) -> Term | None:
    result = None
    for start in reversed(range(first, first + period)):
        run = values[start::period]
        piece = literal(run[0], parameter.type) if len(set(run)) == 1 else _line(run, start, period, n)
        if piece is None:
            return None
        if result is None or result is piece:
            result = piece
        else:
            test = make("==", make("mod", n, number(period), type=NUMBER), number(start % period))
            result = make("if", test, piece, result, type=parameter.type)
    return result


def _line(values: Sequence[Any], start: int, period: int, n: Term) -> Term | None:
    if not all(type(value) in (int, Fraction) for value in values) or len({b - a for a, b in pairwise(values)}) > 1:
        return None
    step = values[1] - values[0]
    rounds = n if period == 1 else make("floor", make("div", n, number(period), type=NUMBER), type=NUMBER)
    growing = rounds if step == 1 else make("mul", number(step), rounds, type=NUMBER)
    return _plus(growing, values[0] - step * (start // period))


def _plus(term: Term, offset: int | Fraction) -> Term:
    size = number(max(offset, -offset))
    return make("add", term, size if offset > 0 else make("neg", size, type=NUMBER), type=NUMBER) if offset else term
