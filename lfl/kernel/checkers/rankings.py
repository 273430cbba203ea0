"""Whether a ranking of constraints makes every winner win. A difference has, for each constraint, a rival's violations
minus the winner's, so a positive entry prefers the winner."""

from collections.abc import Sequence

import numpy as np

from lfl.logic.limits import Unsettled

Differences = Sequence[Sequence[int]]


def check_strata(differences: Differences, count: int, strata: Sequence[Sequence[int]]) -> None:
    """The strata are those of recursive constraint demotion, and every winner wins: each has, in order, the unranked
    constraints that prefer no rival in the differences on which all higher ones tie (Tesar and Smolensky 1998)."""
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
