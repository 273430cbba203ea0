"""Whether a ranking of the constraints picks the winners of some tableaux."""

from operator import sub
from typing import NamedTuple

from lfl.classes.rankings import Conflict, Ranking, rank_constraints, wins
from lfl.formats.otsoft import Tableaux
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, Note, finding, note
from lfl.kernel.registry import operation
from lfl.kernel.values import Text
from lfl.logic.limits import NoValue, check_deadline

_DEMOTION = "recursive constraint demotion"


class _Contest(NamedTuple):
    """A winner that must strictly beat a rival."""

    description: str
    difference: tuple[int, ...]


def _contests(data: Tableaux) -> list[_Contest]:
    """Two winners tie only if their violations are the same; otherwise each would have to beat the other."""
    contests = []
    for number, tableau in enumerate(data.tableaux, 1):
        for winner in tableau.winners:
            check_deadline()
            for rival in tableau.candidates:
                if (rival.frequency, rival.violations) != (winner.frequency, winner.violations):
                    description = f'"{winner.output}" over "{rival.output}" for input {number}, "{tableau.input}"'
                    contests.append(_Contest(description, tuple(map(sub, rival.violations, winner.violations))))
    return contests


def _rank(data: Tableaux) -> tuple[Ranking | Conflict, Note]:
    contests = _contests(data)
    # A tie is the plainest reason that there is no ranking, so it is the one to give.
    contests = [each for each in contests if not any(each.difference)][:1] or contests
    result = rank_constraints([each.difference for each in contests], len(data.constraints))
    if isinstance(result, Ranking):
        strata = [[data.abbreviations[constraint] for constraint in stratum] for stratum in result.strata]
        ranked = " >> ".join("{" + ", ".join(stratum) + "}" for stratum in strata)
        return result, note("ranking", "{ranking}", ranking=ranked, strata=strata)
    pairs = "; ".join(contests[row].description for row in result.rows)
    if not result.constraints:
        return result, note("conflict", "no ranking picks {pairs}: the two have the same violations", pairs=pairs)
    template = "no ranking picks {pairs}: whichever of {constraints} is highest prefers a rival, and the others tie"
    return result, note(
        "conflict", template, pairs=pairs, constraints=[data.abbreviations[c] for c in result.constraints]
    )


@operation("rankable", Tableaux, basis=_DEMOTION)
def rankable(evaluator: Evaluator, data: Tableaux) -> Finding:
    result, explanation = _rank(data)
    return Finding(isinstance(result, Ranking), (explanation,))


@operation("ranking", Tableaux, basis=_DEMOTION)
def ranking(evaluator: Evaluator, data: Tableaux) -> Explained:
    result, explanation = _rank(data)
    if isinstance(result, Conflict):
        values = {name: each if isinstance(each, str) else ", ".join(each) for name, each in explanation.values.items()}
        raise NoValue(explanation.template.format_map(values))
    return Explained(Text(constraint + 1 for constraint in result.order), (explanation,))


@operation("ranks", Tableaux)
def ranks(evaluator: Evaluator, data: Tableaux, order: Text) -> Finding:
    count = len(data.constraints)
    if len(order) != count or set(order) != set(range(1, count + 1)):
        return finding(False, "conflict", "the list must have each of the numbers 1 to {count} once", count=count)
    for contest in _contests(data):
        if not wins([constraint - 1 for constraint in order], contest.difference):
            return finding(False, "conflict", "this ranking does not pick {pairs}", pairs=contest.description)
    return Finding(True)


@operation("differences", Tableaux)
def differences(evaluator: Evaluator, data: Tableaux) -> frozenset[tuple[int, ...]]:
    return frozenset(contest.difference for contest in _contests(data))
