"""Formulas about word powers, against brute force on random skeletons, ambiguous ones included."""

import random
from functools import reduce
from itertools import combinations_with_replacement, product
from operator import or_

import pytest

from lfl.kernel.typed.terms import TRUE, number
from lfl.languages.powers import counting, strings
from lfl.languages.powers.closure import exchanges, leaves, never, outside, pumpings
from lfl.languages.powers.integers import naturals, plus, some, times, value_at, with_signs
from lfl.languages.powers.language import from_pattern
from lfl.languages.regular import RegularLanguage
from lfl.languages.skeletons import skeleton_language
from lfl.languages.words import all_words
from lfl.logic import formulas as f
from lfl.logic.solver import Solver, solve
from lfl.properties.powers import certificates
from lfl.properties.powers.explanations import exchanges_among, least_members
from lfl.search.exchanges import ExchangeSearch

AB = ("a", "b")
WORDS = [tuple(text) for text in ("a", "a", "b", "b", "ab", "ba", "aa", "aab", "abab")]
(N, M), NATURAL = naturals("n", 2)
EXPONENTS = [N, M, N, f.ONE, plus(N, 1), times(2, M), plus(N, M)]
CONDITIONS = [
    TRUE,
    f.at_most(N, M),
    f.not_(f.equal(N, M)),
    f.at_most(N, number(2)),
    f.equal(f.mod(plus(N, M), number(2)), f.ZERO),
]


def at(term, n, m):
    return f.instantiate(term, {N: number(n), M: number(m)}).data


def random_pieces(chance, words=WORDS):
    return [(chance.choice(words), chance.choice(EXPONENTS)) for _ in range(chance.randint(1, 3))]


def spelled(pieces, n, m):
    return tuple(symbol for word, exponent in pieces for symbol in word * at(exponent, n, m))


def symbolic(pieces):
    return strings.joined(strings.repeated(*piece) for piece in pieces)


def random_language(seed, longest, words=WORDS):
    chance = random.Random(seed)
    pieces, condition = random_pieces(chance, words), chance.choice(CONDITIONS)
    pairs = [pair for pair in product(range(longest + 2), repeat=2) if at(condition, *pair)]
    members = {word for pair in pairs if len(word := spelled(pieces, *pair)) <= longest}
    return from_pattern(pieces, [N, M], f.all_of([NATURAL, condition])), members


@pytest.mark.parametrize("seed", range(40))
def test_relations_between_strings(seed):
    chance = random.Random(seed)
    first, second = random_pieces(chance), random_pieces(chance)
    one, other = symbolic(first), symbolic(second)
    drop = f.ite(f.at_most(f.ONE, one.length), f.ONE, f.ZERO)
    language = RegularLanguage.from_regex(chance.choice(["(ab)*b?", ".*aa.*", "(...)*", "b*a*", ".*"]), AB)
    relations = [
        (strings.same(one, other), lambda x, y: x == y),
        (strings.is_prefix(one.cut(drop, one.length), other), lambda x, y: y[: len(x[1:])] == x[1:]),
        (strings.compatible(strings.reverse(one), other), lambda x, y: x[::-1][: len(y)] == y[: len(x)]),
        (
            strings.in_regular(strings.joined([one.cut(drop, one.length), other]), language),
            lambda x, y: x[1:] + y in language,
        ),
    ]
    for (formula, meaning), n, m in product(relations, range(3), range(3)):
        assert at(formula, n, m) == meaning(spelled(first, n, m), spelled(second, n, m))


@pytest.mark.parametrize("seed", range(40))
def test_membership_and_automata(seed):
    language, members = random_language(seed, 6)
    assert {word for word in all_words(AB, 6) if language.accepts(word)} == members
    for word in all_words(AB, 3):
        assert (solve(language.holds(strings.literal(word))) is not None) == (word in members)
    disjoint = language.disjoint()
    cycles = [certificates.cycles(part) for part in disjoint.parts]
    if None not in cycles:
        assert set(counting.automaton(disjoint, cycles).words(max_length=6)) == members


@pytest.mark.parametrize("seed", range(60))
def test_membership_of_word_powers_in_overlapping_ones(seed):
    words = [tuple(text) for text in ("a", "ab", "ba", "aab", "aba")]
    language, members = random_language(seed, 12, words)
    pieces = random_pieces(random.Random(seed + seed % 2), words)
    formula = language.holds(symbolic(pieces))
    for n, m in product(range(3), repeat=2):
        if len(word := spelled(pieces, n, m)) <= 12:
            assert at(formula, n, m) == (word in members)


