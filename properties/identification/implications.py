"""How the properties of a class imply one another, so that a tactic shows one and settles any that follows.

Each property is named by its op. "All is well" means that it holds, or for one of `FLAWS`, that it fails.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import evidence, require
from lfl.evaluator.theorems import Argument, Use
from lfl.evaluator.values import Listed, combined
from lfl.kernel.typed.terms import Term, make
from lfl.properties.elasticity.evaluation.classes import not_a_member
from lfl.properties.elasticity.evaluation.countable import need_countable_universe
from lfl.properties.elasticity.evaluation.premises import is_cut_from

FLAWS = frozenset({"infinite_elasticity", "limit_point", "has_limit_point"})
LEARNING = ("identifiable", "self_monitoring")
OF_THE_CLASS = {"has_telltale": "identifiable", "limit_point": "has_limit_point"}  # for the properties of a member


class _Link(NamedTuple):
    """If all is well with `stronger`, then so with `weaker`. The theorem's premise at `place` is `stronger`."""

    stronger: str
    weaker: str
    theorem: str
    place: int = 0


# The links through `has_limit_point` come first, as they do not need a member. Flaws are passed on in the other order,
# as the links through `has_telltale` need only one member to be countable.
_LINKS = (
    _Link("finite_thickness", "infinite_elasticity", "thickness_elasticity"),
    _Link("self_monitoring", "identifiable", "self_monitoring_identifiable"),
    _Link("infinite_elasticity", "has_limit_point", "elasticity_no_limit_point"),
    _Link("identifiable", "has_limit_point", "identifiable_no_limit_point", 1),
    _Link("has_limit_point", "limit_point", "no_limit_point"),
    _Link("infinite_elasticity", "identifiable", "wright_identifiable"),
    _Link("identifiable", "has_telltale", "angluin_necessary", 2),
    _Link("infinite_elasticity", "has_telltale", "wright_telltale", 1),
    _Link("has_telltale", "limit_point", "telltale_no_limit_point"),
)
_STRONGEST_FIRST = ("finite_thickness", "infinite_elasticity", "self_monitoring", "identifiable", "has_limit_point")


def _paths(start: str, well: bool) -> dict[str, list[_Link]]:
    """The fewest links to each property that follows, if all is well with this one or if it is not."""
    paths: dict[str, list[_Link]] = {start: []}
    reached = [start]
    for op in reached:
        for link in _LINKS if well else _LINKS[::-1]:
            source, target = (link.stronger, link.weaker) if well else (link.weaker, link.stronger)
            if source == op and target not in paths:
                paths[target] = [*paths[op], link]
                reached.append(target)
    return paths


def premises(op: str, well: bool) -> list[str]:
    """The other properties of a class that settle `op`, if they are all well or all flawed. The farthest is first."""
    ordered = _STRONGEST_FIRST if well else _STRONGEST_FIRST[::-1]
    return [each for each in ordered if each != op and op in _paths(each, well)]


def inclusion(ev: Evaluator, inner: Any, outer: Any) -> list[Use]:
    """The step that spares comparing the members of two classes, if their form shows the inclusion."""
    is_evident = is_cut_from(ev, inner, outer) is True
    return [Use("_evident_subclass", (ev.term_of(inner), ev.term_of(outer)))] if is_evident else []


def joined(theorem: str, classes: Sequence[Term], *others: Term, op: str = "union") -> tuple[list[Use], Term]:
    """The steps that pass a property on from two operands at a time to their union, and that union."""
    uses, union = [], classes[0]
    for each in classes[1:]:
        uses.append(Use(theorem, (*others, union, each)))
        union = combined(op, [union, each])
    return uses, union


def outsider(ev: Evaluator, question: Question) -> Argument | None:
    """The argument that settles a question about a member, if the set that it names is none."""
    found = not_a_member(ev, question) if question.args[1:] else None
    return None if found is None else Argument([Use("_outsider", question.term.args)], found.notes)


def as_member(ev: Evaluator, question: Question, members: Any) -> Term:
    """A term for the set. If it is empty, its points are taken to be of the same kind as those of the class."""
    term = ev.term_of(members)
    return make("set", type=question.term.args[0].type.element.plain) if term.op == "set" and not term.args else term


def require_member(ev: Evaluator, collection: Any, candidate: Any) -> None:
    require_defined_sets(ev, candidate)
    require(ev.contains(collection, candidate), "{L} is not a member of the class", L=candidate)


def following(ev: Evaluator, question: Question, start: str, well: bool, member: Sequence[Any] = ()) -> list[Use]:
    """The steps from a property to the question's. `member` has the set that `start` speaks of, if there is one."""
    collection, *asked = question.args
    for given, wanted in zip(member, asked, strict=False):
        require(ev.equal(given, wanted).holds, "the proof is about {L}, and the claim about {M}", L=given, M=wanted)
    if question.op in LEARNING:  # an uncountable set has no text, so lfl says nothing about identifying one
        need_countable_universe(ev, Listed(tuple(member)) if member else collection)
    whole, uses = ev.term_of(collection), list[Use]()
    if member and asked and member[0] != asked[0]:
        uses.append(Use(f"_same_{start}", (whole, *(as_member(ev, question, e[0]) for e in (member, asked)))))
    for link in _paths(start, well)[question.op]:
        values = (whole, as_member(ev, question, (asked or member)[0])) if link.weaker in OF_THE_CLASS else (whole,)
        uses.append(Use(link.theorem, values, denying=None if well else link.place))
    return uses


def passed_on(
    ev: Evaluator,
    question: Question,
    shown: Argument,
    start: str,
    well: bool,
    member: Sequence[Any] = (),
) -> Argument:
    """An argument about one property, carried on to the question's."""
    uses, notes = [*shown.uses, *following(ev, question, start, well, member)], shown.notes or ()
    if well and question.op == "has_telltale" and (refutation := outsider(ev, question)):
        return refutation
    return Argument(uses, (*notes, evidence("elasticity.consequence", op=question.op, well=well)))
