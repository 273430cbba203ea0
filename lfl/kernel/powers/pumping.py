"""Proofs that a language is not regular, or not context-free."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from lfl.kernel import procedures
from lfl.kernel.contextfree.conversions import plainly_regular
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Rejected, finding, note, require
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.powers.conversion import membership, powers_of
from lfl.kernel.powers.families import require_family
from lfl.kernel.powers.translation import Translator
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Function
from lfl.languages.powers import strings
from lfl.languages.powers.closure import pumpings
from lfl.languages.powers.integers import at_most, equal, less, minus, naturals, plus
from lfl.languages.powers.language import Powers
from lfl.languages.powers.strings import Spelled
from lfl.logic import formulas as f
from lfl.logic.terms import NAT, Term, for_all, make, variable
from lfl.logic.types import NUMBER, STRING


def _for_all_pairs(i: Term, j: Term, body: Term) -> Term:
    return for_all([(i, NAT), (j, NAT)], body)


def _inside(question: Question, *parts: Term) -> Term:
    return make("in", make("concat", *parts, type=STRING), question.term.args[0])


@proof_rule("separating", basis="the Myhill-Nerode theorem")
def separating(ev: Evaluator, question: Question, start: Function, end: Function) -> Finding:
    """The strings u(i) have pairwise different tails, and a regular language has finitely many sets of tails."""
    require_family(ev, question, "Regular")
    i, j = variable("i", NUMBER), variable("j", NUMBER)
    claim = make("iff", _inside(question, start.at(i), end.at(j)), make("==", i, j))
    failure = procedures.counterexample(ev, _for_all_pairs(i, j, claim))
    if failure is not None:
        verb = "is not" if failure[0] == failure[1] else "is"
        word = ev.call(start, failure[0]) + ev.call(end, failure[1])
        template = f"at i = {{i}}, j = {{j}}: u(i) v(j) {verb} in the language" + ", being {string}" * (len(word) <= 40)
        raise Rejected(note("rejection", template, i=failure[0], j=failure[1], string=word))
    template = (
        "{start} followed by {end} is in the language exactly when i == j, so it has infinitely many sets of tails"
    )
    return finding(False, "separating", template, start=start.at(i), end=end.at(j))


@proof_rule("distinguishing", basis="the Myhill-Nerode theorem")
def distinguishing(ev: Evaluator, question: Question, middle: Function, left: Function, right: Function) -> Finding:
    """The strings u(i) have pairwise different contexts, and a regular language has a finite syntactic monoid."""
    require_family(ev, question, "Regular")
    i, j = variable("i", NUMBER), variable("j", NUMBER)
    first, second = (_inside(question, left.at(i, j), middle.at(each), right.at(i, j)) for each in (i, j))
    claim = make("implies", make("<", i, j), make("not", make("iff", first, second)))
    failure = procedures.counterexample(ev, _for_all_pairs(i, j, claim))
    if failure is not None:
        template = "at i = {i}, j = {j}: both strings are in the language, or neither is"
        raise Rejected(note("rejection", template, i=failure[0], j=failure[1]))
    template = "for all i < j, exactly one of {first} and {second} fits between {left} and {right}, so no automaton "
    values = {"first": middle.at(i), "second": middle.at(j), "left": left.at(i, j), "right": right.at(i, j)}
    return finding(False, "distinguishing", template + "can tell all those strings apart", **values)


@proof_rule("pumping", basis="the pumping lemma")
def pumping(ev: Evaluator, question: Question, member: Function, within: Any = None) -> Finding:
    """Bar-Hillel, Perles and Shamir (1961): for some n, each member of a context-free language that has at least n
    symbols splits as u v x y z, with v y not empty and v x y of at most n symbols, so that each u v^i x y^i z is one.
    Its intersection with a regular language is context-free too.
    """
    language, _ = require_family(ev, question, "ContextFree")
    if within is not None:
        require(plainly_regular(ev, within) is not None, "{within} is not an automaton or an expression", within=within)
        language = ev.apply("inter", language, ev.as_set(within))
    (n,), natural = naturals("n", 1)
    flattener = Flattener(ev)
    flat, defined = flattener.guarded(lambda: flattener.flat(member.at(n)))
    procedures.require_defined(ev, flattener, f.implies(natural, defined), [n])
    assert flat is not None
    word = Translator(ev, {}).string(flat)

    def refuse(condition: Term, template: str) -> Any:
        found = procedures.satisfy(ev, f.all_of([natural, condition]), [n])
        if found is not None:
            raise Rejected(note("rejection", "at n = {n}: " + template, n=found[n]))

    refuse(less(word.length, n), "w(n) has fewer than n symbols")
    refuse(f.not_(membership(ev, word, language)), "w(n) is not in the language")
    powers = powers_of(ev, language)
    split = f.any_of(_splits_of_powers(powers, word, n)) if powers else _any_split(ev, language, word, n)
    refuse(split, "some split of w(n) stays in the language when it is pumped down and when it is pumped up")
    template = "for every n, {string} is a member that cannot be pumped within any n of its symbols"
    template += "" if within is None else ", in the intersection with {within}"
    return finding(False, "pumping", template, string=member.at(variable("n", NUMBER)), within=within)


def _any_split(ev: Evaluator, language: Any, word: Spelled, n: Term) -> Term:
    """The condition that the word can be pumped within n symbols."""
    (u, v, x, y), _ = naturals("cut", 4)
    ends = [f.ZERO, u, v, x, y, word.length]
    split = [*map(at_most, ends, ends[1:]), at_most(minus(y, u), n), less(plus(u, x), plus(v, y))]
    dropped = strings.joined([word.cut(f.ZERO, u), word.cut(v, x), word.cut(y, word.length)])
    doubled = strings.joined([word.cut(f.ZERO, v), word.cut(u, y), word.cut(x, word.length)])
    return f.all_of([*split, membership(ev, dropped, language), membership(ev, doubled, language)])


def _splits_of_powers(language: Powers, word: Spelled, n: Term) -> Iterator[Term]:
    """The same in cases, which spare the solver the positions within repeated words."""
    read = cache(partial(strings.read_skeleton, word))
    for natural, (whole, dropped, doubled), (span, _) in pumpings(language):
        part, exponents = whole.ways[0]
        fits, values = read(part.skeleton)
        split = [natural, fits, *map(equal, exponents, values), at_most(span, n), f.not_(whole.same(dropped))]
        yield f.all_of([*split, dropped.inside, doubled.inside])
