"""How the properties of a class imply one another, so that a rule proves the strongest and settles any of them.

    a limit point => a member with no tell-tale => infinite elasticity => infinite thickness

A countable member with no tell-tale makes a class unidentifiable (Angluin 1980). An uncountable set has no text, so
nothing is concluded about identifying one.
"""

from typing import Any

from lfl.kernel.elasticity.countable import need_countable_universe
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Note, evidence, note, require
from lfl.kernel.values import Listed

# The properties that say something is wrong with a class. The others say that all is well.
FLAWS = frozenset({"infinite_elasticity", "limit_point", "has_limit_point"})
LEARNING = ("identifiable", "self_monitoring")
HIERARCHY = "the hierarchy of learnability conditions"


def telltale_theorem(op: str) -> str:
    return "Mukouchi's theorem" if op == "self_monitoring" else "Angluin's theorem"


def flawed(ev: Evaluator, question: Question, member: Any, *notes: Note) -> Finding:
    """The answer, given a member that is a limit point or has no tell-tale. The caller knows which the op needs."""
    if len(question.args) > 1:
        asked = question.args[1]
        require(ev.equal(member, asked).holds, "the proof is about {L}, and the claim about {M}", L=member, M=asked)
    if question.op in LEARNING:
        need_countable_universe(ev, Listed((member,)))
        ev.rely(telltale_theorem(question.op))
    elif question.op in ("infinite_elasticity", "finite_thickness"):
        ev.rely(HIERARCHY)
    return concluded(question, False, *notes)


def flawless(ev: Evaluator, question: Question, *notes: Note) -> Finding:
    """The answer, given that the class has a property that implies the one asked.

    With finite elasticity each member L has a finite subset that only supersets of L hold (Wright 1989; Motoki,
    Shinohara and Wright 1991). It is a tell-tale, and no two members share one, so a countable universe makes the
    class countable.
    """
    if question.op in LEARNING:
        need_countable_universe(ev, question.args[0])
        ev.rely(telltale_theorem(question.op))
    if question.op not in ("infinite_elasticity", "finite_thickness"):
        ev.rely(HIERARCHY)
    if question.op == "has_telltale" and (outsider := not_a_member(ev, question)) is not None:
        return outsider
    return concluded(question, True, *notes)


def concluded(question: Question, well: bool, *notes: Note) -> Finding:
    consequence = evidence("elasticity.consequence", op=question.op, well=well)
    return Finding(well != (question.op in FLAWS), (*notes, consequence))


def not_a_member(ev: Evaluator, question: Question) -> Finding | None:
    """The answer to a question about a member, if the set that it names is none."""
    collection, candidate = question.args[:2]
    if found := ev.contains(collection, candidate):
        return None
    return Finding(False, (note("outsider", "{L} is not a member of the class", L=candidate), *found.notes))
