"""The automaton procedures against plain evaluation."""

import operator
from itertools import combinations, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import make, number, string, variable
from lfl.kernel.typed.types import INT, LANGUAGE, NAT_SET, REAL, STRING
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import all_words
from lfl.logic import formulas as f
from lfl.properties.automatic.evaluation.constraints import NotAutomatic
from lfl.properties.automatic.evaluation.procedures import Compiled, clique, language_of, least_model

AB = ("a", "b")
x, y, z = (variable(name, INT) for name in "xyz")
u, v, w = (variable(name, STRING) for name in "uvw")
S = variable("S", NAT_SET)


def languages(term):
    return RegularLanguage.from_regex(term.data, AB)


def matches(word, regex):
    return make("in", word, make("regex", data=regex, type=LANGUAGE))


def length(word):
    return make("len", word, type=INT)


def concat(*parts):
    return make("concat", *(string(tuple(p)) if isinstance(p, str) else p for p in parts), type=STRING)


def repeat(base, exponent):
    return make("repeat", string(tuple(base)), exponent, type=STRING)


def natural(each):
    return f.at_most(f.ZERO, each)


def bounded(each):
    if each.type == STRING:
        return matches(each, ".{0,2}")
    return f.all_of([f.at_most(number(-2), each), f.at_most(each, number(3))])


RANGES = {INT: range(-2, 4), STRING: list(all_words(AB, 2))}
MEANINGS = {
    "len": len,
    "size": len,
    "concat": lambda *parts: sum(parts, ()),
    "repeat": operator.mul,
    "prefix": lambda start, word: word[: len(start)] == start,
    "in": lambda item, items: item in items,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    **f._MEANINGS,
}


def value(term, at):
    if term.op == "var":
        return at[term]
    if not term.args:
        return languages(term) if term.op == "regex" else term.data
    if term.op in ("exists", "forall"):
        bound, body = term.args[1].args
        return (any if term.op == "exists" else all)(value(body, {**at, bound: each}) for each in RANGES[bound.type])
    return MEANINGS[term.op](*(value(each, at) for each in term.args))


def formulas_over(atoms, quantifiable):
    def extend(inner):
        pairs = st.tuples(inner, inner)
        return st.one_of(
            inner.map(f.not_),
            pairs.map(f.all_of),
            pairs.map(f.any_of),
            st.builds(f.iff, inner, inner),
            st.builds(lambda b, body: f.exists([b], f.all_of([bounded(b), body])), quantifiable, inner),
            st.builds(lambda b, body: f.forall([b], f.implies(bounded(b), body)), quantifiable, inner),
        )

    return st.recursive(atoms, extend, max_leaves=5)


small = st.integers(-3, 3).map(number)
positive = st.integers(1, 4).map(number)
numbers = st.sampled_from([x, y, z])
relations = st.sampled_from([f.less, f.at_most, f.equal])
sums = st.recursive(
    numbers | small,
    lambda inner: st.one_of(
        st.builds(f.add, inner, inner),
        st.builds(f.mul, small, inner),
        st.builds(f.mod, inner, positive),
        st.builds(f.div, inner, positive),
        st.builds(lambda t, m: f.floor(f.div(t, m)), inner, positive),
        st.builds(lambda a, b: f.ite(f.less(a, b), a, b), inner, inner),
    ),
    max_leaves=3,
)
arithmetic = formulas_over(st.builds(lambda r, a, b: r(a, b), relations, sums, sums), numbers)

words = st.sampled_from([u, w])
literals = st.sampled_from(["", "a", "ba"])
built = words | st.builds(concat, literals, words, literals) | literals.map(concat)
string_atoms = st.one_of(
    st.builds(f.equal, built, built),
    st.builds(lambda a, b: make("prefix", a, b), built, built),
    st.builds(matches, built, st.sampled_from(["a*", "(ab)*", ".*b"])),
    st.builds(lambda r, a, b, c: r(length(a), f.add(length(b), c)), relations, built, built, small),
    st.builds(lambda r, a, c: r(length(a), f.add(x, c)), relations, words, small),
    st.builds(lambda a, c: f.equal(f.mod(f.add(length(a), x), c), f.ONE), words, positive),
    st.builds(lambda c: make("in", f.add(x, c), S), small),
    st.builds(lambda c: make("in", c, S), small),
    st.builds(lambda r, c: r(make("size", S, type=INT), c), relations, positive),
)


def agrees(formula, domains):
    variables = list(domains)
    compiled = Compiled(formula, variables, languages)
    relation = compiled.relation(variables)
    for values in product(*domains.values()):
        at = dict(zip(variables, values, strict=True))
        spellable = all(each.type != INT or compiled.track(each).coding.signed or at[each] >= 0 for each in at)
        found = spellable and relation.holds({compiled.track(each): at[each] for each in at})
        assert found == value(formula, at), at


