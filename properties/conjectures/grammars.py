"""Well-known context-free languages as witnesses, beside the automata that the search lists."""

from itertools import islice, product

from lfl.evaluator.findings import note
from lfl.kernel.data.grammar import Category, Grammar
from lfl.languages.words import Alphabet
from lfl.properties.goals import Goal

_MOST_TUPLES = 40


def _grammars(a: str, b: str) -> list[Grammar]:
    """a^n b^n; a^n b a^n; a^n b^n a^m; a^m b^n a^n; and the palindromes of even length."""
    s, x = Category("S"), Category("X")
    rule_sets: list[list[tuple[Category, list[str | Category]]]] = [
        [(s, [a, s, b]), (s, [])],
        [(s, [a, s, a]), (s, [b])],
        [(s, [s, a]), (s, [x]), (x, [a, x, b]), (x, [])],
        [(s, [a, s]), (s, [x]), (x, [b, x, a]), (x, [])],
        [(s, [a, s, a]), (s, [b, s, b]), (s, [])],
    ]
    return [Grammar.build(s, rules) for rules in rule_sets]


def try_grammars(goal: Goal, alphabets: list[Alphabet]) -> None:
    if min(map(len, alphabets)) < 2:
        return
    goal.remark(note("searched", "of the languages that are not regular, only a few well-known ones were tried"))
    for grammars in islice(product(*(_grammars(*alphabet[:2]) for alphabet in alphabets)), _MOST_TUPLES):
        goal.offer(goal.op == "exists", "witness", *grammars)
