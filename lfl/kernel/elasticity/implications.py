"""How the properties of a class imply one another, so that a rule proves the strongest and settles any of them.

    a limit point => a member with no tell-tale => infinite elasticity => infinite thickness

A countable member with no tell-tale makes a class unidentifiable (Angluin 1980). An uncountable set has no text, so
nothing is concluded about identifying one.
"""

from typing import Any

from lfl.kernel.elasticity.classes import has_countable_universe, is_countable
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Note, note, require
from lfl.logic.limits import Unsettled

# The properties that say something is wrong with a class. The others say that all is well.
FLAWS = frozenset({"infinite_elasticity", "limit_point", "has_limit_point"})
LEARNING = ("identifiable", "self_monitoring")

UNCOUNTABLE = "a text lists only countably many elements, and the members may have more"
REAL_PARAMETERS = "tell-tales prove nothing here: with real parameters there may be uncountably many members"

_CONSEQUENCES = {
    "identifiable": "so no learner identifies the class (Angluin's theorem)",
    "self_monitoring": "so no learner can announce a final guess",
    "infinite_elasticity": "so the elasticity is infinite",
    "finite_thickness": "so some element is in infinitely many members",
}


def flawed(ev: Evaluator, question: Question, member: Any, *notes: Note) -> Finding:
    """The answer, given a member that is a limit point or has no tell-tale. The caller knows which the op needs."""
    if len(question.args) > 1:
        asked = question.args[1]
        require(ev.equal(member, asked).holds, "the proof is about {L}, and the claim about {M}", L=member, M=asked)
    if question.op in LEARNING and not is_countable(ev, member):
        raise Unsettled(UNCOUNTABLE)
    consequence = [note("consequence", _CONSEQUENCES[question.op])] if question.op in _CONSEQUENCES else []
    return Finding(question.op in FLAWS, (*notes, *consequence))


def inelastic(ev: Evaluator, question: Question, *notes: Note) -> Any:
    """The answer, given finite elasticity.

    Then each member L has a finite subset that only supersets of L hold (Wright 1989; Motoki, Shinohara and Wright
    1991). It is a tell-tale, and no two members share one, so a countable universe makes the class countable.
    """
    if question.op == "self_monitoring":
        return NotImplemented
    if question.op == "identifiable" and not has_countable_universe(ev, question.args[0]):
        raise Unsettled(UNCOUNTABLE)
    if question.op == "has_telltale" and (outsider := not_a_member(ev, question)) is not None:
        return outsider
    if question.op not in ("infinite_elasticity", "finite_thickness"):
        notes = (*notes, note("consequence", "so every member has a tell-tale, and none is a limit point"))
    return Finding(question.op not in FLAWS, notes)


def not_a_member(ev: Evaluator, question: Question) -> Finding | None:
    """The answer to a question about a member, if the set that it names is none."""
    collection, candidate = question.args[:2]
    if found := ev.contains(collection, candidate):
        return None
    return Finding(False, (note("outsider", "{L} is not a member of the class", L=candidate), *found.notes))
