"""The built-ins that the library does not define, as functions about which the logic knows nothing.

All that is then assumed of one is that equal arguments give equal values.
"""

from collections.abc import Hashable, Sequence, Set
from functools import reduce
from typing import TYPE_CHECKING

from lfl.claims.meaning.numbers import finite_part
from lfl.claims.meaning.types import EXTENDED, Inexpressible, is_number, logical_type
from lfl.kernel.hol import terms as hol
from lfl.logic.terms import Term, make, with_args
from lfl.logic.types import BOOL, STRING, Type, as_compared

if TYPE_CHECKING:
    from lfl.claims.meaning.formulas import Env, Meaning

_PLAIN = ("any", "bool", "number", "int", "real", "string", "set", "tuple", "vector", "list", "X", "Y")
# Equal sets may give these different values: a sum counts repeats, and the others choose by how the set is written.
_NOT_BY_VALUE = ("sum", "product", "telltale_of", "locking_sequence", "powers", "map")
_MARKS = ("pause", "wildcard")
_INF_IN_A_TUPLE = ("kl_curve", "path_sum")


def applied(key: Hashable, arguments: Sequence[hol.Term], result: hol.Type) -> hol.Term:
    """The unknown function that the key names, at the arguments."""
    if not arguments:
        return hol.make("constant", data=(key, result))
    symbol = hol.make("constant", data=(key, hol.function_type([each.type for each in arguments], result)))
    return hol.apply(symbol, *arguments)


def item(items: hol.Term, place: hol.Term) -> hol.Term:
    return applied("index", [items, place], items.type.args[0])


def content(text: hol.Term) -> hol.Term:
    return applied("content", [text], hol.set_type(text.type.args[0]))


def translated(meaning: "Meaning", term: Term, env: "Env", kind: Type) -> hol.Term:
    """The term as an unknown function, applied to those of its parts of which only the value matters.

    The function is named by the rest of the term, with a gap for each such part. So `star(L union M)` is the function
    named `star(gap)`, at the meaning of `L union M`.
    """
    op, args = term.op, term.args
    if op in _INF_IN_A_TUPLE:
        raise Inexpressible(f"a general proof cannot speak of `{op}`")
    if op == "content":
        return content(meaning.of(args[0], env, Type("list", (kind.element,))))
    if op == "concat" and kind.name == "list":
        texts = [meaning.of(each, env, kind) for each in args]
        return reduce(lambda *pair: applied(op, pair, logical_type(kind)), texts)
    if op == "index":
        place = meaning.of(args[1], env)
        return item(meaning.of(args[0], env), finite_part(place))
    if op == "len" and args[0].type.name == "tuple":
        return hol.number(len(args[0].type.args))
    if op in ("len", "dot"):
        return applied(op, [meaning.of(each, env) for each in args], hol.REAL)
    parts: list[hol.Term] = []

    def gap(part: Term) -> Term:
        parts.append(meaning.of(part, env))
        if is_number(part.type) and parts[-1].type == EXTENDED and not (is_number(kind) or kind == BOOL):
            raise Inexpressible("in a general proof, a number that may be `inf` cannot be part of a set or a list")
        return make("gap", data=part.type.name if not is_number(part.type) else "number")

    def as_written(part: Term, outer: Set[Term] = env.keys()) -> Term:
        """The part with gaps only for numbers, strings and truth values, which have one spelling each."""
        if part.op in _MARKS:
            return part
        if part.free <= outer and (is_number(part.type) or part.type in (BOOL, STRING)):
            return gap(part)
        if part.op == "var" and part in outer:
            raise Inexpressible(f"in a general proof, `{op}` cannot be applied to a variable of this kind")
        outer = outer - set(part.args[:-1]) if part.op == "lambda" else outer
        return with_args(part, [as_written(each, outer) for each in part.args])

    by_value = op not in _NOT_BY_VALUE and _is_plain(term.type)
    for each in args if not by_value and not is_number(kind) and op != "powers" else ():
        meaning.of(each, env)  # refuses a set that may hold `inf`
    shape = with_args(term, [gap(each) if by_value and each.op not in _MARKS else as_written(each) for each in args])
    return applied(shape.key, parts, EXTENDED if is_number(kind) else logical_type(kind))


def _is_plain(kind: Type) -> bool:
    """Whether a result of this type depends only on the values of the arguments.

    An automaton or a learner that is made from a set may also depend on how the set is written.
    """
    return kind == as_compared(kind) and kind.name in _PLAIN and all(map(_is_plain, kind.args))