@given(arithmetic)
def test_arithmetic_agrees_with_evaluation(formula):
    agrees(formula, {x: [-5, -1, 0, 1, 2, 6], y: [-2, 0, 1, 3], z: [-1, 0, 4]})


@given(formulas_over(string_atoms, st.sampled_from([u, x])))
def test_strings_lengths_and_sets_agree_with_evaluation(formula):
    guarded = f.all_of([matches(u, ".*"), matches(w, ".*"), formula])
    assume(guarded.free)
    sets = [frozenset(), frozenset({0, 2})]
    agrees(guarded, {u: [(), ("a",), ("b", "a")], w: [*all_words(AB, 2), tuple("baa")], x: [-1, 0, 2], S: sets})


@given(arithmetic, st.sampled_from([[0, 1, 2, 3, 4], [0, 1, -1, 2, -2, 3, -3]]))
def test_the_least_model_is_least(formula, order):
    low, high = number(min(order)), number(max(order))
    box = [g for each in (x, y, z) for g in (f.at_most(low, each), f.at_most(each, high))]
    found = least_model(f.all_of([*box, formula]), [x, y, z])
    every = (dict(zip((x, y, z), each, strict=True)) for each in product(order, repeat=3))
    assert found == next((at for at in every if value(formula, at)), None)


def test_a_quantifier_that_takes_too_many_subsets_forwards_is_removed_backwards(monkeypatch):
    monkeypatch.setattr("lfl.classes.automatic.relations.project", refuse)
    between = f.all_of([f.less(y, x), f.less(x, f.add(z, z, y)), f.equal(f.mod(x, number(7)), f.ONE)])
    compiled = Compiled(f.exists([x], between), [y, z])
    relation = compiled.relation([y, z])
    for low, gap in product(range(-8, 9), range(-1, 6)):
        expected = any(each % 7 == 1 for each in range(low + 1, low + 2 * gap))
        assert relation.holds({compiled.track(y): low, compiled.track(z): gap}) == expected


def refuse(*_):
    raise TooLarge


def test_a_multiple_of_a_number_can_be_a_length():
    formula = f.all_of([natural(x), f.equal(w, concat("b", repeat("ab", f.add(x, f.ONE)), "b"))])
    agrees(formula, {x: range(3), w: list(all_words(AB, 6))})


def test_quantified_factors_become_a_language():
    body = f.all_of([matches(u, ".*"), matches(v, "a*"), f.equal(w, concat(u, "bb", v))])
    assert language_of(f.exists([u, v], body), w, languages) == RegularLanguage.from_regex(".*bba*", AB)


@pytest.mark.parametrize(
    "formula",
    [
        f.all_of([matches(u, ".*"), f.equal(w, concat(u, u))]),
        f.all_of([matches(w, ".*"), f.equal(length(w), f.add(x, y))]),
        f.all_of([make("in", x, S), make("in", f.mul(number(2), x), S)]),
        f.equal(make("size", S, type=INT), x),
        f.equal(f.mul(x, y), z),
        f.less(variable("t", REAL), f.ONE),
        f.not_(matches(w, ".*")),
        f.all_of([f.equal(u, w), f.equal(length(u), f.ONE), f.not_(matches(w, "."))]),
        f.equal(w, concat(repeat("a", x), repeat("b", x))),
    ],
)
def test_formulas_outside_the_logic_are_refused(formula):
    with pytest.raises(NotAutomatic):
        least_model(formula, [], languages)


def test_a_blow_up_is_refused():
    with pytest.raises(TooLarge, match="states"):
        least_model(f.all_of([make("in", x, S), f.equal(x, number(10**7))]), [])


@given(st.builds(lambda r, a, b: r(a, b), relations, sums, sums))
def test_a_clique_replays(atom):
    edge = f.all_of([natural(y), f.less(x, y), f.instantiate(atom, {z: x})])
    if found := clique(edge, [x], [y]):
        nodes = [found[0].at(n) for n in range(1, 12)]
        assert all(value(edge, {x: a, y: b}) for a, b in combinations(nodes, 2))
    else:
        # Powers of a highly divisible number, plus a residue, are a clique whenever there is one.
        for offset in range(12):
            assert not value(edge, {x: 12**6 + offset, y: 12**12 + offset})


def test_arbitrarily_long_chains_are_not_an_infinite_one():
    assert clique(f.all_of([natural(y), f.less(y, x)]), [x], [y]) is None
    assert clique(f.less(y, x), [x], [y])[0].at(5) < 0
