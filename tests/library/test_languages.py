"""The library's definitions of the classes of languages agree with the evaluator, and general proofs can use them."""

import random
from functools import cache
from itertools import product

import pytest

from lfl.claims import library
from lfl.kernel.typed.terms import ALL_STRINGS, apply, make, string, with_args
from lfl.kernel.typed.types import LANGUAGE
from lfl.runner.settling import Settler
from tests.support import read, verdict

ALPHABET = ("a", "b")
WORDS = [word for length in range(4) for word in product(ALPHABET, repeat=length)]
CLASSES = ["TailClosed[0]", "TailClosed[1]", "SL[1]", "SL[2]", "SL[3]", "Substitutable[0, 0]", "Substitutable[1, 0]"]
CLASSES += ["Substitutable[0, 1]", "Substitutable[1, 1]"]


def listed(words):
    return make("set", *map(string, words), type=LANGUAGE)


def term(text):
    return read(f"alphabet a b\nclaim {text} == {text}").statements[0].formula.args[0]


def written_out(built_in, strings):
    """The body of the definition at the built-in's arguments, with another set in place of `Strings`."""

    @cache
    def replaced(part):
        return strings if part is ALL_STRINGS else with_args(part, map(replaced, part.args)) if part.args else part

    definition = library.entry(built_in.op).term
    over = [term("String")] if built_in.alphabet else []
    return replaced(apply(definition.args[0], definition, *over, *built_in.args).args[-1])


def holds(formula):
    return {"proved": True, "refuted": False}[Settler().settle(formula, None, ALPHABET).verdict]


def value(part, case):
    """Just enough of an interpreter for conditions on strings. A conjunct with an unbound variable gives None."""
    if not part.free <= case.keys() and part.op != "and":
        return None
    if part.op in ("var", "number", "string"):
        return case[part] if part.op == "var" else part.data
    args = [value(each, case) for each in part.args]
    meanings = {
        "and": lambda: False not in args,
        "concat": lambda: sum(args, ()),
        "add": lambda: sum(args),
        "len": lambda: len(*args),
        "set": lambda: set(args),
        "in": lambda: args[0] in args[1],
        "==": lambda: args[0] == args[1],
        ">": lambda: args[0] > args[1],
    }
    return meanings[part.op]()


def meets(condition, words):
    """For `forall ...: P implies Q`, where P puts each variable in a concatenation that is one of the words."""
    while condition.op == "forall":
        condition = condition.args[1].args[1]
    premise, conclusion = condition.args
    cases = [{}]
    for pieces in (each.args[0].args for each in premise.args if each.op == "in"):
        splits = [dict(zip(pieces, each, strict=True)) for word in words for each in cuts(word, len(pieces))]
        joined = (case | new for case in cases for new in splits if all(case.get(x, new[x]) == new[x] for x in new))
        cases = [each for each in joined if value(premise, each)]
    return all(value(conclusion, each) for each in cases)


def cuts(word, count):
    if count == 1:
        return [(word,)]
    return [(word[:end], *rest) for end in range(len(word) + 1) for rest in cuts(word[end:], count - 1)]


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_by_exchanges_has_the_finite_languages_that_the_evaluator_finds(name):
    chance, built_in, seen = random.Random(name), term(name), set()
    condition = written_out(built_in, ALL_STRINGS).args[1]
    longer = [("a", *word, "b") for word in WORDS[:7]]
    for size in [0, 1, 1, *[2, 3, 4] * 8]:
        words = chance.sample(chance.choice([WORDS, WORDS[:7], longer]), size)
        expected = holds(make("in", listed(words), built_in))
        assert meets(apply(condition, listed(words)), words) == expected, words
        seen.add(expected)
    assert seen == {True, False}


@pytest.mark.parametrize("name", ["Finite", "Cofinite", "Co[0]", "Co[2]"])
@pytest.mark.parametrize("language", ["/a*/", "/a|bb/", "String", 'String - {"a", ""}', 'String - {"b"}'])
def test_a_class_by_counting(name, language):
    built_in, member = term(name), term(language)
    assert holds(make("in", member, written_out(built_in, ALL_STRINGS))) == holds(make("in", member, built_in))


@pytest.mark.parametrize("text", ['tails({"ab", "a", "bab"}, "a")', 'tails({"a"}, "b")', 'prefixes({"aab", "b"})'])
def test_an_operation(text):
    assert holds(make("==", written_out(term(text), listed(WORDS)), term(text)))


@pytest.mark.parametrize("language", ["/a*/", "/a|bb/", "/.*/", "/(ab)*/"])
@pytest.mark.parametrize("name", ["DFA[1]", "DFA[2]", "DFA[3]", "DFA[4]"])
def test_the_sets_of_tails_count_the_states(language, name):
    """Short words reach every state of these automata."""
    built_in, member, definition = term(name), term(language), library.entry("DFA").term
    condition = apply(definition.args[0], definition, listed(WORDS), *built_in.args).args[-1].args[1]
    assert holds(apply(condition, member)) == holds(make("in", member, built_in))


@pytest.mark.parametrize(
    "claim",
    [
        "forall L in powerset(String), k in Nat: L in Reversible[k] iff L in Regular and L in TailClosed[k] by steps()",
        "forall L in powerset(String): L in Finite iff finite(L) by steps()",
        "forall L in powerset(String), k in Nat: L in Co[k] implies L in Cofinite by steps()",
        'forall L, M in powerset(String): L <= M implies tails(L, "a") <= tails(M, "a") by steps()',
        "forall L, M in powerset(String): L <= M implies prefixes(L) <= prefixes(M) by steps()",
    ],
)
def test_it_follows_from_the_definitions(claim):
    assert verdict(claim, "alphabet a b\n") == "proved"


@pytest.mark.slow
@pytest.mark.parametrize(
    "claim",
    [
        'forall L in powerset(String): L in Cofinite implies L in over(["a", "b", "c"], Cofinite) by steps()',
        "forall C in Classes(String): C == TailClosed[*] implies (exists k in Real: C == TailClosed[k]) by steps()",
        "forall C in Classes(String): C == TailClosed[*] implies C <= TailClosed[0] by steps()",
        "forall L in powerset(String), k in Real: L in Reversible[k] implies L in Regular by steps()",
    ],
)
def test_alphabets_and_indices_are_kept_apart(claim):
    assert verdict(claim, "alphabet a b\n") in ("rejected", "unknown")
