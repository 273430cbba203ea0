"""The types at which a theorem about all kinds of point is worth using."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from lfl.kernel.hol.terms import Term
from lfl.kernel.hol.types import REAL, Type, Typing, type_with

_MOST_TYPINGS = 4


def leading_types(universal: Term) -> list[Type]:
    """The types of the variables in `forall x in D, y in E: ...`."""
    found = []
    while universal.op == "forall" and universal.args[0].op == "lambda":
        found.append(universal.args[0].data[0])
        universal = universal.args[0].args[0].args[-1]
    return found


def _variables_in(kind: Type) -> set[Type]:
    return {kind} if kind.name.startswith("?") else set().union(*map(_variables_in, kind.args))


def _unifiers(pattern: Type, kind: Type) -> Iterator[tuple[Type, Type]]:
    if pattern.name.startswith("?"):
        yield pattern, kind
    elif pattern.name == kind.name:
        for pair in zip(pattern.args, kind.args, strict=False):
            yield from _unifiers(*pair)


def types_in(formulas: Iterable[Term]) -> list[Type]:
    seen: dict[Term, None] = {}
    pending = list(formulas)
    while pending:
        if (term := pending.pop()) not in seen:
            seen[term] = None
            pending += term.args if term.op != "defined" else ()
    return list(dict.fromkeys(kind for each in seen for kind in (each.type, *each.type.args)))


def typings(theorem: Term, given: Sequence[Type], present: Sequence[Type]) -> list[Typing]:
    """`given` has the types of the values for the first variables, and `present` those that occur in the problem."""
    patterns = leading_types(theorem)
    fixed = dict(pair for pattern, kind in zip(patterns, given, strict=False) for pair in _unifiers(pattern, kind))
    left = sorted(set().union(*map(_variables_in, types_in([theorem]))) - fixed.keys())
    points = [each.args[0] for each in present if each.name == "function" and len(each.args) == 2] or [REAL]
    options = [
        (*fixed.items(), *zip(left, row, strict=True)) for row in product(dict.fromkeys(points), repeat=len(left))
    ]

    def absent(typing: Typing) -> int:
        return sum(type_with(each, typing) not in present for each in patterns)

    fewest = min(map(absent, options))
    return [each for each in options if absent(each) == fewest][:_MOST_TYPINGS]
