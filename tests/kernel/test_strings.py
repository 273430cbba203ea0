"""The theories of strings, against brute force and with certificates that lie.

Run `python -m tests.kernel.test_strings COUNT` for a longer campaign.
"""

import re
import sys
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.checkers.strings.procedures import by_automata, by_exponents
from lfl.kernel.checkers.strings.syntax import exists
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.evaluation import Evaluation, forget
from lfl.kernel.hol.first_order import FirstOrder
from lfl.kernel.hol.terms import length_of, make, number
from lfl.kernel.hol.types import STRING
from lfl.kernel.hol.values import attempted
from lfl.kernel.limits import OutOfTime, time_limit
from lfl.properties.finders import CERTIFICATES
from tests.support import confirms, read

WORDS = ["".join(each) for size in range(4) for each in product("ab", repeat=size)]
SETS = [set(each) for size in range(4) for each in combinations(range(3), size)]

# Finite domains that the kernel cannot list: each with a condition on its variable, and its elements.
NUMBERS = [("Nat", "2*{} < 7", range(4)), ("Int", "abs({}) <= 2", range(-2, 3))]
STRINGS = [("String", "len({}) <= 3", WORDS)]
POWERS = [
    (f"/{each}/", "len({}) <= 3", [word for word in WORDS if re.fullmatch(each, word)])
    for each in ("a*b*", "(ab)*a?", "b*ab*")
]
NAT_SETS = [("NatSet", "(forall e in {}: 2*e < 6)", SETS)]


def is_balanced(word):
    return word.count("a") == word.count("b") and all(2 * word[:n].count("a") >= n for n in range(len(word)))


