"""Examples behind the verdicts on word powers."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.evaluator.values import Combination, Function
from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import Term, number
from lfl.languages.powers.closure import Fault, exchanges, is_new
from lfl.languages.powers.counting import Cycle
from lfl.languages.powers.forced import Forced
from lfl.languages.powers.integers import coefficients, plus
from lfl.languages.powers.language import Powers
from lfl.languages.powers.least import least_model
from lfl.languages.powers.tracks import Outcome
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from lfl.properties.powers.evaluation.conversion import require_powers
from lfl.properties.powers.evaluation.exchanges import HAS_FINITE_SUBSETS
from lfl.properties.powers.evaluation.pumping import first_pumped

LACKING = "some finite subset is not in the class"


def is_new_member(exchange: Outcome) -> Term:
    return f.all_of([is_new(exchange), exchange.strings[3].inside])


def lacking(ev: Evaluator, collection: Any, language: Any) -> Iterator[Note]:
    yield note("rejection", LACKING)
    while isinstance(collection, Combination):
        collection = next(part for part in collection.parts if ev.attempt(HAS_FINITE_SUBSETS, part, language) is False)
    if isinstance(collection, Family):
        within = ev.subset(language, RegularLanguage.everything(collection.alphabet))
        sizes = tuple(size or 0 for size in collection.sizes)
        yield from forced(ev, require_powers(ev, language), is_new, sizes) if within else within.notes


def forced(ev: Evaluator, language: Powers, fault: Fault, sizes: tuple[int, ...]) -> Iterator[Note]:
    members = least_members(language, fault, sizes)
    for each in exchanges_among(members, *sizes):
        if each.result not in members and (fault is not is_new_member or language.accepts(each.result)):
            template = "every member of the class that has {members} also has {forced}"
            yield note("forced", template, members=list(dict.fromkeys(members)), forced=each.result)
            return


def least_members(language: Powers, fault: Fault, sizes: tuple[int, ...]) -> tuple[Word, ...]:
    """The shortest three members whose exchange has the fault, or none."""
    best: tuple[Word, ...] = ()
    for exchange, condition in exchanges(language, fault, *sizes):
        members, to_beat = exchange.strings[:3], sum(map(len, best))
        total = plus(*(each.length for each in members))
        if best and coefficients(total).get(f.ONE, 0) >= to_beat:
            continue
        solver = Solver(condition, *([f.less(total, number(to_beat))] if best else []))
        model = least_model(solver, [total, *(exponent for each in members for exponent in each.ways[0][1])])
        best = tuple(each.string.at(model) for each in members) if model else best
    return best


def exchanges_among(members: tuple[Word, ...], before: int, after: int | None = None) -> Iterator[Forced]:
    """What the first two members force from the third. Exchanged parts are short, as longer ones force no more."""
    if not members:
        return
    first, second, third = members
    prefix, suffix = (sum(takewhile(bool, map(eq, first[::step], second[::step]))) for step in (1, -1))
    spare = min(len(first), len(second)) - (before if after is None else max(1, before + after))
    most_left, most_right = (0, suffix - before) if after is None else (prefix - before, suffix - after)
    for left in range(min(most_left, spare), max(0, min(most_left, spare - most_right)) - 1, -1):
        right = min(most_right, spare - left)
        one, other = first[left : len(first) - right], second[left : len(second) - right]
        shared = first[:left], one, other, first[len(first) - right :]
        for place in range(1 if after is None else len(third)):
            check_deadline()
            if third[place : place + len(one)] == one:
                yield Forced(*shared, third[:place], third[place + len(one) :])


def pumped(ev: Evaluator, language: Term, member: Function) -> Iterator[Note]:
    value = ev.as_set(ev.value(language))
    n = first_pumped(ev, value, member)
    fault = "some split of w(n) stays in the language when it is pumped down and when it is pumped up"
    if not ev.contains(value, ev.call(member, n)):
        fault = "w(n) is not in the language"
    yield note("rejection", "at n = {n}: " + fault, n=n)


def counted(ev: Evaluator, cycles: Sequence[Sequence[Cycle]]) -> Iterator[Note]:
    start, step = map(max, zip((0, 1), *(cycle for part in cycles for cycle in part), strict=True))
    template = "an automaton can count the exponents: from {start} on, they matter only in cycles of at most {step}"
    yield note("regular", template, start=start, step=step)
