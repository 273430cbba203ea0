"""Claims about dimensions that reach the rules on formulas, each with its truth by brute force."""

import math
import re
from itertools import combinations, count, permutations, product

from tests.campaigns.class_cases import ORDERS, condition, measured, order_class, traces, variable, vc
from tests.campaigns.draws import Case


def order_members(holds, points):
    """Points three apart leave room for both parameters in every gap, so these stand for all real parameters."""
    return {
        frozenset(x for x in points if holds((x, *p))) for p in product(range(-2, max(points, default=0) + 3), repeat=2)
    }


def combined_classes(draws):
    (first, one), (second, other) = order_class(draws, "Real"), order_class(draws, "Real")
    term, combine = draws.pick(
        [
            ("C union D", set.union),
            ("unions(C, D)", lambda left, right: {a | b for a in left for b in right}),
            ("Meets", lambda left, right: {a & b for a in left for b in right}),
            ("Gaps", lambda left, right: {a - b for a in left for b in right}),
        ]
    )
    definitions = [first, second.replace("class C", "class D")]
    definitions += ["class Meets = M inter N for M in C, N in D", "class Gaps = M - N for M in C, N in D"]

    def labellings(size):
        points = range(0, 3 * size, 3)
        return len(combine(order_members(one, points), order_members(other, points)))

    if draws.pick([True, False]):
        size = draws.pick([3, 5, 9])
        return Case("\n".join(definitions), *measured(draws, f"growth({term}, {size})", labellings(size)))
    dimension = next(size for size in count() if labellings(size) < 2**size) - 1
    return Case("\n".join(definitions), *measured(draws, f"vc({term})", dimension))


def variable_points(draws):
    definitions, holds = order_class(draws, "Real")
    names = ["a", "b", "c"]
    text, premise = condition(
        draws,
        lambda: (variable(names, draws.pick([0, 1])), draws.pick(list(ORDERS)), variable(names, draws.pick([1, 2]))),
        1,
    )
    cases = (set(points) for points in product((0, 3, 6), repeat=3) if premise(points))
    shattered = [len(order_members(holds, points)) == 2 ** len(points) for points in cases]
    if draws.pick([True, False]):
        return Case(definitions, f"forall a, b, c in Real: {text} implies shatters(C, {{a, b, c}})", all(shattered))
    return Case(definitions, f"exists a, b, c in Real: {text} and shatters(C, {{c, a, b}})", any(shattered))


def planar_class(draws):
    """Each coordinate is compared with a parameter of its own, so only the two orders of the points matter."""
    names = draws.names(4)

    def atom():
        axis = draws.pick([0, 1])
        return variable(names, axis), draws.pick(["<", ">="]), variable(names, axis + 2)

    text, holds = condition(draws, atom, 2)

    def is_shattered(ranks):
        cuts = list(product(range(-1, 2 * len(ranks)), repeat=2))
        return len({tuple(holds((2 * x, 2 * y, *p)) for x, y in enumerate(ranks)) for p in cuts}) == 2 ** len(ranks)

    # A shattered set stays so when ties are broken, as each comparison is a threshold or its negation.
    dimension = max(size for size in range(5) if any(map(is_shattered, permutations(range(size)))) or not size)
    x, y, p, q = names
    definitions = f"class C = {{ ({x}, {y}) in Real^2 | {text} }} for {p}, {q} in Real"
    return Case(definitions, *measured(draws, "vc(C)", dimension))


def attribute_class(draws):
    """Parameters range over all of Int, so that the table is not the first method."""
    names, values = draws.names(2), draws.pick([(0, 1), (-1, 1), (1, 2, 3)])
    width, join = draws.pick([2, 3]), draws.pick([("forall", all), ("exists", any)])
    atoms = ["x[i]", *(f"{name}[i]" for name in names)]
    text, holds = condition(
        draws, lambda: (variable(atoms, 0), draws.pick(list(ORDERS)), variable(atoms, draws.pick([1, 2]))), 1
    )
    universe = tuple(product(values, repeat=width))
    sides = {frozenset(x for x in values if holds((x, *p))) for p in product(range(-2, 5), repeat=2)}
    members = {
        frozenset(x for x in universe if join[1](value in side for value, side in zip(x, chosen, strict=True)))
        for chosen in product(sides, repeat=width)
    }
    domain = "{" + ", ".join(map(str, values)) + "}"
    definitions = (
        f"class C = {{ x in {domain}^{width} | {join[0]} i in 1..{width}: {text} }} "
        f"for {', '.join(names)} in Int^{width}"
    )
    if draws.pick([True, False, False]):
        return Case(definitions, *measured(draws, "size(C)", len(members)))
    if len(universe) > 9:
        return Case(definitions, *measured(draws, "growth(C, 2)", growth(members, universe, 2)))
    return Case(definitions, *measured(draws, "vc(C)", vc(members, universe)))


def growth(members, universe, size):
    return max(traces(members, points) for points in combinations(universe, size))


def half_planes_on_a_grid(draws):
    """On a grid of side 3, small whole weights give every labelling that real ones do."""
    grid = list(product(range(3), repeat=2))
    points = sorted({draws.pick(grid) for _ in range(draws.pick([2, 3, 4, 6]))})
    op, offset = draws.pick(["<", ">=", "==", "!="]), draws.pick(["c", "c", "0"])
    weights = product(range(-5, 6), range(-5, 6), range(-20, 21) if offset == "c" else [0])
    members = {frozenset((x, y) for x, y in points if ORDERS[op](a * x + b * y, c)) for a, b, c in weights}
    holds, written = draws.compared("a*x + b*y", op, offset), "{" + ", ".join(map(str, points)) + "}"
    definitions = (
        f"class C = {{ (x, y) in Real^2 | {holds} }} for a, b, c in Real\n"
        f"class D = {{ (x, y) in {written} | {holds} }} for a, b, c in Real"
    )
    return Case(
        definitions,
        *draws.pick(
            [
                lambda: (f"shatters(C, {written})", len(members) == 2 ** len(points)),
                lambda: measured(draws, "size(D)", len(members)),
                lambda: measured(draws, "vc(D)", vc(members, points)),
            ]
        )(),
    )


def listed_languages(draws):
    """Strings of up to 7 symbols show every way in which these patterns differ."""
    patterns = ["a*", "b*a", "(a|b)*a", "a(a|b)*", "(aa|b)*", "a*b*", "(ab)*", "b(a|b)b*", "(a|b)(a|b)", "a|bb"]
    chosen = sorted({draws.pick(patterns) for _ in range(draws.pick([2, 4, 7]))})
    words = ("".join(word) for length in range(8) for word in product("ab", repeat=length))
    kinds = {tuple(bool(re.fullmatch(pattern, word)) for pattern in chosen) for word in words}
    members = {frozenset(kind for kind in kinds if kind[place]) for place in range(len(chosen))}
    written = ", ".join(f"/{each}/" for each in draws.style.sample(chosen, len(chosen)))
    definitions, dimension = f"alphabet a b\nlet C = {{{written}}}", vc(members, list(kinds))
    if draws.pick([True, False]):
        return Case(definitions, *measured(draws, "vc(C)", dimension))
    error, risk = draws.pick([0.5, 0.1, 0.03]), draws.pick([0.3, 0.05])
    by_dimension = max(4 / error * math.log2(2 / risk), 8 * dimension / error * math.log2(13 / error))
    size = math.ceil(min(math.log(len(members) / risk) / error, by_dimension))
    return Case(definitions, *measured(draws, f"sample_size(C, {error}, {risk})", size))
