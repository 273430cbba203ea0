"""The decision step, against brute force and the evaluator's flattener, and with certificates that lie.

Run `python -m tests.kernel.test_decision COUNT` for a longer campaign.
"""

import math
import sys
from fractions import Fraction
from functools import cache
from random import Random

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.hol.decision import Advice, Plan, opened_once, skolemised
from lfl.kernel.hol.evaluation import Evaluation, forget
from lfl.kernel.hol.first_order import negated
from lfl.kernel.hol.terms import FALSE, number, subterms
from lfl.kernel.hol.types import BOOL, REAL
from lfl.kernel.limits import Unsettled, time_limit
from lfl.properties.finders import CERTIFICATES
from tests.support import check, read

# Finite domains that are written so that the kernel cannot list them, each with its elements.
HIDDEN = {
    "{ k in Int | abs(k) <= 2 }": range(-2, 3),
    "{ k in Nat | 2*k < 7 }": range(4),
    "(k/2 for k in { k in Int | abs(k) <= 2 })": [Fraction(k, 2) for k in range(-2, 3)],
    "{ k in Real | abs(k) == 3/2 or 2*k == 0 }": [Fraction(-3, 2), 0, Fraction(3, 2)],
}
UNBOUNDED = ("Real", "Real", "Int", "Nat")
BY_ZERO = (lambda _: 0, lambda x: x + Fraction(1, 2), lambda _: -7)  # some of the things that x/0 may be


def divided(x, y, at):
    return Fraction(x) / y if y else at["/0"](x)


OPERATIONS = {
    "({} + {})": lambda x, y, _: x + y,
    "({} - {})": lambda x, y, _: x - y,
    "({} * {})": lambda x, y, _: x * y,
    "({} / {})": divided,
    "floor({} / {})": lambda x, y, at: math.floor(divided(x, y, at)),
    "({} % {})": lambda x, y, at: x - y * math.floor(divided(x, y, at)),
    "({} % 3 + {}/2)": lambda x, y, _: x % 3 + Fraction(y) / 2,
    "(ceil({}/2) - 2*{})": lambda x, y, _: math.ceil(Fraction(x) / 2) - 2 * y,
    "(abs({}) - {})": lambda x, y, _: abs(x) - y,
    "max({}, {})": lambda x, y, _: max(x, y),
    "min({{ {}, {}, 1 }})": lambda x, y, _: min(x, y, 1),
    "size({{ {}, 0, {}, 1 }})": lambda x, y, _: len({x, y, 0, 1}),
    "sum(2*e for e in {{ {}, 1, {} }})": lambda x, y, _: 2 * sum({x, y, 1}),
    "size({{ e in 0..2 | {} < e or e == {} }})": lambda x, y, _: sum(x < e or e == y for e in range(3)),
}
RELATIONS = {
    "{} < {}": lambda x, y: x < y,
    "{} <= {}": lambda x, y: x <= y,
    "{} == {}": lambda x, y: x == y,
    "{} + {} in Int": lambda x, y: Fraction(x + y).denominator == 1,
    "{{ {}, 1 }} == {{ 1, 0, {} }}": lambda x, y: {x, 1} == {1, 0, y},
    "{{ e in Nat | e < {} }} <= {{ e in Int | e <= {} }}": lambda x, y: x <= 0 or math.ceil(x) - 1 <= y,
}
CONNECTIVES = {
    "({} and {})": lambda p, q: p and q,
    "({} or not {})": lambda p, q: p or not q,
    "({} implies {})": lambda p, q: not p or q,
    "({} iff {})": lambda p, q: p == q,
}


def joined(chance, table, parts):
    pattern, compute = chance.choice(list(table.items()))
    (left, of_left), (right, of_right) = parts
    extra = table is OPERATIONS
    return pattern.format(left, right), lambda at: compute(of_left(at), of_right(at), *[at] * extra)


def random_number(chance, names, depth):
    """Its text, and its value as a function of the variables' values."""
    if depth and chance.random() < 0.6:
        return joined(chance, OPERATIONS, [random_number(chance, names, depth - 1) for _ in "lr"])
    leaf = chance.choice([*names, *names, *names[-1:], chance.randint(0, 3)])
    return str(leaf), lambda at: at.get(leaf, leaf)


