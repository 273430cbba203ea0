"""PAC learnability and sample sizes, by the theorems of Blumer, Ehrenfeucht, Haussler and Warmuth (1987, 1989)."""

import math
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds
from lfl.evaluator.findings import Explained, Finding, Open, note
from lfl.evaluator.handlers import Handlers
from lfl.kernel import reals
from lfl.kernel.limits import NoValue

HANDLERS = Handlers()

_BASIS = "Blumer et al.'s theorem"


@HANDLERS.operation("pac_learnable", basis=_BASIS)
def _pac_learnable(ev: Evaluator, collection: Any) -> Finding:
    known = ev.measure("vc", collection, cuts={math.inf: False})
    infinite = known.reaches(math.inf)
    if infinite is None:
        raise Open(*known.notes)
    behind = ev.facts.bounds(ev.question("vc", (collection,)).key, -1)[0].notes
    return Finding(not infinite, (note("pac", f"the VC dimension is {'in' * infinite}finite"), *behind))


def _ceiling(value: reals.Real) -> int:
    return -reals.floor(reals.negate(value))


def _by_size(size: Any, error: reals.Real, risk: reals.Real) -> Any:
    if size == math.inf:
        return size
    return _ceiling(reals.divide(reals.subtract(reals.ln(max(size, 1)), reals.ln(risk)), error))


def _by_dimension(dimension: Any, error: reals.Real, risk: reals.Real) -> Any:
    if dimension == math.inf:
        return dimension
    terms = ((4, reals.divide(2, risk)), (8 * max(dimension, 0), reals.divide(13, error)))
    return max(_ceiling(reals.divide(reals.multiply(factor, reals.log2(ratio)), error)) for factor, ratio in terms)


def needed_bounds(ev: Evaluator, collection: Any, error: Any, risk: Any) -> tuple[Bounds, Bounds]:
    """The bounds on the size and on the dimension that a sample size is worked out from."""
    size = ev.measure("size", collection)
    if size.high == 0:
        raise NoValue("a class with no member has no sample size")
    if size.low < 1:
        raise Open(*size.notes)
    if size.low == size.high < math.inf:
        # The dimension matters only if it is small enough to beat the count, and it is below the count's bits.
        bits, counted = size.high.bit_length(), _by_size(size.high, error, risk)
        enough = next((d for d in range(bits) if _by_dimension(d, error, risk) >= counted), bits)
        if enough == 0 or ev.measure("vc", collection, cuts={enough: True}).reaches(enough):
            return size, Bounds(enough)
    return size, ev.measure("vc", collection)


@HANDLERS.operation("sample_size", basis=_BASIS)
def _sample_size(ev: Evaluator, collection: Any, error: Any, risk: Any) -> Explained:
    if any(isinstance(each, float) or reals.sign(each) <= 0 or reals.compare(each, 1) >= 0 for each in (error, risk)):
        raise NoValue("the error and the risk of a sample size must lie strictly between 0 and 1")
    size, dimension = needed_bounds(ev, collection, error, risk)
    counted = _by_size(size.high, error, risk)
    least = min(_by_size(size.low, error, risk), _by_dimension(dimension.low, error, risk))
    value = min(counted, _by_dimension(dimension.high, error, risk))
    if least != value:
        raise Open(
            note("bounds", "{low} <= the sample size <= {high}", low=least, high=value), *size.notes, *dimension.notes
        )
    template = "{value} examples, as the class has " + (
        "{size} members" if value == counted < math.inf else "VC dimension {vc}"
    )
    return Explained(value, (note("sample", template, value=value, size=size.high, vc=dimension.high),))
