"""The tactics behind the proofs of elasticity and of limit points that people write, and Wright's theorem."""

from contextlib import suppress
from typing import Any

from lfl.evaluator.definedness import require_defined_hint
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import evidence, note, require
from lfl.evaluator.theorems import Argument, Use
from lfl.evaluator.values import Combination, Function
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import NAT, Term, make, variable
from lfl.logic.terms import for_all, for_some, successor, variables_of
from lfl.properties.elasticity.conditions import Condition, check_all, counter, membership, need_value, rank_of
from lfl.properties.elasticity.evaluation.classes import is_discrete, point_of
from lfl.properties.elasticity.evaluation.premises import in_the_end
from lfl.properties.identification.implications import (
    FLAWS,
    as_member,
    following,
    inclusion,
    joined,
    passed_on,
    require_member,
)


def sequences(ev: Evaluator, question: Question, elements: Function, members: Function) -> Argument:
    (collection,), n, i = question.args, counter(), counter("i")
    element, member, earlier, later = elements.at(n), members.at(n), elements.at(i), members.at(successor(n))
    need_value(ev, elements)
    lacks = Condition(
        [(n, NAT)],
        make("not", make("in", element, member)),
        "at n = {n}, s(n) = {s} is in L(n) = {L}, which should lack it",
        {"n": n, "s": element, "L": member},
    )
    holds = Condition(
        [(n, NAT), (i, NAT)],
        make("implies", make("<=", i, n), make("in", earlier, later)),
        "at n = {n}, s({i}) = {s} is not in L(n + 1) = {L}",
        {"n": n, "i": i, "s": earlier, "L": later},
    )
    belongs, uses = membership(ev, collection, members, "L")
    check_all(ev, [*belongs, lacks, holds])
    for each in (element, member):
        require_defined_hint(ev, each, [(n, NAT)])
    uses.append(Use("elastic_sequences", (ev.term_of(collection), elements.term, members.term)))
    why = evidence("elasticity.sequences", elements=elements, members=members, op=question.op)
    return Argument([*uses, *following(ev, question, "infinite_elasticity", False)], (why,))


def limit(ev: Evaluator, question: Question, given: Any, chain: Function) -> Argument:
    collection, target, n = question.args[0], ev.as_set(given), counter()
    require_member(ev, collection, target)
    whole, link, later = as_member(ev, question, target), chain.at(n), chain.at(successor(n))
    x = variable("x", whole.type.element)
    grows = Condition(
        [(n, NAT)],
        make("proper_subset", link, later),
        "at n = {n}, M(n) = {M} is not a proper subset of M(n + 1) = {N}",
        {"n": n, "M": link, "N": later},
    )
    inside = Condition(
        [(n, NAT), (x, link)],
        make("in", x, whole),
        "at n = {n}, M(n) = {M} holds {x}, which is not in {L}",
        {"n": n, "M": link, "x": x, "L": whole},
    )
    belongs, uses = membership(ev, collection, chain, "M")
    check_all(ev, [*belongs, grows, inside])
    uses += [*_covered(ev, target, whole, chain), Use("limit_of_chain", (ev.term_of(collection), whole, chain.term))]
    require_defined_hint(ev, link, [(n, NAT)])
    shown = Argument(uses, (evidence("elasticity.chain", L=whole, links=chain),))
    return passed_on(ev, question, shown, "limit_point", False, [target])


def _covered(ev: Evaluator, target: Any, whole: Term, chain: Function) -> list[Use]:
    """Each element is in some M(n). With 2^n or 1/n that is seldom decided, so two stronger claims are tried."""
    n = counter()
    with suppress(Unsettled), time_limit(seconds_left() / 4):
        if not is_discrete(*variables_of(point_of(ev, target))) and in_the_end(ev, target, chain) is True:
            return [Use("_reached_in_the_end", (whole, chain.term))]
    check_deadline()
    x = variable("x", whole.type.element)
    reached = make("in", x, chain.at(n))
    exact = Condition([(x, whole)], for_some([(n, NAT)], reached), "{x} is in {L} and in no M(n)", {"x": x, "L": whole})
    try:
        check_all(ev, [exact])
    except Unsettled:
        rank = rank_of(ev, target, x.type)
        if not ev.holds(for_all([(n, NAT), (x, whole)], make("implies", make("<=", rank.at(x), n), reached))):
            raise
        return [Use("_reached_by_rank", (whole, chain.term, rank.term))]
    return []


def wright(ev: Evaluator, question: Question) -> Argument:
    (collection,), op = question.args, question.op
    theorems = {"union": "thickness_union"}
    if op == "infinite_elasticity":
        theorems = {"union": "elasticity_union", "unions": "wright_unions"}
    require(isinstance(collection, Combination) and collection.op in theorems, "the class is not such a union")
    name = "finite elasticity" if op == "infinite_elasticity" else "finite thickness"
    for part in collection.parts:
        require(ev.decide(op, part).holds != (op in FLAWS), f"{{part}} does not have {name}", part=part)
    uses, union = joined(theorems[collection.op], list(map(ev.term_of, collection.parts)), op=collection.op)
    if (paired := ev.value(union)) != collection:  # the operands were taken two at a time
        monotone = "elasticity_monotone" if op == "infinite_elasticity" else "thickness_monotone"
        uses += [*inclusion(ev, collection, paired), Use(monotone, (ev.term_of(collection), union))]
    template = f"each of {{parts}} has {name}, which such a union keeps"
    return Argument(uses, (note("theorem", template, parts=list(collection.parts)),))
