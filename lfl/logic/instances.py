"""Help for the solver with a whole-number quantifier over a formula that has reals or a variable modulus."""

from collections.abc import Iterator
from contextlib import suppress

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, number, subterms
from lfl.kernel.typed.types import INT, REAL
from lfl.logic import formulas as f
from lfl.logic.terms import variables_of

_MOST_INSTANCES = 30


def with_instances(formula: Term) -> Term:
    """An equivalent formula: `exists n: F(n)` also gets the disjuncts F(t), for whole t near where an atom changes.

    It is equivalent whichever whole terms are chosen, and likewise for `forall`.
    """
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term not in done:
            done[term] = rebuilt = f.rebuild(term, [visit(each) for each in term.args])
            if rebuilt.op in ("forall", "exists") and rebuilt.args[1].args[0].type == INT:
                bound, body = rebuilt.args[1].args
                has_reals = any(each.type == REAL for each in rebuilt.free)
                points = list(dict.fromkeys(_near_changes(bound, body) if has_reals else _moduli(bound, body)))
                instances = [f.instantiate(body, {bound: each}) for each in points[:_MOST_INSTANCES]]
                done[term] = (f.any_of if rebuilt.op == "exists" else f.all_of)([*instances, rebuilt])
        return done[term]

    return visit(formula)


def _moduli(bound: Term, body: Term) -> Iterator[Term]:
    for each in subterms(body):
        if each.op == "mod" and bound in each.args[0].free and (modulus := each.args[1]).type == INT:
            yield from [modulus] if modulus.free and modulus.free <= body.free - {bound} else ()


def _near_changes(bound: Term, body: Term) -> Iterator[Term]:
    for atom in subterms(body):
        if atom.op in ("<", "<=", "==") and bound in atom.free and atom.free <= body.free:
            gap, others = f.sub(*atom.args), variables_of(*(atom.free - {bound}))
            with suppress(Unsettled):
                at = f.compiled(gap, [bound, *others])
                if slope := at([1] * (len(others) + 1)) - at([0] + [1] * len(others)):
                    root = f.floor(f.div(f.instantiate(gap, {bound: f.ZERO}), number(-slope)))
                    yield from (f.add(root, number(step)) for step in (0, 1, -1))
