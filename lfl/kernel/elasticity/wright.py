"""Wright's theorem on unions."""

from typing import Any

from lfl.kernel.elasticity.implications import FLAWS
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import finding, require
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Combination


@proof_rule("wright", basis="Wright's theorem")
def wright(ev: Evaluator, question: Question) -> Any:
    """If two classes have finite elasticity, so has the class of pairwise unions of their members (Wright 1989).

    For the union of the two classes, an endless sequence of members would have an endless part in one of them.
    """
    (collection,), op = question.args, question.op
    kinds = ("union", "unions") if op == "infinite_elasticity" else ("union",)
    require(isinstance(collection, Combination) and collection.op in kinds, "the class is not such a union")
    name = "finite elasticity" if op == "infinite_elasticity" else "finite thickness"
    for part in collection.parts:
        require(ev.decide(op, part).holds != (op in FLAWS), f"{{part}} does not have {name}", part=part)
    template = f"each of {{parts}} has {name}, which such a union keeps"
    return finding(op not in FLAWS, "theorem", template, parts=list(collection.parts))
