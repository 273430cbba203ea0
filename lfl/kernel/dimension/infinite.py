"""Rules that show a measure of a class to be infinite, from infinitely many points or members."""

import math
from typing import Any

from lfl.kernel.core.sets import is_part
from lfl.kernel.definedness import require_defined_hint, require_defined_sets
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import note, require
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Function
from lfl.logic import formulas as f
from lfl.logic.terms import NAT, TRUE, Term, for_all, for_some, make, variable
from lfl.logic.types import NAT_SET, NUMBER, join


def membership_of(ev: Evaluator, member: Term, question: Question) -> Term:
    """That a term is a member of the question's class. `C(p)` is one wherever it has a value."""
    if member.op == "member" and not member.args[0].free and is_part(ev.value(member.args[0]), question.args[0]):
        return TRUE
    return make("in", member, question.term.args[0])


def _infinite(template: str, /, **values: Any) -> Bounds:
    return Bounds(math.inf, notes=(note("infinite", template, **values),))


def infinitely_many_points(ev: Evaluator, question: Question) -> Any:
    """An unbounded set of natural numbers, of which every finite part is shattered."""
    cls, chosen = question.term.args[0], question.hints[0]
    if question.op not in ("vc", "littlestone") or chosen.type.element != NUMBER:
        return NotImplemented
    if not ev.holds(make("subset", chosen, NAT)):
        return NotImplemented
    x, n = variable("x", NUMBER), variable("n", NUMBER)
    unbounded = for_all([(n, NAT)], for_some([(x, chosen)], make(">", x, n)))
    require(ev.judge(unbounded), "the set of points is finite, and too large to list")
    part, inside, member = variable("S", NAT_SET), variable("T", NAT_SET), variable("M", NAT_SET)
    cuts = for_some([(member, cls)], for_all([(x, part)], make("iff", make("in", x, member), make("in", x, inside))))
    premise = make("and", make("subset", part, chosen), make("subset", inside, part))
    shattered = for_all([(part, f.DOMAINS[NAT_SET]), (inside, f.DOMAINS[NAT_SET])], make("implies", premise, cuts))
    require(ev.judge(shattered), "no member cuts T out of the finite part S of the points")
    return _infinite("shatters every finite subset of {points}", points=chosen)


def _by_sequences(ev: Evaluator, question: Question, points: Function, members: Function, template: str) -> Bounds:
    n = variable("n", NUMBER)
    if (belongs := membership_of(ev, members.at(n), question)) is not TRUE:
        require(ev.judge(for_all([(n, NAT)], belongs)), "M(n) is not always a member")
    for each in (points, members):
        require_defined_hint(ev, each.at(n), [(n, NAT)])
    return _infinite("with x(n) = {x} and M(n) = {member}, " + template, x=points.at(n), member=members.at(n))


@proof_rule("ladder", basis="binary search")
def by_ladder(ev: Evaluator, question: Question, points: Function, members: Function) -> Bounds:
    """Binary search among the first 2^d members forces d mistakes, for every d."""
    i, j = variable("i", NUMBER), variable("j", NUMBER)
    steps = make("iff", make("in", points.at(i), members.at(j)), make("<", i, j))
    require(ev.judge(for_all([(i, NAT), (j, NAT)], steps)), "x(i) is not in M(j) exactly when i < j")
    reason = "x(i) is in M(j) exactly when i < j, so any number of mistakes can be forced"
    return _by_sequences(ev, question, points, members, reason)


@proof_rule("distinct", basis="counting")
def by_distinct(ev: Evaluator, question: Question, points: Function, members: Function) -> Any:
    cls = question.term.args[0].type
    if not cls.is_class:
        return NotImplemented
    require(join(points.term.args[-1].type, cls.element.element) is not None, "x(n) is not a point of the class's kind")
    i, j = variable("i", NUMBER), variable("j", NUMBER)
    agree = make("iff", *(make("in", points.at(i), members.at(each)) for each in (i, j)))
    apart = for_all([(i, NAT), (j, NAT)], make("implies", make("<", i, j), make("not", agree)))
    require(ev.judge(apart), "x(i) does not tell M(i) from every later member")
    return _by_sequences(ev, question, points, members, "x(i) tells M(i) from every later member")


@proof_rule("approached", basis="pointwise limits")
def by_approached(ev: Evaluator, question: Question, member: Any, indices: Any, rivals: Function) -> Bounds:
    """Other members come to agree with M on each point for good, so on any finitely many points at once."""
    limit, domain = question.hints[:2]
    start, later, first = (variable(name, NUMBER) for name in ("s", "t", "u"))
    x, rival = variable("x", question.term.args[0].type.element.element), rivals.at(later)
    require(ev.contains(question.args[0], member), "{member} is not a member", member=limit)
    require(ev.judge(for_some([(start, domain)], TRUE)), "there is no index")
    other = make(
        "and", membership_of(ev, rival, question), make("not", make("==", rival, ev.term_of(ev.as_set(member))))
    )
    require(ev.judge(for_all([(later, domain)], other)), "N(t) is not always a member other than {M}", M=limit)
    agree = make("iff", make("in", x, rival), make("in", x, limit))
    settles = for_some([(start, domain)], for_all([(later, domain)], make("implies", make(">=", later, start), agree)))
    for points in ([(x, limit)], [(first, domain), (x, rivals.at(first))]):
        require(ev.judge(for_all(points, settles)), "N(t) does not come to agree with {M} on every point", M=limit)
    require_defined_sets(ev, member)
    require_defined_hint(ev, rival, [(later, domain)])
    template = "no finite sample tells {member} from every {rival}, for t in {indices}"
    return _infinite(template, member=limit, rival=rival, indices=domain)
