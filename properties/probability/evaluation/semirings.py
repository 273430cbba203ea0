"""Semirings that users define: their laws as one formula, and path sums in them."""

from functools import partial
from typing import Any

from lfl.evaluator.core.connectives import first_with
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, finding, note
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Function
from lfl.evaluator.weights import with_weights
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.typed.terms import Term, make, variable
from lfl.languages.probabilistic.laws import LAWS
from lfl.languages.probabilistic.paths import Semiring, path_sum
from lfl.logic.terms import for_all

HANDLERS = Handlers()


@HANDLERS.operation("semiring")
def _semiring(ev: Evaluator, carrier: Any, zero: Any, one: Any, add: Function, multiply: Function) -> Finding:
    domain = ev.term_of(carrier)
    kind = domain.type.element
    terms = Semiring(ev.term_of(zero, kind), ev.term_of(one, kind), add.at, multiply.at)
    x, y, z = (variable(name, kind) for name in "xyz")

    def on_carrier(body: Term) -> Term:
        return for_all([(each, domain) for each in (x, y, z) if each in body.free], body)

    members = {"0": terms.zero, "1": terms.one, "x + y": terms.add(x, y), "x * y": terms.multiply(x, y)}
    formulas = {f"{name} is in the set": make("in", member, domain) for name, member in members.items()}
    for law, arity, sides in LAWS:
        formulas[law] = make("==", *sides(terms, *(x, y, z)[:arity]))
    broken = first_with(False, formulas, lambda law: ev.judge(on_carrier(formulas[law])))
    if broken:
        return Finding(False, (note("law", "this law fails: {law}", law=broken[0]), *broken[1].notes))
    return finding(True, "law", "the set is closed under both operations, and each of the {n} laws holds", n=len(LAWS))


@HANDLERS.operation("path_sum", basis="path sums")
def _path_sum(ev: Evaluator, automaton: Automaton, zero: Any, one: Any, *functions: Function) -> Any:
    add, multiply, star, lift = (partial(ev.call, each) for each in functions)
    return path_sum(Semiring(zero, one, add, multiply, star), with_weights(automaton), lift)
