"""Examples behind the verdicts on word powers."""

from collections.abc import Iterator, Sequence

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Note, note
from lfl.languages.powers.closure import Exchange
from lfl.languages.powers.counting import Cycle
from lfl.languages.powers.integers import plus
from lfl.logic.simplest import smallest
from lfl.logic.solver import Solver
from lfl.logic.terms import Term


def forced(ev: Evaluator, case: Exchange, condition: Term) -> Iterator[Note]:
    """Three short members that meet the condition, and the string that they force."""
    model = smallest(Solver(condition), plus(*(each.string.length for each in case.members)))
    if model is not None:
        members = list(dict.fromkeys(each.string.at(model) for each in case.members))
        template = "every member of the class that has {members} also has {forced}"
        yield note("forced", template, members=members, forced=case.result.at(model))


def counted(ev: Evaluator, cycles: Sequence[Sequence[Cycle]]) -> Iterator[Note]:
    start, step = map(max, zip((0, 1), *(cycle for part in cycles for cycle in part), strict=True))
    template = "an automaton can count the exponents: from {start} on, they matter only in cycles of at most {step}"
    yield note("regular", template, start=start, step=step)
