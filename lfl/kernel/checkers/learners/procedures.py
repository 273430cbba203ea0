"""The procedures for texts, for the guesses of learners, and for the numberings."""

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from lfl.kernel.checkers.basics import LIST, SET
from lfl.kernel.checkers.grammars.languages import Generated
from lfl.kernel.checkers.learners import codings, distributional, guesses, kanazawa
from lfl.kernel.checkers.learners.orders import Order, earliest, smallest_first
from lfl.kernel.checkers.regular.conversion import alphabet
from lfl.kernel.hol.terms import BOOL, REAL, STRING, Type, function_type, set_type
from lfl.kernel.hol.values import (
    LANGUAGE,
    MOST_LISTED,
    Function,
    Procedure,
    T,
    U,
    Value,
    Word,
    finite_set,
    merge_alphabets,
    whole,
)
from lfl.kernel.limits import TooLarge, check_deadline

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

_L, _CLASS, _ORDER = LANGUAGE, set_type(LANGUAGE), function_type([T], SET)


def _take(ev: "Evaluation", item: Value, count: Value) -> Value:
    if whole(count, 0) > MOST_LISTED:
        raise TooLarge("too many items of a text are asked for")
    return tuple(ev.call(item, n) for n in range(count))


def _beginning(_: "Evaluation", text: Value, count: Value) -> Value:
    return text[:count] if whole(count, 0) <= len(text) else NotImplemented


def _after(ev: "Evaluation", move: Value, first: Value, text: Value) -> Value:
    def moved(state: Value, item: Value) -> Value:
        check_deadline()
        return state if item is None else ev.simplest(ev.call(ev.call(move, state), item))

    return reduce(moved, text, first)


def _basis(ev: "Evaluation", guess: Value, text: Value) -> Value:
    data, basis = list[Value](), finite_set(())
    current, fits = ev.call(guess, basis), True
    for item in (each for each in text if each is not None):
        data.append(item)
        if not (fits and ev.call(current, item)) and not ev.subset(finite_set(data), current):
            current = ev.call(guess, basis := finite_set(data))
            fits = ev.subset(basis, current)
    return basis


def _reversible(ev: "Evaluation", strings: Value, k: Value, data: Value) -> Value:
    if alphabet(ev, strings) is None:
        return NotImplemented
    return guesses.least_reversible(whole(k, 0), [word for word in ev.listed(data) if ev.call(strings, word)])


def _substituting(compute: Callable[[int, int, frozenset[Word]], Value]) -> Callable[..., Value]:
    return lambda ev, k, l, data: compute(whole(k, 0), whole(l, 0), frozenset(ev.listed(data)))  # noqa: E741


def _marked_components(k: int, l: int, sample: frozenset[Word]) -> Value:  # noqa: E741
    return frozenset(each | {()} if each & sample else each for each in guesses.components(k, l, sample))


def _substitution_classes(ev: "Evaluation", data: Value, k: Value = 0, l: Value = 0) -> Value:  # noqa: E741
    return _substituting(guesses.components)(ev, k, l, data)


def _of_order(compute: Callable[["Evaluation", Order], Value]) -> Callable[..., Value]:
    return lambda ev, order: compute(ev, order) if isinstance(order, Order) else NotImplemented


def _order(_: "Evaluation", symbols: Word, values: Value, bounds: Value) -> Value:
    is_typed = isinstance(values, Function) and values.type.args[0] != T
    return Order(values.type.args[0], merge_alphabets(symbols), bounds) if is_typed else NotImplemented


PROCEDURES = (
    *kanazawa.PROCEDURES,
    *distributional.PROCEDURES,
    Procedure("take", (function_type([REAL], T), REAL), LIST, _take),
    Procedure("_beginning", (LIST, REAL), LIST, _beginning),
    Procedure("_after", (function_type([U], function_type([T], U)), U, LIST), U, _after),
    Procedure("_basis", (function_type([SET], SET), LIST), SET, _basis),
    Procedure("order", (SET, Type("vector", (REAL,))), _ORDER, _order),
    Procedure("smallest first", (SET,), LIST, smallest_first),
    Procedure("_is_enumeration", (_ORDER,), BOOL, _of_order(lambda *_: True)),
    Procedure("_placed", (_ORDER,), SET, _of_order(lambda ev, order: ev.value(order.placed))),
    Procedure("_earliest", (SET, _ORDER), SET, earliest),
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
    Procedure("string_code", (STRING,), REAL, lambda _, symbols, word: codings.string_code(word, symbols)),
    Procedure("nth_string", (REAL,), STRING, lambda _, symbols, n: codings.nth_string(whole(n, 0), symbols)),
    Procedure("nth_pair", (REAL,), Type("tuple", (REAL, REAL)), lambda _, n: codings.nth_pair(whole(n, 0))),
    Procedure("nth_set", (REAL,), set_type(REAL), lambda _, n: codings.nth_set(whole(n, 0))),
)
