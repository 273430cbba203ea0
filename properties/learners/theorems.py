"""General claims that follow from what a learner identifies."""

from lfl.logic.terms import quantified
from lfl.properties.goals import Goal


def all_lock(goal: Goal) -> None:
    binders, body = quantified(goal.term)
    sequence = body.args[2] if body.op == "locking" else body
    if sequence.op not in ("locking_sequence", "has_locking_sequence"):
        return
    target = sequence.args[1]
    classes = [target.args[0]] if target.op == "member" else [domain for each, domain in binders if each is target]
    for collection in classes:
        if not collection.free:
            goal.offer(True, "identified", collection)
