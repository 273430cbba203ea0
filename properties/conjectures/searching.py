"""Runs the bounded search on a goal, offers what it finds, and otherwise says how far it went."""

from typing import Any

from lfl.kernel import procedures
from lfl.kernel.core.listing import assignments
from lfl.kernel.findings import note
from lfl.languages.regular import RegularLanguage
from lfl.logic.bound import search_bound
from lfl.logic.limits import seconds_left, time_limit
from lfl.logic.terms import Term, quantified, subterms
from lfl.logic.types import Type
from lfl.properties.goals import Goal

_SEARCH_SHARE = 0.9  # The rest is for the kernel to check the witness.
_FEW_STRINGS, _SHORT = 4, 12


def _formula(goal: Goal) -> Term | None:
    """The goal as a quantified formula, unless it is about numbers alone or compares two plain sets."""
    if goal.op == "subset" and not goal.term.args[0].type.is_class:
        return None
    formula = procedures.as_formula(goal.kernel, goal.question)
    return None if all(_is_arithmetic(each.type) for each in subterms(formula) if each.op == "var") else formula


def _is_arithmetic(kind: Type) -> bool:
    if kind.name in ("tuple", "vector"):
        return all(map(_is_arithmetic, kind.args))
    return kind.name in ("bool", "number", "int", "real")


def search_before_listing(goal: Goal) -> None:
    formula = _formula(goal)
    if formula is not None and goal.op != "subset" and assignments(goal.kernel, quantified(formula)[0], {}):
        search(goal)


def search(goal: Goal) -> None:
    formula = _formula(goal)
    if formula is None or any(each.kind == "searched" and "exhausted" in each.values for each in goal.remarks):
        return
    from lfl.properties.conjectures.judging import Judge
    from lfl.properties.conjectures.queries import Query
    from lfl.properties.conjectures.synthesis import synthesiser
    from lfl.search.conjectures.bounded import Problem, Search

    kernel = goal.kernel
    query = Query(kernel, formula)
    judge = Judge(kernel, query)
    synthesise = synthesiser(kernel, query)
    problem = Problem(judge.variables, judge.is_witness, query.is_symmetric, query.numbers, synthesise, judge.screen)
    running = Search(problem, search_bound.get())
    with time_limit(seconds_left() * _SEARCH_SHARE):
        found = running.run()
    if found is not None:
        env = dict(zip(query.spaces, map(_plainest, found), strict=True))
        goal.offer(formula.op == "exists", "witness", *(kernel.close(each, env) for each in query.witness))
        goal.remarks.extend(goal.refusal)
        return
    sizes = running.exhausted
    sought = "witness" if formula.op == "exists" else "counterexample"
    names = [each.data for each in query.spaces]
    if sizes is None:
        goal.remark(note("searched", f"no {sought} among the {{count}} cases tried", count=running.tried))
    else:
        limits = [space.describe(size) for space, size in zip(query.spaces.values(), sizes, strict=True)]
        goal.remark(
            note(
                "searched",
                f"no {sought} {{within}}" + ("" if running.finished else ", nor among the larger cases tried"),
                within=_within(names, limits),
                exhausted=[
                    note("size", "{name}: {size}", name=name, size=size)
                    for name, size in zip(names, sizes, strict=True)
                ],
                count=running.tried,
            )
        )
    if judge.undecided:
        goal.remark(
            note(
                "undecided",
                "{count} of the cases had no verdict: {why}",
                count=judge.undecided,
                why=judge.first_doubt[0],
            )
        )
    elif formula.op == "forall" and not judge.met_premise:
        goal.remark(note("vacuous", "no candidate met the premise"))


def _plainest(value: Any) -> Any:
    """A language of a few short strings reads best as a set."""
    if isinstance(value, RegularLanguage) and value.size() <= _FEW_STRINGS:
        words = frozenset(value.words())
        return words if all(len(word) <= _SHORT for word in words) else value
    return value


def _within(names: list[str], limits: list[str]) -> str:
    """Such as "with at most 4 states", or "among L and M with at most 3 states, and w of length at most 2"."""
    groups: dict[str, list[str]] = {}
    for name, limit in zip(names, limits, strict=True):
        groups.setdefault(limit, []).append(name)
    if len(names) == 1 and limits[0]:
        return limits[0]
    return "for " + ", and ".join(
        f"{'all ' * (not limit)}{' and '.join(group)} {limit}".strip() for limit, group in groups.items()
    )
