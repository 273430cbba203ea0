"""Inclusions that pass through a third class, and pairwise unions of built-in classes."""

from collections.abc import Callable
from contextlib import suppress
from itertools import permutations
from typing import Any

from lfl.classes.closures import is_closed
from lfl.classes.families import Family
from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Combination, Described
from lfl.kernel.limits import Unsettled
from lfl.properties.elasticity.evaluation.classes import built_ins
from lfl.properties.identification.evaluation.built_in import is_deletion_closed, simple_subclasses

HANDLERS = Handlers()


@HANDLERS.operation("subset", Described, Family, basis="inclusion theorems")
def _simple_subclass(ev: Evaluator, collection: Described, family: Family) -> Any:
    if is_deletion_closed(family) and collection in simple_subclasses(ev, family):
        return finding(True, "theorem", "the strings up to length k are those with no subsequence of length k + 1")
    return NotImplemented


@HANDLERS.operation("subset", Combination, Family, basis="closure and inclusion theorems")
def _unions_stay_inside(ev: Evaluator, pairs: Combination, family: Family) -> Any:
    if pairs.op == "unions" and is_closed(family, "union") and all(ev.subset(each, family) for each in pairs.parts):
        return finding(True, "theorem", "{C} includes both operands, and is closed under union", C=family)
    return NotImplemented


@HANDLERS.operation("subset", Family, Combination)
def _inside_unions(ev: Evaluator, family: Family, pairs: Combination) -> Any:
    return _as_trivial_union(ev, pairs, lambda operand: ev.subset(family, operand))


@HANDLERS.operation("in", object, Combination)
def _in_unions(ev: Evaluator, language: Any, pairs: Combination) -> Any:
    return _as_trivial_union(ev, pairs, lambda operand: ev.contains(operand, language))


def _as_trivial_union(ev: Evaluator, pairs: Combination, is_in: Callable[[Any], Finding]) -> Any:
    if pairs.op != "unions" or not built_ins(pairs):
        return NotImplemented
    require_defined_sets(ev, pairs)
    for one, other in permutations(pairs.parts):
        with suppress(Unsettled):
            if is_in(one) and (ev.contains(other, frozenset()) or is_in(other)):
                return finding(True, "theorem", "a language is its own union with itself, or with nothing")
    return NotImplemented
