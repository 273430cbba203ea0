"""`telltale` and `has_telltale` as formulas, for claims about all members or all parameters at once."""

from collections.abc import Sequence
from typing import Any

from lfl.kernel.elasticity.classes import is_discrete
from lfl.kernel.elasticity.conditions import is_bounded
from lfl.kernel.elasticity.members import always_rivalled
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.flat import sets
from lfl.kernel.flat.classes import Part, flat_class
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.registry import operation
from lfl.logic import formulas as f
from lfl.logic.terms import TRUE, Term, function, make, variable


@operation("flatten")
def _definition(ev: Evaluator, flattener: Flattener, term: Term, args: Sequence[Term]) -> Any:
    if term.op not in ("telltale", "has_telltale") or args[0].free:
        return NotImplemented
    collection, target, *given = args
    flat = flat_class(ev, ev.value(collection))
    if given and given[0].op != "telltale_of":
        (sample,), rival = given, variable("M", collection.type.element)
        if sample.op != "set" and not is_discrete(*flat.coordinates):
            return NotImplemented
        between = make("and", make("subset", sample, rival), make("proper_subset", rival, target))
        unrivalled = make("forall", collection, function([rival], make("not", between)))
        finite = TRUE if sample.op == "set" else is_bounded(sample, flat.point)
        parts = [make("in", target, collection), make("subset", sample, target), finite, unrivalled]
        return f.all_of([flattener.flat(each) for each in parts])
    holds, defined = flattener.formula(lambda: sets.member(flattener, flat.point, target))
    flattener.need(f.forall(flat.coordinates, defined))
    rivalled = f.any_of([always_rivalled(flat, Part((), TRUE, holds, target), each) for each in flat.parts])
    return f.all_of([flattener.flat(make("in", target, collection)), f.not_(rivalled)])