def random_formula(chance, domains, names=(), depth=3):
    draw = chance.random()
    if not names or (depth and draw < 0.5):
        name, domain, word = f"x{len(names)}", chance.choice(list(domains)), chance.choice(["forall", "exists"])
        text, holds = random_formula(chance, domains, (*names, name), depth - 1)
        combine = all if word == "forall" else any
        return f"({word} {name} in {domain}: {text})", lambda at: combine(
            holds({**at, name: e}) for e in HIDDEN[domain]
        )
    if depth and draw < 0.85:
        return joined(chance, CONNECTIVES, [random_formula(chance, domains, names, depth - 1) for _ in "lr"])
    text, holds = joined(chance, RELATIONS, [random_number(chance, names, chance.choice([0, 1, 1, 2])) for _ in "lr"])
    return f"({text})", holds


@cache
def formula_of(text, definitions=""):
    program = read(f"{definitions}\nclaim {text}")
    assert not program.problems, (text, program.problems)
    return meaning(program.statements[-1].formula)


def decided(text, certificates=CERTIFICATES, seconds=10):
    """True, False or None."""
    forget()
    try:
        with time_limit(seconds):
            return Evaluation(statement, certificates, deciding=True).value(formula_of(text))
    except Unsettled:
        return None


def against_brute_force(seed, certificates=CERTIFICATES, seconds=0.5):
    text, holds = random_formula(Random(seed), HIDDEN)
    found = decided(text, certificates, seconds)
    assert found is None or all(holds({"/0": each}) == found for each in BY_ZERO), (seed, text)
    return found


def against_the_flattener(seed, seconds=0.5):
    text, _ = random_formula(Random(seed), UNBOUNDED, depth=2)
    old = {"proved": True, "refuted": False}.get(check(f"claim {text}", seconds=seconds).verdict)
    found = None if old is None else decided(text, seconds=4 * seconds)
    assert found in (None, old), (seed, text)
    return text, old, found


class Lies:
    """Certificates whose verdicts, values, instances, facts and unknowns are drawn at random."""

    def __init__(self, seed):
        self.chance = Random(seed)

    def __getitem__(self, key):
        chance, truth = self.chance, self.chance.random() < 0.5
        if key[0] == "instance":
            return number(Fraction(chance.randint(-4, 4), 2))
        goal = skolemised(negated(key[1]) if truth else key[1])
        parts = [each for each in subterms(goal) if not each.loose]
        parts += [e for each in parts if each.op == "forall" for e in subterms(opened_once(each)[1]) if not e.loose]
        numbers = [number(Fraction(1, 2)), number(0), *(each for each in parts if each.type == REAL)]
        if chance.random() < 0.3:
            free = skolemised(negated(key[1])).free
            return Plan(truth, {x: number(Fraction(chance.randint(-4, 4), 2)) for x in free})

        def some():
            return tuple(chance.choices(numbers, k=2))

        advice = {
            each: Advice(some(), (("_quotient", some()),), (FALSE,), some()) for each in parts if each.type == BOOL
        }
        return Plan(truth, None, {each: advice[each] for each in advice if chance.random() < 0.3}, "default")


def test_verdicts_agree_with_brute_force_whatever_division_by_zero_gives():
    found = [against_brute_force(seed) for seed in range(20)]
    assert found.count(True) >= 3 and found.count(False) >= 3


def test_verdicts_agree_with_the_flattener():
    assert sum(against_the_flattener(seed)[2] is not None for seed in range(10)) >= 3


def test_no_certificate_leads_to_a_wrong_verdict():
    found = [against_brute_force(seed, Lies(seed), 0.1) for seed in range(15)]
    assert any(each is not None for each in found)


def main(count):
    for name, run in (("brute force", against_brute_force), ("lies", lambda s: against_brute_force(s, Lies(s), 0.2))):
        print(name, sum(run(seed) is not None for seed in range(count)), "of", count, "decided", flush=True)
    results = [against_the_flattener(seed) for seed in range(count)]
    print("flattener", sum(old is not None for _, old, _ in results), "decided; of those, left open here:")
    print("\n".join(text for text, old, found in results if old is not None and found is None))


if __name__ == "__main__":
    main(int(sys.argv[1]))
