"""One run of the bounded search: its witness as a lemma, or a report of what was exhausted."""

from collections.abc import Iterator
from typing import Any

from lfl.evaluator.findings import Note, note
from lfl.kernel.limits import seconds_left, time_limit
from lfl.kernel.typed.terms import Term
from lfl.languages.regular import RegularLanguage
from lfl.logic.bound import search_bound
from lfl.properties.conjectures.judging import Judge
from lfl.properties.conjectures.queries import Query
from lfl.properties.conjectures.synthesis import synthesiser
from lfl.properties.goals import Goal
from lfl.search.conjectures.bounded import Problem, Search

_SEARCH_SHARE = 0.92  # The rest is for the evaluator to check the witness.
_FEW_STRINGS, _SHORT = 4, 12


def run_search(goal: Goal, formula: Term) -> None:
    evaluator = goal.evaluator
    query = Query(evaluator, formula)
    judge = Judge(evaluator, query)
    synthesise = synthesiser(evaluator, query)
    problem = Problem(judge.variables, judge.is_witness, query.is_symmetric, query.numbers, synthesise, judge.screen)
    search = Search(problem, search_bound.get())
    with time_limit(seconds_left() * _SEARCH_SHARE):
        found = search.run()
    if found is None:
        goal.remarks.extend(_report(query, search, judge))
        return
    env = dict(zip(query.spaces, map(_plainest, found), strict=True))
    goal.offer(formula.op == "exists", "witness", *(evaluator.close(each, env) for each in query.witness))
    goal.remarks.extend(goal.refusal)


def _plainest(value: Any) -> Any:
    """A language of a few short strings reads best as a set."""
    if isinstance(value, RegularLanguage) and value.size() <= _FEW_STRINGS:
        words = frozenset(value.words())
        return words if all(len(word) <= _SHORT for word in words) else value
    return value


def _report(query: Query, search: Search, judge: Judge) -> Iterator[Note]:
    nothing = "no witness" if query.formula.op == "exists" else "no counterexample"
    nothing += " was found" * bool(judge.undecided)
    if search.exhausted is None:
        yield note("searched", nothing + " among the {count} cases tried", count=search.tried, exhausted=[])
    else:
        sizes = list(zip(query.spaces, search.exhausted, strict=True))
        limits = [(name.data, query.spaces[name].describe(size)) for name, size in sizes]
        plain = len(limits) == 1 and limits[0][1].startswith(("with ", "of ", "on ")) and query.witness[0].op == "var"
        yield note(
            "searched",
            nothing + " {within}" + ("" if search.finished else ", nor among the larger cases tried"),
            within=limits[0][1] if plain else _by_name(limits),
            exhausted=[note("size", "{name}: {size}", name=name.data, size=size) for name, size in sizes],
            count=search.tried,
        )
    if judge.undecided:
        template = "{count} of the cases had no verdict: {why}"
        yield note("undecided", template, count=judge.undecided, why=judge.first_doubt[0])
    elif query.formula.op == "forall" and not judge.met_premise:
        yield note("vacuous", "no candidate met the premise")


def _by_name(limits: list[tuple[str, str]]) -> str:
    """Such as "for L and M with at most 3 states, and w of length at most 2"."""
    groups: dict[str, list[str]] = {}
    for name, limit in limits:
        groups.setdefault(limit, []).append(name)
    phrases = [
        f"{' and '.join(names)} {limit}" if limit else f"any {' and '.join(names)}" for limit, names in groups.items()
    ]
    return "for " + ", and ".join(phrases)
