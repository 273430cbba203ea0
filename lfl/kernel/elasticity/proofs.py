"""The proofs of elasticity and of limit points that people write."""

from contextlib import suppress
from typing import Any

from lfl.kernel.definedness import require_defined_hint, require_defined_sets
from lfl.kernel.elasticity.classes import is_discrete, point_of
from lfl.kernel.elasticity.conditions import Condition, check_all, counter, membership, within
from lfl.kernel.elasticity.growth import eventually
from lfl.kernel.elasticity.implications import flawed
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, evidence, require
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.procedures import counterexample, satisfy
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Function
from lfl.logic import formulas as f
from lfl.logic.limits import NoValue, OutOfTime, Unsettled, check_deadline, seconds_left, time_limit
from lfl.logic.terms import NAT, for_all, for_some, make, successor, variable, variables_of
from lfl.logic.types import INT


def _need_value(ev: Evaluator, sequence: Function) -> None:
    """Raise `NoValue`, with the least n, if some term is found to have none."""
    n = counter()
    try:
        counterexample(ev, for_all([(n, NAT)], make("==", sequence.at(n), sequence.at(n))))
    except (NoValue, OutOfTime):
        raise
    except Unsettled:
        return


def require_member(ev: Evaluator, collection: Any, candidate: Any) -> None:
    require_defined_sets(ev, candidate)
    require(ev.contains(collection, candidate), "{L} is not a member of the class", L=candidate)


@proof_rule("sequences", Function, Function)
def sequences(ev: Evaluator, question: Question, elements: Function, members: Function) -> Finding:
    """The definition of infinite elasticity. The members differ, and all but the first hold s(0)."""
    (collection,), n, i = question.args, counter(), counter("i")
    element, member, earlier, following = elements.at(n), members.at(n), elements.at(i), members.at(successor(n))
    _need_value(ev, elements)
    lacks = Condition(
        [(n, NAT)],
        make("not", make("in", element, member)),
        "at n = {n}, s(n) = {s} is in L(n) = {L}, which should lack it",
        {"n": n, "s": element, "L": member},
    )
    holds = Condition(
        [(n, NAT), (i, NAT)],
        make("implies", make("<=", i, n), make("in", earlier, following)),
        "at n = {n}, s({i}) = {s} is not in L(n + 1) = {L}",
        {"n": n, "i": i, "s": earlier, "L": following},
    )
    check_all(ev, [membership(ev, collection, members, "L"), lacks, holds])
    for each in (element, member):
        require_defined_hint(ev, each, [(n, NAT)])
    why = evidence("elasticity.sequences", elements=elements, members=members, op=question.op)
    return Finding(question.op == "infinite_elasticity", (why,))


@proof_rule("limit", object, Function)
def limit(ev: Evaluator, question: Question, given: Any, chain: Function) -> Finding:
    """Each finite subset of L is in some M(n), which is a proper subset of L. So L has no tell-tale."""
    collection, target, n = question.args[0], ev.as_set(given), counter()
    require_member(ev, collection, target)
    whole, link, following = ev.term_of(target), chain.at(n), chain.at(successor(n))
    x = variable("x", whole.type.element)
    grows = Condition(
        [(n, NAT)],
        make("proper_subset", link, following),
        "at n = {n}, M(n) = {M} is not a proper subset of M(n + 1) = {N}",
        {"n": n, "M": link, "N": following},
    )
    inside = Condition(
        [(n, NAT), (x, link)],
        make("in", x, whole),
        "at n = {n}, M(n) = {M} holds {x}, which is not in {L}",
        {"n": n, "M": link, "x": x, "L": whole},
    )
    check_all(ev, [membership(ev, collection, chain, "M"), grows, inside])
    reached = for_some([(n, NAT)], make("in", x, link))
    _check_covered(
        ev, target, chain, Condition([(x, whole)], reached, "{x} is in {L} and in no M(n)", {"x": x, "L": whole})
    )
    require_defined_hint(ev, link, [(n, NAT)])
    return flawed(ev, question, target, evidence("elasticity.chain", L=whole, links=chain))


def _check_covered(ev: Evaluator, target: Any, chain: Function, exact: Condition) -> None:
    """With 2^n or 1/n in the chain, `exists n` is seldom decided, so two stronger conditions are tried too."""
    if _holds_eventually(ev, target, chain):
        return
    try:
        check_all(ev, [exact])
    except Unsettled:
        (x, whole), n = exact.binders[0], counter()
        in_time = make("implies", within(x, point_of(ev, target), n), make("in", x, chain.at(n)))
        if not ev.holds(for_all([(n, NAT), (x, whole)], in_time)):
            raise


def _holds_eventually(ev: Evaluator, target: Any, chain: Function) -> bool:
    """Whether each real point is in M(n) once the terms that shrink are small enough, and those that grow large."""
    with suppress(Unsettled), time_limit(seconds_left() / 4):
        point, n, flattener = point_of(ev, target), variable("n", INT), Flattener(ev)
        if not is_discrete(*variables_of(point)):
            inside, defined = flattener.formula(lambda: flattener.member(point, ev.term_of(target)))
            reached = f.all_of(flattener.formula(lambda: flattener.member(point, chain.at(n))))
            covered = f.all_of([defined, f.implies(inside, eventually(reached, n))])
            return satisfy(ev, f.not_(covered)) is None
    check_deadline()
    return False
