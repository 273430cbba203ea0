"""Tail closure and substitutability of word-power languages, each as one formula of linear arithmetic."""

from typing import NamedTuple

from lfl.languages.powers import strings
from lfl.languages.powers.integers import at_most, minus, naturals, plus
from lfl.languages.powers.language import Part, Powers
from lfl.languages.powers.strings import Spelled
from lfl.logic import formulas as f
from lfl.logic.terms import Term, number


class Exchange(NamedTuple):
    """Where `premises` holds, the three members force `result` into any language of the class that has them.

    The first two are `x y z` and `x y' z`, and the third is `x' y z'`; `cuts` are the lengths of x, z and x'.
    """

    members: tuple[Part, Part, Part]
    cuts: tuple[Term, ...]
    premises: Term
    result: Spelled

    def escapes(self, language: Powers) -> Term:
        return f.all_of([self.premises, f.not_(language.holds(self.result))])

    def is_new(self) -> Term:
        """The result is none of the three members, so that these form a subset outside the class."""
        return f.all_of([self.premises, *(f.not_(strings.same(self.result, each.string)) for each in self.members)])


def exchange(language: Powers, before: int, after: int | None = None) -> Exchange:
    """For `Substitutable[before, after]`, or for `TailClosed[before]` if `after` is None.

    In the first, y and y' are not empty, and share their first `before` and their last `after` symbols. In the
    second, x and x' are empty, and y and y' share their last `before` symbols.
    """
    members = language.pattern.renamed(), language.pattern.renamed(), language.pattern.renamed()
    first, second, third = (member.string for member in members)
    (left, right, other_left), natural = naturals("cut", 3)
    if after is None:
        left = other_left = f.ZERO
        before, after, least = 0, before, before
    else:
        least = max(1, before + after)
    ends = [minus(each.length, right) for each in (first, second)]
    factor, replacement = first.cut(left, ends[0]), second.cut(left, ends[1])
    other_end = plus(other_left, factor.length)
    premises = [
        natural,
        *(member.condition for member in members),
        *(at_most(number(least), each.length) for each in (factor, replacement)),
        at_most(other_end, third.length),
        strings.compatible(first.cut(f.ZERO, plus(left, before)), second),
        strings.compatible(
            first.cut(minus(ends[0], after), first.length), second.cut(minus(ends[1], after), second.length)
        ),
        strings.compatible(factor, third.cut(other_left, other_end)),
    ]
    result = strings.joined([third.cut(f.ZERO, other_left), replacement, third.cut(other_end, third.length)])
    return Exchange(members, (left, right, other_left), f.all_of(premises), result)
