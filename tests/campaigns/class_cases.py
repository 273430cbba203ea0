"""Claims about classes of sets of numbers, each with its truth by brute force."""

import math
import operator
from functools import cache
from itertools import combinations, product

from tests.campaigns.draws import Case

ORDERS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
CONNECTIVES = {"and": operator.and_, "or": operator.or_}


def condition(draws, atom, depth):
    """Text, and the same condition as a Python function of one tuple of values."""
    if depth == 0 or draws.pick([True, False, False]):
        (left, first), op, (right, second) = atom()
        return draws.compared(left, op, right), lambda values: ORDERS[op](first(values), second(values))
    op = draws.pick(list(CONNECTIVES))
    (left, first), (right, second) = condition(draws, atom, depth - 1), condition(draws, atom, depth - 1)
    return draws.joined(op, left, right), lambda values: CONNECTIVES[op](first(values), second(values))


def variable(names, place):
    return names[place], operator.itemgetter(place)


def linear(draws, names, places):
    i, j, constant = draws.pick(places), draws.pick(places), draws.pick([1, 2])
    return draws.pick(
        [
            variable(names, i),
            variable(names, j),
            (f"{names[i]} + {constant}", lambda v: v[i] + constant),
            (f"{names[i]} + {names[j]}", lambda v: v[i] + v[j]),
            (f"2*{names[i]} - {names[j]}", lambda v: 2 * v[i] - v[j]),
            (f"abs({names[i]} - {constant})", lambda v: abs(v[i] - constant)),
            (f"{names[i]} % {constant + 1}", lambda v: v[i] % (constant + 1)),
            (f"{names[i]} * {names[j]}", lambda v: v[i] * v[j]),
        ]
    )


def measured(draws, term, value):
    """A claim about a measure that is often just true or just false."""
    op = draws.pick(list(ORDERS))
    target = value + draws.pick([0, 0, 1, -1]) if value < math.inf else draws.pick([math.inf, 3])
    return draws.compared(term, op, target), ORDERS[op](value, target)


def traces(members, points):
    return len({frozenset(points) & each for each in members})


def vc(members, universe):
    size = 0
    while any(traces(members, points) == 2**size for points in combinations(universe, size)):
        size += 1
    return size - 1


@cache
def littlestone(members, universe):
    splits = [(inside, members - inside) for x in universe if (inside := frozenset(m for m in members if x in m))]
    deeper = [1 + min(littlestone(a, universe), littlestone(b, universe)) for a, b in splits if b]
    return max(deeper, default=0) if members else -1


def teaching(members, universe):
    def teaches(member, points):
        return all(other == member or (other ^ member) & set(points) for other in members)

    sizes = range(len(universe) + 1)
    return max(min(k for k in sizes if any(teaches(m, each) for each in combinations(universe, k))) for m in members)


def finite_class(draws):
    dimension, names = draws.pick([1, 1, 2]), draws.names(4)
    side = 4 if dimension == 1 else 2
    points, parameters = list(range(dimension)), [dimension, dimension + 1]

    def atom():
        return linear(draws, names, points), draws.pick(list(ORDERS)), linear(draws, names, points + parameters * 2)

    def whole_numbers(last):
        # The second spelling hides that the domain is finite, so that the solver's methods run.
        return draws.style.choice([f"(0..{last})", f"{{ z in Int | abs(2*z - {last}) <= {last} }}"])

    text, holds = condition(draws, atom, 2)
    where = draws.pick([None, None, "<", "!=", "=="])
    universe = tuple(product(range(side + 1), repeat=dimension))
    members = frozenset(
        frozenset(x for x in universe if holds((*x, *p)))
        for p in product(range(4), repeat=2)
        if not where or ORDERS[where](*p)
    )
    head = (
        f"{names[0]} in {whole_numbers(side)}"
        if dimension == 1
        else f"({names[0]}, {names[1]}) in {whole_numbers(side)}^2"
    )
    first, second = (names[each] for each in parameters)
    definitions = f"class C = {{ {head} | {text} }} for {first}, {second} in {whole_numbers(3)}"
    definitions += f" where {draws.compared(first, where, second)}" if where else ""
    chosen = frozenset(draws.pick(universe) for _ in range(draws.pick([1, 2, 3])))
    listed = [str(x[0] if dimension == 1 else x) for x in sorted(chosen)]
    written = "{" + ", ".join(draws.style.sample(listed, len(listed))) + "}"
    return Case(
        definitions,
        *draws.pick(
            [
                lambda: measured(draws, "vc(C)", vc(members, universe)),
                lambda: measured(draws, "vc(C)", vc(members, universe)),
                lambda: measured(draws, "size(C)", len(members)),
                lambda: measured(draws, "growth(C, 3)", max(traces(members, s) for s in combinations(universe, 3))),
                lambda: measured(draws, "littlestone(C)", littlestone(members, universe)),
                lambda: measured(draws, "teaching(C)", teaching(members, universe)),
                lambda: (f"shatters(C, {written})", traces(members, chosen) == 2 ** len(chosen)),
                lambda: (f"{written} in C", chosen in members),
                lambda: ("self_monitoring(C)", not any(a < b for a in members for b in members)),
                lambda: (f"exists L in C: {written} <= L", any(chosen <= each for each in members)),
            ]
        )(),
    )


