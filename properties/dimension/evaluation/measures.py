"""Upper bounds on the growth function."""

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import Rejected, note, require
from lfl.evaluator.handlers import Handlers
from lfl.kernel.limits import TooLarge
from lfl.properties.dimension.evaluation.described import credit, described
from lfl.properties.dimension.evaluation.labelling import solution, truth_patterns
from lfl.properties.dimension.evaluation.lower import point_count
from lfl.properties.dimension.evaluation.placements import Placement
from lfl.properties.dimension.evaluation.structure import most_labellings
from lfl.properties.dimension.evaluation.upper import at_most

HANDLERS = Handlers()

MAX_POINTS = 100_000


def few_points(question: Question) -> int:
    if point_count(question) > MAX_POINTS:
        raise TooLarge(f"the growth function is worked out for at most {MAX_POINTS:,} points")
    return point_count(question)


@HANDLERS.proof_rule("cover", basis="Cover's theorem")
def by_cover(ev: Evaluator, question: Question) -> Bounds:
    definition = described(ev, question.args[0]).definition
    bound = most_labellings(definition, few_points(question))
    credit(ev, definition)
    if bound is None:
        raise Rejected(note("rejection", "membership is not one inequality, or there are no points"))
    return at_most(bound, "membership is the sign of one linear combination (Cover's theorem)")


@HANDLERS.proof_rule("placements", basis="complete search")
def by_placements(ev: Evaluator, question: Question) -> Bounds:
    """Further points take no labelling away, so it is enough to count for exactly m, if there are so many."""
    definition, size = described(ev, question.args[0]).definition, few_points(question)
    placement = Placement(definition, size)
    require(solution(definition, placement.placed()) is not None, "the domain has fewer than {m} points", m=size)
    solver = definition.decider(placement.placed(), definition.valid)
    tests = [definition.at(definition.holds, point) for point in placement.points]
    count = sum(1 for _ in truth_patterns(solver, tests))
    credit(ev, definition)
    return at_most(count, "wherever {m} points lie, in order they can get no other labellings than these many", m=size)
