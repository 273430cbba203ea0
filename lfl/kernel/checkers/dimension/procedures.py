"""The procedures for finite classes. Their code, and numpy, are loaded when one is first called."""

from functools import partial
from typing import TYPE_CHECKING

from lfl.kernel.hol.terms import BOOL, EXTENDED, REAL, set_type
from lfl.kernel.hol.values import Procedure, T, Value

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

_SET = set_type(T)
_CLASS = set_type(_SET)


def _compute(name: str, ev: "Evaluation", cls: Value, *rest: Value) -> Value:
    from lfl.kernel.checkers.dimension import measures

    if name == "shatters":
        return measures.shatters(ev, cls, *rest)
    return measures.labellings(ev, cls, *rest) if name == "_labellings" else measures.measure(name, ev, cls, *rest)


PROCEDURES = (
    Procedure("shatters", (_CLASS, _SET), BOOL, partial(_compute, "shatters")),
    Procedure("_labellings", (_CLASS, _SET), EXTENDED, partial(_compute, "_labellings")),
    Procedure("growth", (_CLASS, REAL), EXTENDED, partial(_compute, "growth")),
    *(
        Procedure(name, (_CLASS,), EXTENDED, partial(_compute, name))
        for name in ("size", "vc", "littlestone", "teaching")
    ),
)
