"""Whether a ranking of constraints makes every winner win. A difference has, for each constraint, a rival's violations
minus the winner's, so a positive entry prefers the winner."""

from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from lfl.kernel.data.tableaux import Candidate, Tableaux
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.types import BOOL, REAL, Type, set_type
from lfl.kernel.hol.values import Procedure, Value, is_plain
from lfl.kernel.limits import Unsettled, check_deadline

TABLEAUX = Type("table of candidates")
Differences = Sequence[Sequence[int]]
StrataOrConflict = tuple[tuple[tuple[int, ...], ...], tuple[int, ...]]


class Contest(NamedTuple):
    """A winner that must strictly beat a rival, in the tableau with this number."""

    number: int
    winner: Candidate
    rival: Candidate

    @property
    def difference(self) -> tuple[int, ...]:
        return tuple(map(sub, self.rival.violations, self.winner.violations))


def contests(data: Tableaux) -> list[Contest]:
    """Two winners tie only if their violations are the same; otherwise each would have to beat the other."""
    found = []
    for number, tableau in enumerate(data.tableaux):
        for winner in tableau.winners:
            check_deadline()
            for rival in tableau.candidates:
                if (rival.frequency, rival.violations) != (winner.frequency, winner.violations):
                    found.append(Contest(number, winner, rival))
    return found


def check_strata(differences: Differences, count: int, strata: Sequence[Sequence[int]]) -> None:
    """The strata are those of recursive constraint demotion, and every winner wins: each has, in order, the unranked
    constraints that prefer no rival in the differences on which all higher ones tie (Tesar and Smolensky 1998)."""
    import numpy as np

    signs = [(entry > 0) - (entry < 0) for row in differences for entry in row]
    tied, unranked = np.array(signs).reshape(len(differences), count), set(range(count))
    for stratum in strata:
        if list(stratum) != sorted(each for each in unranked if (tied[:, each] >= 0).all()):
            raise Unsettled("a stratum that was found is not the one that demotion gives")
        tied, unranked = tied[~tied[:, list(stratum)].any(axis=1)], unranked.difference(stratum)
    if unranked or len(tied):
        raise Unsettled("the strata that were found leave a constraint or a contest out")


def check_conflict(differences: Differences) -> None:
    """There is at least one difference, and each constraint either ties on all of them or prefers the rival in one.
    Then no ranking wins them all: its highest constraint that does not always tie picks a rival, and if there is no
    such constraint, no winner wins."""
    if not differences or any(min(column) >= 0 < max(column) for column in zip(*differences, strict=True)):
        raise Unsettled("the contests that were found do not conflict")


def checked_order(differences: Differences, count: int, found: StrataOrConflict) -> tuple[int, ...] | None:
    """The constraints from the highest down, numbered from 1, or None if no ranking makes every winner win."""
    strata, conflict = found
    if conflict:
        check_conflict([row for place, row in enumerate(differences) if place in conflict])
        return None
    check_strata(differences, count, strata)
    return tuple(each + 1 for stratum in strata for each in stratum)


def _order(ev: Evaluation, data: Tableaux) -> tuple[int, ...] | None:
    rows, count = tuple(each.difference for each in contests(data)), len(data.constraints)
    return checked_order(rows, count, ev.certificate("ranking", StrataOrConflict, rows, count))


def _ranking(ev: Evaluation, data: Tableaux) -> Value:
    return NotImplemented if (order := _order(ev, data)) is None else order


def _differences(_: Evaluation, data: Tableaux) -> frozenset[tuple[int, ...]]:
    return frozenset(each.difference for each in contests(data))


def _ranks(ev: Evaluation, data: Tableaux, order: tuple[Value, ...]) -> Value:
    if not all(map(is_plain, order)):
        return NotImplemented
    if len(order) != len(data.constraints) or set(order) != set(range(1, len(order) + 1)):
        return False
    return all(next(filter(None, (row[each - 1] for each in order)), 0) > 0 for row in _differences(ev, data))


PROCEDURES = (
    Procedure("file data", (), TABLEAUX, lambda _, data: data),
    Procedure("rankable", (TABLEAUX,), BOOL, lambda ev, data: _order(ev, data) is not None),
    Procedure("ranking", (TABLEAUX,), Type("list", (REAL,)), _ranking),
    Procedure("ranks", (TABLEAUX, Type("list", (REAL,))), BOOL, _ranks),
    Procedure("differences", (TABLEAUX,), set_type(Type("vector", (REAL,))), _differences),
)
