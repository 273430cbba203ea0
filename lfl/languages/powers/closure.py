"""Inclusion of word-power languages, and what exchanging and pumping make of their members, for all exponents."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import FALSE, Term, boolean, number
from lfl.kernel.typed.types import BOOL
from lfl.languages.powers.counting import is_unbounded
from lfl.languages.powers.language import Powers
from lfl.languages.powers.tracks import MOST_NODES, START, Outcome, Phase, Reader, Reading, States
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, WrongModel, decided
from lfl.logic.terms import variables_of

Fault = Callable[[Outcome], Term]


def outside(smaller: Powers, larger: Powers) -> Iterator[tuple[Reading, Term]]:
    """Strings, each with the condition under which it is in the first language and not in the second."""
    left, right = smaller.compact().parts, larger.compact().parts
    for natural, (string,), _ in Reader([*left, *right]).outcomes([Phase((0,))], [0], members=1):
        condition = f.all_of([natural, string.among(left).inside, f.not_(string.among(right).inside)])
        if condition is not FALSE:
            yield string, condition


def are_equal(first: Powers, second: Powers) -> bool:
    return never(outside(first, second)) and never(outside(second, first))


def leaves(exchange: Outcome) -> Term:
    return f.not_(exchange.strings[3].inside)


def is_new(exchange: Outcome) -> Term:
    """The result is none of the three members, so that these form a subset outside the class."""
    return f.all_of(f.not_(each.same(exchange.strings[3])) for each in exchange.strings[:3])


def exchanges(language: Powers, fault: Fault, *sizes: int | None) -> Iterator[tuple[Outcome, Term]]:
    """Three members and the string that they force, each with the condition under which that has the fault.

    For `Substitutable[k, l]` they are `x v y u z`, `x v y' u z`, `x' v y u z'` and `x' v y' u z'`. For `TailClosed[k]`
    they are `y v z`, `y' v z`, `y v z'` and `y' v z'`. With None for a size, v or u has any length, which is measured.
    """
    if sum(size or 0 for size in sizes) > MOST_NODES:
        raise TooLarge(f"an index above {MOST_NODES:,} is not checked for word powers")
    everyone, contexts, fillers = (0, 1, 2, 3), [Phase((0, 1)), Phase((2, 3))], [Phase((0, 2)), Phase((1, 3))]
    shared = [
        [Phase(everyone, measure=place)] if size is None else [Phase(everyone, once=True)] * size
        for place, size in enumerate(sizes)
    ]
    if len(sizes) == 1:
        phases = fillers + shared[0] + contexts
    else:
        not_empty = [each._replace(once=True) for each in fillers] if sizes == (0, 0) else []
        phases = contexts + shared[0] + not_empty + fillers + shared[1] + contexts
    for each in Reader(language.compact().parts).outcomes(phases, range(4), members=3):
        if (new := is_new(each)) is not FALSE:
            yield each, f.all_of([each.natural, new, fault(each), *(member.inside for member in each.strings[:3])])


def never(cases: Iterable[tuple[Any, Term]]) -> bool:
    """Whether none of the conditions can hold."""
    solver = Solver()
    for _, condition in cases:
        with solver.scope():
            solver.add(condition)
            if (model := solver.solve()) is not None:
                values = {each: (boolean if each.type == BOOL else number)(model[each]) for each in condition.free}
                if not decided(f.instantiate(condition, values)):
                    raise WrongModel
                return False
    return True


def leaves_at_every_index(language: Powers, *sizes: int | None) -> bool:
    """Whether some exchange leaves the language, however long the parts with None for a size must be."""
    for each, condition in exchanges(language, leaves, *sizes):
        lengths = [length for length, size in zip(each.measures, sizes, strict=False) if size is None]
        if is_unbounded(lengths, variables_of(condition), condition):
            return True
    return False


def pumpings(language: Powers) -> Iterator[Outcome]:
    """The strings `u v x y z`, `u x z` and `u v v x y y z`, with the length of `v x y` as the first measure.

    Track 3 reads the second copy of v or y from a guessed state, which track 4 keeps until track 2 has reached it.
    """
    reader = Reader(language.compact().parts)

    def guess(states: States) -> list[States]:
        return [(*states[:3], each, each) for each in range(START, len(reader.moves))]

    def confirm(states: States) -> list[States]:
        return [(*states[:2], states[3], START, START)] if states[2] == states[4] else []

    pumped = Phase((0, 2, 3), measure=0, then=confirm)
    kept = Phase((0, 1, 2), then=guess)
    return reader.outcomes([kept, pumped, kept._replace(measure=0), pumped, Phase((0, 1, 2))], (0, 1, 2, 2, 2), 3)