def order_class(draws, domain):
    """A class whose condition only compares the point and two parameters, so that only their order matters."""
    names = draws.names(3)

    def atom():
        left, right = draws.pick([(0, 1), (0, 2), (0, 1), (0, 2), (1, 2)])
        return variable(names, left), draws.pick(list(ORDERS)), variable(names, right)

    text, holds = condition(draws, atom, 2)
    return f"class C = {{ {names[0]} in {domain} | {text} }} for {names[1]}, {names[2]} in {domain}", holds


def real_class(draws):
    definitions, holds = order_class(draws, "Real")

    def labellings(count):
        """Points three apart leave room for both parameters in every gap, so one placement stands for all."""
        points = range(2, 3 * count, 3)
        return len({tuple(holds((x, *p)) for x in points) for p in product(range(3 * count + 2), repeat=2)})

    if draws.pick([True, True, False]):
        return Case(definitions, *measured(draws, "vc(C)", max(d for d in range(7) if labellings(d) == 2**d)))
    count = draws.pick([2, 3, 4])
    return Case(definitions, *measured(draws, f"growth(C, {count})", labellings(count)))


def is_elastic(holds, directions):
    """By Ramsey's theorem each coordinate may be taken constant, or running off past all earlier values."""
    shapes = list(product(range(3), directions))

    def at(shape, step):
        return shape[0] + 10 * shape[1] * step

    return any(
        not holds((at(s, 1), at(p, 1), at(q, 1))) and holds((at(s, 1), at(p, 2), at(q, 2)))
        for s, p, q in product(shapes, repeat=3)
    )


def whole_number_class(draws):
    if draws.pick([True, False, False]):
        definitions, holds = order_class(draws, "Int")
        return Case(definitions, "infinite_elasticity(C)", is_elastic(holds, (0, 1, -1)))
    definitions, holds = order_class(draws, "Nat")

    def members(limit):
        """Sets as bit masks. Past the parameters nothing changes, so a window tells members apart."""
        return {sum(holds((x, *p)) << x for x in range(22)) for p in product(range(limit), repeat=2)}

    def has_rival(proper_subsets_only):
        rivals, seen = members(17), 2**11 - 1
        return any(
            other != member and not member & seen & ~other and not (proper_subsets_only and other & ~member)
            for member in members(7)
            for other in rivals
        )

    def is_thick():
        few, many = members(12), members(17)
        return any(sum(m >> x & 1 for m in few) < sum(m >> x & 1 for m in many) for x in range(6))

    return Case(
        definitions,
        *draws.pick(
            [
                lambda: ("finite_elasticity(C)", not is_elastic(holds, (0, 1))),
                lambda: ("identifiable(C)", not has_rival(True)),
                lambda: ("self_monitoring(C)", not has_rival(False)),
                lambda: ("finite_thickness(C)", not is_thick()),
            ]
        )(),
    )


def quantified_arithmetic(draws):
    names = draws.names(2)
    text, holds = condition(
        draws, lambda: (linear(draws, names, [0, 1]), draws.pick(list(ORDERS)), linear(draws, names, [0, 1])), 2
    )
    outer, inner = (draws.pick([("forall", all), ("exists", any)]) for _ in range(2))
    domain = draws.style.choice(["-3..3", "{ z in Int | z^2 < 10 }", "{ z in Int | abs(z) <= 3 }"])
    truth = outer[1](inner[1](holds((x, y)) for y in range(-3, 4)) for x in range(-3, 4))
    return Case("", f"{outer[0]} {names[0]} in {domain}: {inner[0]} {names[1]} in {domain}: {text}", truth)