@pytest.mark.parametrize("seed", range(32))
def test_exchanges(seed):
    language, members = random_language(seed, 8, WORDS[:5])
    sizes = [(0,), (1,), (0, 0), (1, 1), (2,), (0, 1)][seed % 6]
    search = ExchangeSearch(language.accepts, *sizes)
    short = any(search.add(sorted(word for word in members if len(word) == length)) for length in range(9))
    within = (
        (each, f.all_of([condition, *(f.at_most(member.string.length, number(8)) for member in each.strings[:3])]))
        for each, condition in exchanges(language, leaves, *sizes)
    )
    assert never(within) != short
    if short and seed < 12:
        forced = exchanges_among(least_members(language, leaves, sizes), *sizes)
        assert all(map(language.accepts, next(each for each in forced if not language.accepts(each.result)).members))


@pytest.mark.parametrize("seed", range(20))
def test_strings_outside_another_language(seed):
    (smaller, few), (larger, many) = (random_language(each, 6, WORDS[:6]) for each in (seed, seed // 2 + 50))
    assert {word for (word,) in all_values(((each,), c) for each, c in outside(smaller, larger))} == few - many


@pytest.mark.parametrize("seed", range(12))
def test_pumpings(seed):
    language, _ = random_language(seed, 0, WORDS[:6])
    spelled_by = reduce(or_, (skeleton_language(part.skeleton) for part in language.parts))
    expected = set()
    for word in spelled_by.words(max_length=3):
        for u, v, x, y in combinations_with_replacement(range(len(word) + 1), 4):
            three = word, word[:u] + word[v:x] + word[y:], word[:v] + word[u:y] + word[x:]
            expected.update([three] * all(each in spelled_by for each in three))
    assert all_values(((each.strings, each.natural) for each in pumpings(language)), 3) == expected


def all_values(cases, longest=6):
    """The strings of each case, where the first is short."""
    found = set()
    for readings, condition in cases:
        solver = Solver(condition, f.at_most(readings[0].string.length, number(longest)))
        exponents = [exponent for each in readings for exponent in each.ways[0][1]]
        while model := solver.solve():
            found.add(tuple(each.string.at(model) for each in readings))
            solver.add(f.not_(f.all_of(f.equal(each, number(value_at(each, model))) for each in exponents)))
    return found


@pytest.mark.parametrize("seed", range(40))
def test_the_search_for_exchanges_follows_the_definition(seed):
    chance = random.Random(seed)
    members = set(chance.sample(list(all_words(AB, 3)), chance.randint(1, 3)))
    before, after = chance.randint(0, 1), chance.choice([None, 0, 1])
    splits = [(w[:i], w[i:j], w[j:]) for w in members for j in range(len(w) + 1) for i in range(j + 1)]

    def alike(y, other):
        if after is None:
            return min(len(y), len(other)) >= before and y[len(y) - before :] == other[len(other) - before :]
        ends = [(each[:before], each[len(each) - after :]) for each in (y, other)]
        return min(len(y), len(other)) >= max(1, before + after) and ends[0] == ends[1]

    expected = any(
        (x, z) == (x2, z2) and y == y3 and alike(y, y2) and x3 + y2 + z3 not in members
        for (x, y, z), (x2, y2, z2), (x3, y3, z3) in product(
            [s for s in splits if after is not None or not s[0]], repeat=3
        )
    )
    search = ExchangeSearch(members.__contains__, before, after)
    assert any(search.add([word for word in members if len(word) == n]) for n in range(4)) == expected


@pytest.mark.parametrize("seed", range(30))
def test_solving_equations_keeps_the_solutions(seed):
    chance = random.Random(seed)
    (x, y), natural = naturals("x", 2)
    a, b, c, d = (chance.randint(-4, 6) for _ in range(4))
    body = f.all_of([f.equal(plus(times(a, x), times(b, y)), N), f.equal(plus(times(c, x), times(d, y)), M), natural])
    reached = {(a * i + b * j, c * i + d * j) for i in range(40) for j in range(40)}
    projected = some([x, y], body)
    for n, m in product(range(4), repeat=2):
        assert (solve(f.instantiate(projected, {N: number(n), M: number(m)})) is not None) == ((n, m) in reached)


def test_signs_are_used_only_where_they_are_known():
    natural, follows = f.at_most(f.ZERO, N), f.at_most(f.ZERO, plus(N, 1))
    assert with_signs(f.all_of([natural, follows])) is natural
    for formula in (f.any_of([natural, follows]), f.all_of([natural, f.at_most(f.ZERO, plus(N, -1))])):
        assert solve(f.not_(f.iff(formula, with_signs(formula)))) is None
