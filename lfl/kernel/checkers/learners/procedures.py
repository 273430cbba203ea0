"""The procedures for the guesses of the learners of languages."""

from collections.abc import Callable
from functools import partial

from lfl.kernel.checkers.grammars.languages import Generated
from lfl.kernel.checkers.learners import distributional, kanazawa, oracles
from lfl.kernel.checkers.learners.characteristic import forces
from lfl.kernel.checkers.learners.guesses import components, least_reversible, spans, substitution_grammar
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.data.regular.conversion import alphabet
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.types import BOOL, REAL, STRING, Type, set_type
from lfl.kernel.hol.values import LANGUAGE, Procedure, Value, Word, attempted, whole

_L, _CLASS, _PAIR = LANGUAGE, set_type(LANGUAGE), Type("tuple", (STRING, STRING))


def _reversible(ev: Evaluation, strings: Value, k: Value, data: Value) -> Value:
    if alphabet(ev, strings) is None:
        return NotImplemented
    return least_reversible(whole(k, 0), [word for word in ev.listed(data) if ev.call(strings, word)])


def _with_lengths_first(compute: Callable[..., Value]) -> Callable[..., Value]:
    return lambda ev, before, after, data: _of_sample(compute, ev, data, before, after)


def _of_sample(
    compute: Callable[..., Value], ev: Evaluation, data: Value, before: Value = 0, after: Value = 0
) -> Value:
    return compute(whole(before, 0), whole(after, 0), frozenset(ev.listed(data)))


def _marked_components(before: int, after: int, sample: frozenset[Word]) -> Value:
    return frozenset(each | {()} if each & sample else each for each in components(before, after, sample))


def _derived(before: int, after: int, sample: frozenset[Word]) -> Generated:
    return Generated(substitution_grammar(before, after, sample))


def _forces(ev: Evaluation, _: Value, before: Value, after: Value, data: Value) -> Value:
    def within(smaller: Grammar, larger: Grammar) -> bool | None:
        return attempted(ev.subset, Generated(smaller), Generated(larger))

    language = _of_sample(substitution_grammar, ev, data, before, after)
    return forces(list(ev.listed(data)), language, before, after, within) or NotImplemented


_ON_SAMPLES = (
    ("substitution_classes", _CLASS, components),
    ("substitution_grammar", Type("grammar"), substitution_grammar),
)
PROCEDURES = (
    *kanazawa.PROCEDURES,
    *distributional.PROCEDURES,
    *oracles.PROCEDURES,
    Procedure("_Reversible_guess", (_L, REAL, _L), _L, _reversible),
    Procedure("_Substitutable_guess", (REAL, REAL, _L), _L, _with_lengths_first(_derived)),
    Procedure("_Substitutable_grammar", (REAL, REAL, _L), _CLASS, _with_lengths_first(_marked_components)),
    Procedure("_forces_its_guess", (_L, REAL, REAL, _L), BOOL, _forces),
    *(
        Procedure(name, (_L, *[REAL] * n), kind, partial(_of_sample, f))
        for name, kind, f in _ON_SAMPLES
        for n in range(3)
    ),
    Procedure("substrings", (_L,), _L, lambda ev, data: frozenset(y for _, y, _ in spans(ev.listed(data)))),
    Procedure("contexts", (_L,), set_type(_PAIR), lambda ev, data: frozenset(e[::2] for e in spans(ev.listed(data)))),
)
