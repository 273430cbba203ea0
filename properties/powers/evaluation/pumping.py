"""Deciding `_resists_pumping` of the library, the premise of the pumping lemma, in linear arithmetic."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from lfl.evaluator import procedures
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Function
from lfl.kernel.typed.terms import Term
from lfl.languages.powers import strings
from lfl.languages.powers.closure import pumpings
from lfl.languages.powers.integers import at_most, equal, less, minus, naturals, plus
from lfl.languages.powers.language import Powers
from lfl.languages.powers.strings import Spelled
from lfl.logic import formulas as f
from lfl.properties.powers.evaluation.conversion import membership, powers_of
from lfl.properties.powers.evaluation.translation import Translator

HANDLERS = Handlers()


@HANDLERS.operation("definition _resists_pumping", basis="word powers")
def _resists_pumping(ev: Evaluator, language: Any, member: Function) -> bool:
    return first_pumped(ev, ev.as_set(language), member) is None


def first_pumped(ev: Evaluator, language: Any, member: Function) -> int | None:
    """The least n at which the string w(n) is no member, or can be pumped within n symbols."""
    (n,), natural = naturals("n", 1)
    flattener = Flattener(ev)
    flat, defined = flattener.guarded(lambda: flattener.flat(member.at(n)))
    procedures.require_defined(ev, flattener, f.implies(natural, defined), [n])
    assert flat is not None
    word, powers = Translator(ev, {}).string(flat), powers_of(ev, language)
    found = procedures.solution(ev, f.all_of([natural, f.not_(membership(ev, word, language))]), [n])
    if found is None:
        split = f.any_of(_splits_of_powers(powers, word, n)) if powers else _any_split(ev, language, word, n)
        found = procedures.solution(ev, f.all_of([natural, split]), [n])
    return None if found is None else int(found[n])


def _any_split(ev: Evaluator, language: Any, word: Spelled, n: Term) -> Term:
    """The condition that the word can be pumped within n symbols."""
    (u, v, x, y), _ = naturals("cut", 4)
    ends = [f.ZERO, u, v, x, y, word.length]
    split = [*map(at_most, ends, ends[1:]), at_most(minus(y, u), n), less(plus(u, x), plus(v, y))]
    dropped = strings.joined([word.cut(f.ZERO, u), word.cut(v, x), word.cut(y, word.length)])
    doubled = strings.joined([word.cut(f.ZERO, v), word.cut(u, y), word.cut(x, word.length)])
    return f.all_of([*split, membership(ev, dropped, language), membership(ev, doubled, language)])


def _splits_of_powers(language: Powers, word: Spelled, n: Term) -> Iterator[Term]:
    """The same for a member, in cases which spare the solver the positions within repeated words."""
    read = cache(partial(strings.read_skeleton, word))
    for natural, (whole, dropped, doubled), (span, _) in pumpings(language):
        part, exponents = whole.ways[0]
        fits, values = read(part.skeleton)
        split = [natural, fits, *map(equal, exponents, values), at_most(span, n), f.not_(whole.same(dropped))]
        yield f.all_of([*split, dropped.inside, doubled.inside])
