"""The size of a class that is too large to list, from a numbering of the parameters that give different members."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from lfl.kernel.dimension.definition import Definition, constants
from lfl.kernel.dimension.ranges import finite_ranges, solutions
from lfl.kernel.dimension.sizes import has_table, is_large, other_value, representatives, stretches, unrelated
from lfl.kernel.facts import Question
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.terms import REAL, TRUE, Term, Type, function, is_whole, item_of, make, number
from lfl.logic import terms as claims
from lfl.logic.limits import Unsettled
from lfl.logic.types import INT
from lfl.properties.dimension.arguments import by_cases, first_that_works, listed, vector
from lfl.properties.dimension.exact_values import table
from lfl.properties.dimension.families import Family
from lfl.properties.dimension.subject import Subject
from lfl.tactics.confirmation import Confirmation


class _Digit(NamedTuple):
    """A numbering from 1 of the values of some parameters: the number of p's, and their values at a number."""

    size: int
    of_parameters: Term
    values: dict[claims.Term, Term]


def _by_starts(x: Term, cases: Sequence[tuple[int, Term]]) -> Term:
    return by_cases([make("<", x, number(start)) for start, _ in cases[1:]], [value for _, value in cases])


def _digit(family: Family, variables: Sequence[claims.Term], condition: claims.Term, code: Term) -> _Digit:
    if (ranges := stretches(condition)) is not None:
        x, (*firsts, end) = family.env[variables[0]], accumulate((each.stop - each.start for each in ranges), initial=1)
        pairs = [(each.start, first) for each, first in zip(ranges, firsts, strict=True)]
        encoded = _by_starts(x, [(start, make("add", x, number(first - start))) for start, first in pairs])
        decoded = _by_starts(code, [(first, make("add", code, number(start - first))) for start, first in pairs])
        return _Digit(end - 1, encoded, {variables[0]: decoded})
    finite = finite_ranges(variables, condition)
    if len(finite) < len(variables) or not (found := solutions(finite, condition)):
        raise Unsettled("the parameters cannot be counted")
    rows = list(enumerate(([*map(family.read, constants(each))] for each in found), 1))
    tests = ((place, [make("==", family.env[x], e) for x, e in zip(finite, row, strict=True)]) for place, row in rows)
    encoded = make("add", *(make("if", make("and", *test), number(place), number(0)) for place, test in tests))
    values = {x: _by_starts(code, [(place, row[at]) for place, row in rows]) for at, x in enumerate(finite)}
    return _Digit(len(rows), encoded, values)


def _neighbours(family: Family, definition: Definition) -> Term:
    """The point, and those that differ from it in one coordinate that has just two values."""
    points = [family.x]
    for each, values in finite_ranges(definition.point, definition.universe).items():
        if len(values) == 2:
            points.append(family.moved({each: family.read(other_value(each, values))}))
    return listed(points, family.x.type)


def one_to_one(confirmation: Confirmation, question: Question) -> None:
    subject = Subject(confirmation, question)
    arguments, parts = subject.arguments, subject.parametrisation
    family, parameters = parts.family, parts.shape.definition.parameters
    condition, size, has_empty = representatives(parts.shape.definition)
    whole = [is_whole(family.env[each]) for each in parameters if each.type == INT]
    chosen = family.of_parameters(make("and", *whole, family.read(condition), make("==", family.p, family.plain)))
    everything, universe = family.of_point(TRUE), family.of_parameters(family.universe(parts.shape.definition))

    def told_apart(starts: Term, near: Term) -> int:
        values = starts, family.P, chosen, family.of_point(near), family.of_parameters(family.plain), has_empty
        return arguments.use("members_counted", family.N, *values)

    near = _neighbours(family, parts.shape.definition)
    members = first_that_works(
        lambda: told_apart(family.N if has_empty else universe, near),
        lambda: told_apart(family.N if has_empty else family.of_parameters(everything), everything),
    )
    if size == has_empty:
        counted = arguments.use("size_empty", chosen)
    else:
        groups = [
            (claims.variables_of(each), each) for each in unrelated(condition, frozenset(parameters)) if each.free
        ]
        groups += [([each], claims.TRUE) for each in parameters if each not in condition.free]
        code = fresh(Type("vector", (REAL,)))
        digits = [_digit(family, *group, item_of(code, number(place))) for place, group in enumerate(groups, 1)]
        values = {x: value for each in digits for x, value in each.values.items()}
        encoded = family.of_parameters(vector(each.of_parameters for each in digits))
        decoded = function([code], make("tuple", *(values[each] for each in parameters), number(0)))
        counted = arguments.use("codes_counted", chosen, len(digits), encoded, decoded, vector(e.size for e in digits))
    total = arguments.counted(arguments.steps.formula(counted).args[1])[1]
    subject.conclude("==", size, members, counted, total, *parts.same(0))


def large_class(confirmation: Confirmation, question: Question) -> None:
    """Comparing the members pair by pair would ask the solver about each pair."""
    if not has_table(confirmation.ev, question.args[0]):
        raise Unsettled("the class has no list of parameters")
    (one_to_one if is_large(confirmation.ev, question.args[0]) else table)(confirmation, question)
