"""The shortest string of a word-power language, and the first of that length."""

from typing import Any

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.powers.conversion import membership, powers_of
from lfl.kernel.values import ordered
from lfl.languages.powers.language import Powers
from lfl.languages.words import Word
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from lfl.logic.terms import number
from lfl.search.least import least_model

_MOST_TIES = 200


def least_member(language: Powers, order: tuple[str, ...]) -> Word | None:
    found = []
    for part in language.parts:
        solver, string = Solver(part.condition), part.string
        model = least_model(solver, [string.length])
        if model is not None:
            solver.add(f.equal(string.length, number(len(string.at(model)))))
        for _ in range(_MOST_TIES):
            if model is None:
                break
            found.append(string.at(model))
            solver.add(f.not_(f.all_of(f.equal(each, number(model[each])) for each in part.exponents)))
            model = solver.solve()
    return ordered(found, order)[0] if found else None


def least_outside(ev: Evaluator, smaller: Any, larger: Any) -> Word | None:
    language = powers_of(ev, smaller)
    if language is None:
        return None
    return least_member(language.where(lambda part: f.not_(membership(ev, part.string, larger))), ev.alphabet)
