"""Shattering where the rules on dimensions stop: the classes `Co[k]` and `SP[*]`."""

import math
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import Finding, finding, note, require
from lfl.evaluator.handlers import Handlers
from lfl.properties.elasticity.evaluation.classes import operands
from lfl.properties.identification.evaluation.built_in import GAPS, all_strings, gaps_of, is_deletion_closed

HANDLERS = Handlers()


@HANDLERS.operation("shatters", Family, frozenset, basis=GAPS)
def _shatters_with_gaps(ev: Evaluator, family: Family, points: frozenset[Any]) -> Any:
    """A member lacks the rejected strings, and makes up its k gaps with longer ones."""
    gaps = gaps_of(family)
    if gaps is None:
        return NotImplemented
    if not (inside := ev.subset(points, all_strings(family))):
        return Finding(False, inside.notes)
    if len(points) > gaps:
        return finding(False, "theorem", "no member lacks all of {S}", S=points)
    return finding(True, "theorem", "a member can lack any part of {S} and hold the rest", S=points)


@HANDLERS.proof_rule("subsequences", basis="closure under subsequences")
def subsequences(ev: Evaluator, question: Question) -> Bounds:
    """The subsequences of some strings of length n form a member of `SP[*]`, which holds no other string that long."""
    parts = operands(question.args[0])
    symbols = max((len(each.alphabet) for each in parts if is_deletion_closed(each)), default=0)
    require(symbols > 0, "no operand of the class is SP[*]")
    if symbols > 1:
        why = "the strings of any one length are shattered: the subsequences of some of them are a member"
        return Bounds(math.inf, math.inf, (note("theorem", why),))
    nested = note("theorem", "over one symbol, the members of SP[*] are nested")
    return Bounds(1, 1 if len(parts) == 1 else math.inf, (nested,))
