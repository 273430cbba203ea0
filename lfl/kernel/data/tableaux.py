"""Whether a ranking of the constraints picks the winners of some tableaux."""

from operator import sub
from typing import NamedTuple

from lfl.formats.otsoft import Candidate, Tableaux
from lfl.kernel.checkers.certificates import certificate
from lfl.kernel.checkers.rankings import check_conflict, check_strata
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, evidence, finding
from lfl.kernel.registry import operation
from lfl.kernel.values import Text
from lfl.logic.limits import NoValue, check_deadline

_DEMOTION = "recursive constraint demotion"
_StrataOrConflict = tuple[tuple[tuple[int, ...], ...], tuple[int, ...]]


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


def _rank(evaluator: Evaluator, data: Tableaux) -> Explained:
    """The constraints from the highest down, numbered from 1, or None if no ranking picks the winners."""
    rows, count = [each.difference for each in contests(data)], len(data.constraints)
    strata, conflict = certificate(evaluator.find, "ranking", _StrataOrConflict, tuple(rows), count)
    if conflict:
        check_conflict([row for place, row in enumerate(rows) if place in conflict])
    else:
        check_strata(rows, count, strata)
    order = None if conflict else Text(each + 1 for stratum in strata for each in stratum)
    return Explained(order, (evidence("data.demotion", data=data, strata=strata, conflict=conflict),))


@operation("rankable", Tableaux, basis=_DEMOTION)
def rankable(evaluator: Evaluator, data: Tableaux) -> Finding:
    order, notes = _rank(evaluator, data)
    return Finding(order is not None, notes)


@operation("ranking", Tableaux, basis=_DEMOTION)
def ranking(evaluator: Evaluator, data: Tableaux) -> Explained:
    if (found := _rank(evaluator, data)).value is None:
        raise NoValue("no ranking picks the winners; `claim rankable(...)` shows why")
    return found


@operation("ranks", Tableaux)
def ranks(evaluator: Evaluator, data: Tableaux, order: Text) -> Finding:
    count = len(data.constraints)
    if len(order) != count or set(order) != set(range(1, count + 1)):
        return finding(False, "conflict", "the list must have each of the numbers 1 to {count} once", count=count)
    for contest in contests(data):
        difference = contest.difference
        if next(filter(None, (difference[constraint - 1] for constraint in order)), 0) <= 0:
            return Finding(False, (evidence("data.lost_contest", data=data, contest=contest),))
    return finding(True, "ranking", "each winner beats each of its rivals")


@operation("differences", Tableaux)
def differences(evaluator: Evaluator, data: Tableaux) -> frozenset[tuple[int, ...]]:
    return frozenset(contest.difference for contest in contests(data))