LANGUAGES = {f"/{each}/": re.compile(each).fullmatch for each in ("(aa|b)*", "a.*b", "(ab)*", "..(...)*")}
COUNTED = {
    "{a^p b^p | p >= 1}": lambda w: w and w == "a" * (len(w) // 2) + "b" * (len(w) // 2),
    "{a^p b^q a^p | q != 1}": lambda w: w == w[::-1] and re.fullmatch("a*bb+a*|(aa)*", w),
    "grammar { S -> a S b S | eps }": is_balanced,
    "mcfg { S(x y) <- A(x, y); A(a x, a y) <- A(x, y); A(b x, b y) <- A(x, y); A(eps, eps) }": lambda w: (
        w == w[: len(w) // 2] * 2
    ),
}


class Sentences:
    """Each method gives a piece of a claim, and the Python expression for its value."""

    def __init__(self, seed, for_powers):
        self.random, self.for_powers = Random(seed), for_powers
        self.languages = {**LANGUAGES, **(COUNTED if for_powers else {})}

    def pick(self, *options):
        return self.random.choice(options)

    def of_kind(self, scope, kinds, otherwise):
        return self.pick(*[name for name in scope if name[0] in kinds] or [otherwise])

    def string(self, scope, depth=1):
        word, kind = self.pick("a", "b", "ab", "ba", "aab"), self.random.random()
        if depth and kind < (0.6 if self.for_powers else 0.25):
            (left, one), (right, other) = (self.string(scope, depth - self.pick(1, self.for_powers)) for _ in "lr")
            return f"concat({left}, {right})", f"({one} + {other})"
        if kind > 0.75 and (n := self.of_kind(scope, "n", None)):
            more = self.pick(0, 0, 1)
            return f"word(({' '.join(word)})^({n} + {more}))", f"({word!r} * ({n} + {more}))"
        text = f'"{word}"' if self.random.random() < 0.2 else self.of_kind(scope, "w", '""')
        return text, text

    def number(self, scope):
        name, more = self.pick(*scope), self.pick(0, 0, 1, 2)
        size = f"size({name})" if name[0] == "S" else f"len({name})" if name[0] == "w" else name
        text = self.pick(f"{size} + {more}", f"{size} + {more}", f"2*{size}", f"({size} + {more}) % 3", f"{more}")
        return text, text.replace("size", "len")

    def atom(self, scope):
        kind, numbers = self.random.random(), self.of_kind(scope, "S", None)
        (u, one), (v, other), (m, first), (n, second) = (f(scope) for f in [self.string] * 2 + [self.number] * 2)
        if numbers and kind < 0.5:
            extreme = f"{self.pick('min', 'max')}({numbers}) <= "
            is_beyond = f"({numbers} != {{}} and {extreme}{m})", f"({numbers} and {extreme}{first})"
            return self.pick((f"{m} in {numbers}", f"{first} in {numbers}"), is_beyond)
        if kind > 0.75:
            op = self.pick("==", "<=", "<")
            return f"{m} {op} {n}", f"{first} {op} {second}"
        language = self.pick(*self.languages)
        return self.pick(
            (f"{u} == {v}", f"{one} == {other}"),
            (f"prefix({u}, {v})", f"{other}.startswith({one})"),
            (f"suffix({u}, {v})", f"{other}.endswith({one})"),
            *[(f"{u} in {language}", f"languages[{language!r}]({one})")] * 2,
        )

    def formula(self, scope=(), depth=4):
        if len(scope) < 3 and (len(scope) < 2 or self.random.random() < 0.3):
            domains = [*NUMBERS, *POWERS] if self.for_powers else [*NUMBERS, *STRINGS * 3, *NAT_SETS]
            domain, condition, elements = self.pick(*domains)
            name = {"Nat": "n", "Int": "k", "NatSet": "S"}.get(domain, "w") + str(len(scope))
            word, joint, test = self.pick(("forall", "implies", "all"), ("exists", "and", "any"))
            body, code = self.formula((*scope, name), depth - 1)
            text = f"({word} {name} in {domain}: {condition.format(name)} {joint} ({body}))"
            return text, f"{test}({code} for {name} in {list(elements)!r})"
        if depth <= 0 or self.random.random() < 0.3:
            return self.atom(scope)
        (left, one), (right, other) = (self.formula(scope, depth - 1) for _ in "lr")
        op, code = self.pick(("and", "and"), ("or", "or"), ("iff", "=="), ("implies", "<="))
        return f"({left}) {op} ({right})", f"(bool({one}) {code} bool({other}))"


def logical(claim):
    program = read(f"alphabet a b\nclaim {claim}")
    assert not program.problems, (claim, program.problems)
    return meaning(program.statements[-1].formula)


def campaign(seeds, for_powers):
    tally = Counter()
    for seed in seeds:
        sentences = Sentences(seed, for_powers)
        claim, code = sentences.formula()
        ev, formula, found = Evaluation(statement, CERTIFICATES, deciding=True), logical(claim), None
        try:
            with time_limit(2):
                sentence = FirstOrder(ev).reduced(formula.args[0] if formula.op == "not" else formula)
                found = (by_exponents if for_powers else by_automata)(ev, sentence)
        except OutOfTime:
            pass
        if found is not None:
            assert found == (eval(code, {"languages": sentences.languages}) != (formula.op == "not")), claim
        tally[found] += 1
    return tally


@pytest.mark.parametrize("for_powers", [False, True])
def test_each_theory_agrees_with_brute_force(for_powers):
    tally = campaign(range(20), for_powers)
    assert min(tally[True], tally[False]) >= 2


def truth(claim, certificates=CERTIFICATES):
    forget()
    return attempted(Evaluation(statement, certificates, deciding=True).value, logical(claim))


class Lying(dict):
    def __init__(self, kind, lie):
        self.kind, self.lie = kind, lie

    def __missing__(self, key):
        return self.lie if key[0] == self.kind else CERTIFICATES[key]


@pytest.mark.parametrize(
    ("kind", "lie", "claim", "expected"),
    [
        ("skeletons", [], "forall u, v in /a*b*/: concat(u, v) in /a*b*/", False),
        ("skeletons", [[(("a",), True)]], "forall u, v in /a*b*/: concat(u, v) in /a*b*/", False),
        ("rule counts", [([1, 1], [[1, 0], [0, 1]])], "{a^n b^m | m > 0} <= grammar { S -> a S b | b }", False),
        ("rule counts", [([], [])], "{a^n b^(n + 1) | n >= 0} <= grammar { S -> a S b | b }", True),
        ("codings", {}, "forall n in Nat: exists w in /(ab)*/: len(w) == n", False),
        ("codings", dict.fromkeys(range(9), -2), "forall S in NatSet: exists n in Nat: n not in S", True),
        ("codings", dict.fromkeys(range(9), 3), "forall S in NatSet: 2 not in S or 1 in S", False),
    ],
)
def test_a_wrong_certificate_gives_no_wrong_answer(kind, lie, claim, expected):
    assert truth(claim) is expected
    assert truth(claim, Lying(kind, lie)) in (expected, None)


def test_strings_outside_every_alphabet_do_not_run_out():
    ev = Evaluation(statement, CERTIFICATES, deciding=True)
    strings = [fresh(STRING) for _ in range(3)]
    single = [make("==", length_of(each), number(1)) for each in strings]
    apart = [make("not", make("==", *pair)) for pair in combinations(strings, 2)]
    assert by_automata(ev, exists(strings, make("and", *single, *apart))) is True


@pytest.mark.parametrize(
    "claim",
    [
        '{ w in String | prefix("b", w) and len(w) % 2 == 0 } == /b.(..)*/',
        "forall u in String: concat({u}, /a*/) <= concat({u}, String)",
        "{a^n b^n | n >= 0} in TailClosed[*]",
        "{a^n b^m | n >= m} in Substitutable[*]",
        "{a^n b a^n b a^n | n >= 0} in ContextFree",
        "{a^n b^n | n <= 100000} in Regular",
        "size({a^n b^n | n <= 30}) == 31",
        "{a^n b^m | n % 3 == m % 2} in StarFree",
        "vc(Reversible[0]) == inf by points({b^n a b^n | n >= 0})",
        "word(a^48) in {a^(2^n) | n >= 0}",
        "{a^(n*n) | n >= 0} in ContextFree",
        "{a^(2^n) | n >= 0} in Regular",
    ],
)
def test_verdicts_on_word_powers_are_confirmed(claim):
    assert confirms(claim, "alphabet a b")


if __name__ == "__main__":
    for each in (False, True):
        print(campaign(range(40, 40 + int(sys.argv[1])), each))
