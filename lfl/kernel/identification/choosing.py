"""`telltale_of`: a small tell-tale, found by adding one element against each rival."""

from typing import Any

from lfl.classes.families import Family
from lfl.kernel.elasticity.classes import operands
from lfl.kernel.elasticity.members import another, is_rival, small, with_sets
from lfl.kernel.evaluator import Env, Evaluator, formula_form
from lfl.kernel.findings import Finding
from lfl.kernel.identification.rivals import rival_of
from lfl.kernel.procedures import satisfy
from lfl.kernel.registry import operation
from lfl.kernel.values import Listed
from lfl.logic import formulas as f
from lfl.logic.limits import NoValue, TooLarge
from lfl.logic.terms import Term, number, substitute, variable
from lfl.logic.types import INT

_MOST_ELEMENTS = 500
_MOST_PRUNED = 20


@formula_form("telltale")
def _telltale(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    """With `telltale_of` as its last argument, the claim is that a tell-tale exists."""
    collection, target = (ev.as_set(ev.value(each, env)) for each in term.args[:2])
    if term.args[2].op == "telltale_of" and [e.key for e in term.args[2].args] == [e.key for e in term.args[:2]]:
        return ev.decide("has_telltale", collection, target)
    return ev.decide("telltale", collection, target, ev.as_set(ev.value(term.args[2], env)))


@operation("telltale_of")
def _telltale_of(ev: Evaluator, given: Any, member: Any) -> frozenset[Any]:
    collection, target = ev.as_set(given), ev.as_set(member)
    if not ev.decide("has_telltale", collection, target):
        raise NoValue("the set is not a member with a tell-tale")
    return small_telltale(ev, collection, target)


def small_telltale(ev: Evaluator, collection: Any, target: Any) -> frozenset[Any]:
    """For a member that has one."""
    parts = operands(collection)
    sample: list[Any] = []
    for operand in parts:
        while (rival := rival_of(ev, operand, target, frozenset(sample))) is not None:
            sample.append(_missed(ev, operand, target, rival))
            if len(sample) > _MOST_ELEMENTS:
                raise TooLarge(f"the tell-tale has more than {_MOST_ELEMENTS} elements")
    for element in list(sample) if len(sample) <= _MOST_PRUNED else ():
        if all(rival_of(ev, each, target, frozenset(sample) - {element}) is None for each in parts):
            sample.remove(element)
    return frozenset(sample)


def _missed(ev: Evaluator, operand: Any, target: Any, rival: Any) -> Any:
    """An element of the target that the rival lacks, from an initial part of the target that is a tell-tale.

    The least such element always is. The largest rules out more rivals, where the part is known.
    """
    is_listed = isinstance(operand, Family | frozenset | Listed)
    flat, (whole, smaller) = with_sets(ev, frozenset() if is_listed else operand, target, rival)
    missed = f.all_of([flat.universe, whole.member, f.not_(smaller.member)])
    if not is_listed:
        n, m = variable("n", INT), variable("m", INT)
        rivalled = (f.exists(e.parameters, is_rival(flat, e, whole, n)) for e in map(another, flat.parts))
        enough = satisfy(ev, f.all_of([f.at_most(f.ZERO, n), f.not_(f.any_of(rivalled))]), [n])
        assert enough is not None
        missed = f.all_of([missed, small(flat.coordinates, number(enough[n]))])
        all_below = f.forall(flat.coordinates, f.implies(missed, small(flat.coordinates, m)))
        missed = f.all_of([missed, f.forall([m], f.implies(small(flat.coordinates, m), all_below))])
    found = satisfy(ev, missed, flat.coordinates)
    assert found is not None
    return ev.value(substitute(flat.point, {each: ev.term_of(found[each], each.type) for each in flat.coordinates}))
