"""The procedures for the guesses of the learners of languages."""

from collections.abc import Callable

from lfl.kernel.checkers.grammars.languages import Generated
from lfl.kernel.checkers.learners import distributional, guesses, kanazawa
from lfl.kernel.data.regular.conversion import alphabet
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.types import REAL, STRING, Type, set_type
from lfl.kernel.hol.values import LANGUAGE, Procedure, Value, Word, whole

_L, _CLASS = LANGUAGE, set_type(LANGUAGE)


def _reversible(ev: Evaluation, strings: Value, k: Value, data: Value) -> Value:
    if alphabet(ev, strings) is None:
        return NotImplemented
    return guesses.least_reversible(whole(k, 0), [word for word in ev.listed(data) if ev.call(strings, word)])


def _substituting(compute: Callable[[int, int, frozenset[Word]], Value]) -> Callable[..., Value]:
    return lambda ev, k, l, data: compute(whole(k, 0), whole(l, 0), frozenset(ev.listed(data)))  # noqa: E741


def _marked_components(k: int, l: int, sample: frozenset[Word]) -> Value:  # noqa: E741
    return frozenset(each | {()} if each & sample else each for each in guesses.components(k, l, sample))


def _substitution_classes(ev: Evaluation, data: Value, k: Value = 0, l: Value = 0) -> Value:  # noqa: E741
    return _substituting(guesses.components)(ev, k, l, data)


PROCEDURES = (
    *kanazawa.PROCEDURES,
    *distributional.PROCEDURES,
    Procedure("_Reversible_guess", (_L, REAL, _L), _L, _reversible),
    Procedure(
        "_Substitutable_guess",
        (REAL, REAL, _L),
        _L,
        _substituting(lambda *given: Generated(guesses.substitution_grammar(*given))),
    ),
    Procedure("_Substitutable_grammar", (REAL, REAL, _L), _CLASS, _substituting(_marked_components)),
    *(Procedure("substitution_classes", (_L, *[REAL] * n), _CLASS, _substitution_classes) for n in range(3)),
    Procedure("substrings", (_L,), _L, lambda ev, data: frozenset(y for _, y, _ in guesses.spans(ev.listed(data)))),
    Procedure(
        "contexts",
        (_L,),
        set_type(Type("tuple", (STRING, STRING))),
        lambda ev, data: frozenset((x, z) for x, _, z in guesses.spans(ev.listed(data))),
    ),
)
