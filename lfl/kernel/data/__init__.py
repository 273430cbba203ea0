"""Operations on labelled samples and on tableaux."""

from lfl.kernel.checkers.rankings import Tableaux
from lfl.kernel.checkers.samples import Sample
from lfl.kernel.data import samples, tableaux
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.registry import operation
from lfl.kernel.values import write
from lfl.logic.terms import Term, make
from lfl.logic.types import SAMPLE, TABLEAUX

__all__ = ["samples", "tableaux"]


@write.register(Sample)
@write.register(Tableaux)
def _term(value: Sample | Tableaux) -> Term:
    """There is no syntax for these, so the term is only ever printed as the `load` around it."""
    return make("file data", type=SAMPLE if isinstance(value, Sample) else TABLEAUX, data=value)


@operation("file data")
def _value(evaluator: Evaluator, value: Sample | Tableaux) -> Sample | Tableaux:
    return value
