"""A Parikh image in which each base and each period comes with how often it uses each rule."""

from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from operator import add, sub

from lfl.kernel.data.grammar import Grammar, Rule
from lfl.kernel.limits import TooLarge
from lfl.languages.contextfree.parikh import Semiring, total_of
from lfl.languages.semilinear import Linear, Vector, fewest, includes, independent_parts, without_covered

_MOST_PARTS = 300

Uses = tuple[Vector, dict[Vector, Vector]]  # the rules of a linear set's base, and those of each of its periods
Image = dict[Linear, Uses]


@lru_cache(maxsize=64)
def rule_counts(grammar: Grammar) -> list[tuple[Vector, list[Vector]]]:
    """Linear sets of how often a derivation can use each rule. Between them they give all the counts of symbols."""

    def of_rule(rule: Rule) -> Image:
        uses = tuple(int(each == rule) for each in grammar.rules)
        return {Linear(tuple(map(rule.right.count, grammar.symbols))): (uses, {})}

    one: Image = {Linear((0,) * len(grammar.symbols)): ((0,) * len(grammar.rules), {})}
    sets = Semiring({}, _plus, _union, partial(_star, one), lambda *pair: includes(*map(frozenset, pair)))
    image: Image = total_of(grammar, sets, of_rule, one)
    return [(base, list(periods.values())) for base, periods in _union(map(_independent, image.items())).values()]


def _independent(entry: tuple[Linear, Uses]) -> Image:
    """The same vectors, by parts whose periods are independent. Equations then fix how often each period is used."""
    whole, (uses, periods) = entry

    def with_offset(offset: Vector, counts: Vector) -> Vector | None:
        if min(offset, default=0) < 0 or not any(offset):
            return None if any(offset) else counts
        ways = (with_offset(tuple(map(sub, offset, each)), tuple(map(add, counts, periods[each]))) for each in periods)
        return next((each for each in ways if each is not None), None)

    bases = {
        part: with_offset(tuple(map(sub, part.base, whole.base)), uses)
        for part in independent_parts(frozenset([whole]))
    }
    return {
        part: (base or uses, {each: periods[each] for each in sorted(part.periods)}) for part, base in bases.items()
    }


def _part(base: Vector, uses: Vector, periods: dict[Vector, Vector]) -> Image:
    kept = fewest(frozenset(each for each in periods if any(each)))
    return {Linear(base, kept): (uses, {each: periods[each] for each in sorted(kept)})}


def _union(images: Iterable[Image]) -> Image:
    found = {part: uses for image in images for part, uses in image.items()}
    if len(kept := without_covered(found)) > _MOST_PARTS:
        raise TooLarge("the grammar's Parikh image has too many parts")
    return {part: found[part] for part in kept}


def _plus(first: Image, second: Image) -> Image:
    return _union(
        _part(tuple(map(add, one.base, other.base)), tuple(map(add, own[0], others[0])), own[1] | others[1])
        for one, own in first.items()
        for other, others in second.items()
    )


def _star(one: Image, image: Image) -> Image:
    """A part with periods must be used once before they can be. A single vector becomes a period itself."""
    ((zero, (unused, _)),) = one.items()

    def repeated(part: Linear, uses: Uses) -> Image:
        start = (part.base, uses[0]) if part.periods else (zero.base, unused)
        return _union([one, _part(*start, uses[1] | {part.base: uses[0]})])

    return reduce(_plus, (repeated(*each) for each in image.items()), one)
