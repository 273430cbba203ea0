"""Upper bounds that follow from the form of the membership formula."""

from collections.abc import Sequence
from math import comb

from lfl.evaluator.evaluator import Evaluator
from lfl.properties.dimension.explanations import Notes, counted, upper

_TOO_FEW = "which give {more} points too few labellings (Sauer's lemma)"


def _joined(complemented: bool) -> str:
    return "a union" if complemented else "an intersection"


def rank(ev: Evaluator, bound: int, freedom: int) -> Notes:
    but = "but for one member, " * (bound > freedom)
    coefficients = counted(freedom, "free linear coefficient")
    yield upper(bound, f"{but}membership is the sign of one function with {coefficients} (Dudley's lemma)")


def chains(ev: Evaluator, bound: int, complemented: bool) -> Notes:
    shape = f"{_joined(complemented)} of {bound} families of nested sets"
    yield upper(bound, shape if bound > 1 else "the members are nested")


def attributes(ev: Evaluator, bound: int, groups: int, complemented: bool) -> Notes:
    yield upper(
        bound,
        f"{_joined(complemented)} of conditions on {counted(groups, 'attribute')}, and each point of a shattered set "
        "needs a value of its own in one of them",
    )


def polygon(ev: Evaluator, bound: int, complemented: bool) -> Notes:
    shape = f"{_joined(complemented)} of {counted(bound // 2, 'half-plane')}"
    yield upper(bound, f"{shape}, which cannot label the corners of a convex {bound + 1}-gon in alternation")


def nested_subclasses(ev: Evaluator, bound: int, count: int) -> Notes:
    size = bound + 1
    yield upper(
        bound,
        f"the members fall into {counted(count, 'family', 'families')} of nested sets, too few to pick out "
        f"the {comb(size, size // 2)} ways of choosing {size // 2} of {size} points",
    )


def subclasses(ev: Evaluator, bound: int, dimensions: Sequence[int]) -> Notes:
    parts = f"{counted(len(dimensions), 'subclass', 'subclasses')} of dimension at most {max(dimensions)}"
    yield upper(bound, f"the members fall into {parts}, {_TOO_FEW}", more=bound + 1)


def comparisons(ev: Evaluator, bound: int, dimensions: Sequence[int], switches: int) -> Notes:
    parts = counted(len(dimensions) + switches, "comparison")
    yield upper(bound, f"membership depends on {parts}, {_TOO_FEW}", more=bound + 1)


def operands(ev: Evaluator, bound: int, dimensions: Sequence[int], switches: int) -> Notes:
    most = max([*dimensions, min(switches, 1)])
    parts = f"{counted(len(dimensions) + switches, 'class', 'classes')} of dimension at most {most}"
    yield upper(bound, f"a member combines sets from {parts}, {_TOO_FEW}", more=bound + 1)


def rankings(ev: Evaluator, bound: int) -> Notes:
    yield upper(bound, f"a ranking of {bound + 1} coordinates acts as positive weights do")


def few_parameters(ev: Evaluator, bound: int, values: int) -> Notes:
    yield upper(bound, f"the parameters have at most {counted(values, 'value')}")


def few_points(ev: Evaluator, bound: int) -> Notes:
    yield upper(bound, f"the domain has at most {counted(bound, 'point')}")
