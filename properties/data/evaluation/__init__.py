"""Operations on labelled samples and on tableaux."""

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import write
from lfl.kernel.data.samples import Sample
from lfl.kernel.data.tableaux import Tableaux
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import SAMPLE, TABLEAUX

HANDLERS = Handlers()


@write.register(Sample)
@write.register(Tableaux)
def _term(value: Sample | Tableaux) -> Term:
    """There is no syntax for these, so the term is only ever printed as the `load` around it."""
    return make("file data", type=SAMPLE if isinstance(value, Sample) else TABLEAUX, data=value)


@HANDLERS.operation("file data")
def _value(evaluator: Evaluator, value: Sample | Tableaux) -> Sample | Tableaux:
    return value


MODULES = ("samples", "tableaux")
