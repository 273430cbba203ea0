"""Arithmetic, quantifiers, VC dimension and learnability. The peer is z3, asked directly."""

from itertools import product

import z3

from benchmarks.work import Feature, Work, nothing


def arithmetic(count, chance):
    return Work("\n".join(f"claim {n}/7 + 1 > {n}/7" for n in chance.sample(range(10**6), count)))


def quantified(count, chance):
    constants = chance.sample(range(2, 10**6), count)

    def in_z3(_):
        x, y = z3.Reals("x y")
        return all(z3.Solver().check(z3.Not(x * x + c * y * y >= x * y)) == z3.unsat for c in constants)

    claims = "\n".join(f"claim forall x, y in Real: x^2 + {c}*y^2 >= x*y" for c in constants)
    return Work(claims, peers={"z3": (nothing, in_z3)})


def finite_domain(size, chance):
    start = chance.randrange(100)
    return Work(f"claim forall i in {start + 1}..{start + size}: (i^2 + i) % 2 == 0")


def boxes(dimension, chance):
    """z3 gets the definition: some points, and a box for each labelling."""
    offset = chance.randrange(1, 100)

    def shatters(count):
        solver = z3.Solver()
        points = [[z3.FreshReal() for _ in range(dimension)] for _ in range(count)]
        for labelling in product((False, True), repeat=count):
            sides = [(z3.FreshReal(), z3.FreshReal()) for _ in range(dimension)]
            for point, inside in zip(points, labelling, strict=True):
                within = [z3.And(low <= x + offset, x <= high) for x, (low, high) in zip(point, sides, strict=True)]
                solver.add(z3.And(within) == inside)
        return solver.check() == z3.sat

    members = f"{{ x in Real^{dimension} | forall i in 1..{dimension}: l[i] <= x[i] + {offset} and x[i] <= h[i] }}"
    peers = {"z3": (nothing, lambda _: shatters(2 * dimension) and not shatters(2 * dimension + 1))}
    claim = f"claim vc({members} for l, h in Real^{dimension}) == {2 * dimension}"
    return Work(claim, peers=peers if dimension <= 2 else {})


def half_spaces(n, chance):
    members = f"{{ x in Real^{n} | dot(w, x) >= t + {chance.randrange(100)} }}"
    return Work(f"claim vc({members} for w in Real^{n}, t in Real) == {n + 1}")


def finite_class(n, chance):
    start = chance.randrange(100)
    points = f"{start + 1}..{start + n}"
    return Work(f"claim vc({{ x in {points} | l <= x <= r }} for l, r in {points}) == 2")


def listed_class(count, chance):
    sets = ", ".join(str(set(chance.sample(range(40), 20))) for _ in range(count))
    return Work("claim vc(C) >= 3", {"C": f"{{{sets}}}"})


def elasticity(n, chance):
    members = f"{{ x in Nat^{n} | forall i in 1..{n}: x[i] >= k[i] + {chance.randrange(100)} }}"
    return Work(f"claim finite_elasticity({members} for k in Nat^{n})")


def telltales(n, chance):
    offset = chance.randrange(2)
    return Work(f"claim identifiable({{ x in Nat | x <= k + {offset} or x % {n} == 0 }} for k in Nat)")


def search(n, chance):
    return Work(f'claim exists L in Regular: states(canonical(L)) >= {n} and "{"a" * chance.randrange(1, 4)}" in L')


FEATURES = [
    Feature("Arithmetic, by claims", (1000, 10_000), arithmetic),
    Feature("Polynomial inequalities, by claims", (20, 200), quantified),
    Feature("A finite domain, by cases", (10_000, 100_000), finite_domain),
    Feature("VC dimension of boxes, by dimension", (2, 20), boxes),
    Feature("VC dimension of half-spaces, by dimension", (3, 30), half_spaces),
    Feature("VC dimension of a finite class, by points", (10, 100), finite_class),
    Feature("VC dimension of a listed class, by sets", (1000, 10_000), listed_class),
    Feature("Elasticity, by coordinates", (2, 20), elasticity),
    Feature("Tell-tales, by modulus", (3, 30), telltales),
    Feature("Search for a language, by states", (3, 30), search),
]
