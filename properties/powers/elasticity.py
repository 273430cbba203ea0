"""Infinite elasticity of a class of word-power languages, by exponents and parameters that run along lines."""

from collections.abc import Sequence
from functools import partial

from lfl.evaluator.flat.alternatives import alternatives
from lfl.evaluator.flat.flattener import Flattener
from lfl.kernel.typed.terms import Term, function, make, variable
from lfl.kernel.typed.types import INT, LANGUAGE, NUMBER, STRING
from lfl.languages.powers import strings
from lfl.languages.powers.integers import plain
from lfl.logic import formulas as f
from lfl.properties.goals import Goal
from lfl.properties.powers.evaluation.sources import pieces_of
from lfl.properties.powers.evaluation.translation import Translator
from lfl.properties.powers.writing import word_term
from lfl.search.lines import fit_lines


def find_sequences(goal: Goal) -> None:
    evaluator, collection = goal.evaluator, goal.term.args[0]
    flattener, point = Flattener(evaluator), variable("w", STRING)
    with evaluator.mode(inside_rule=True):
        (members, *others) = alternatives(flattener, collection)
        parameters = members.variables
        if others or members.element.args[1:] != parameters or any(each.type != INT for each in parameters):
            return
        inside = flattener.member(point, members.element)
        shapes = [pieces_of(flattener.flat(each.element)) for each in alternatives(flattener, members.element)]
    n = variable("n", NUMBER)
    for pieces in filter(None, shapes):
        exponents = [variable("n", INT) for _ in pieces]
        string = strings.joined(strings.repeated(word, each) for (word, _), each in zip(pieces, exponents, strict=True))
        holds = plain(Translator(evaluator, {point: string}).formula(inside))
        lines = fit_lines(
            len(exponents) + len(parameters), partial(_is_edge, exponents, parameters, members.condition, holds)
        )
        if lines is not None:
            element = word_term((word, line.written(n)) for (word, _), line in zip(pieces, lines, strict=False))
            member = make("member", collection, *(line.written(n) for line in lines[len(pieces) :]), type=LANGUAGE)
            goal.offer(True, "sequences", function([n], element), function([n], member))


def _is_edge(
    exponents: Sequence[Term],
    parameters: Sequence[Term],
    valid: Term,
    holds: Term,
    early: Sequence[Term],
    late: Sequence[Term],
) -> Term:
    """The early string is outside the early member and inside the late one."""

    def at(formula: Term, member: Sequence[Term]) -> Term:
        values = [*early[: len(exponents)], *member[len(exponents) :]]
        return f.instantiate(formula, dict(zip([*exponents, *parameters], values, strict=True)))

    return f.all_of([at(valid, early), f.not_(at(holds, early)), at(holds, late)])
