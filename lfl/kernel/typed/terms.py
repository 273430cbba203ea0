"""Terms: claims, values and proofs as immutable trees.

Terms are interned, so `is` and `==` compare structure. A variable is equal only to itself. The one binder is
`lambda`, whose arguments are its variables and then its body.

| op | args | written |
|---|---|---|
| number, bool, string | | a constant, in `data` |
| var | | its name, for printing only, is in `data` |
| tuple, list, set, map | the items; for a map, key, value, key, ... | `(1, 2)` |
| add, mul, neg, div, mod, pow | | `a - b` is `add(a, neg(b))` |
| `<`, `<=`, `>`, `>=`, `==`, in, subset, proper_subset | | `a != b` is `not(a == b)` |
| not, and, or, implies, iff, if | | |
| forall, exists | the domain, a lambda of one variable | |
| comprehension | the domain, a lambda; `data` is true if it takes a tuple apart | `{ (x, y) in D \\| F }` |
| family | a lambda whose body is `tuple(domain, ..., where, member)` | `SET for k in D where F` |
| powers | a lambda whose body is `tuple(condition, word)` | `{a^n b^n \\| n >= 1}` |
| definition | a lambda of the function itself and its parameters, whose body is `tuple(domain, ..., value)`; \
`data` is its name in the library or "", and the place of the parameter that falls or None | `let f(x in D) = V` |
| member, instance, apply | a family, a template or a function, then its arguments | `C(k)`, `C[n]`, `f(x)` |
| index, range, power | | `x[i]`, `1..n`, `D^n` |
| union, inter, minus, concat, repeat | | `word(a^n)` is `repeat("a", n)` |
| regex, loaded | nothing; the object read from a file | the tree, or where the file is, is in `data` |
| universe | | in the library, all the points of a type: `X` |
| wildcard | | the index `*` |
| rule | its hints; the name is in `data` | `points(S)` |
| steps, by | lemmas; a formula and its proof, in which the formula's leading `forall` variables may be free | |
| cite, theorem | a formula of the file or of the library, then values for its first variables | `name(n + 1)` |
| induction | a leading `forall` variable of the formula, then `steps` if there are any | `induction(n)` |

Any other op is a built-in name applied to its arguments, or to its indices.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from lfl.kernel.typed import types
from lfl.kernel.typed.types import ANY, BOOL, INT, NUMBER, REAL, STRING, Type, family_of, loose, set_of, tuple_of

Rational = int | Fraction

_CLOSED: frozenset["Term"] = frozenset()
_serials = count()
_interned: "WeakValueDictionary[Hashable, Term]" = WeakValueDictionary()


class Term:
    __slots__ = ("__weakref__", "_key", "alphabet", "args", "data", "depth", "free", "op", "serial", "type")

    def __init__(
        self, op: str, args: tuple["Term", ...], type: Type, data: Any, alphabet: tuple[str, ...] | None
    ) -> None:
        """Use `make` or `variable`."""
        self.op = op
        self.args = args
        self.type = type
        self.data = data
        self.alphabet = alphabet
        self.serial = next(_serials)
        self._key: Term | None = None
        depth, free = 0, _CLOSED
        for arg in args:
            if arg.depth > depth:
                depth = arg.depth
            if not arg.free <= free:
                free = free | arg.free if free else arg.free
        self.depth: int = depth + 1
        self.free: frozenset[Term] = free.difference(args[:-1]) if op == "lambda" else free

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value until the kernel evaluates it")

    def __reduce__(self) -> tuple[Any, ...]:
        if self.op == "var":
            return variable, (self.data, self.type)
        return _intern, (self.op, self.args, self.type, self.data, self.alphabet)

    def __repr__(self) -> str:
        if not self.args:
            return self.op if self.data is None else str(self.data)
        return f"{self.op}({', '.join(map(repr, self.args))})"

    @property
    def key(self) -> "Term":
        """The same object for two terms exactly when they differ only in bound names and inferred types."""
        if self._key is None:
            self._key = _nameless(self, {}, 0, {})
        return self._key


def _intern(op: str, args: tuple[Term, ...], type: Type, data: Hashable, alphabet: tuple[str, ...] | None) -> Term:
    identity = (op, args, type, data, alphabet)
    term = _interned.get(identity)
    if term is None:
        term = _interned[identity] = Term(op, args, type, data, alphabet)
    return term


def make(
    op: str, *args: Term, type: Type = BOOL, data: Hashable = None, alphabet: tuple[str, ...] | None = None
) -> Term:
    """A term. Signs and fractions of constants are folded, so that `a - 1/2*x` reads back as it was built."""
    if op == "neg" and args[0].op == "number":
        return number(-args[0].data)
    if op == "neg" and args[0].op == "mul" and args[0].args[0].op == "number":
        return make("mul", number(-args[0].args[0].data), *args[0].args[1:], type=type)
    if op == "mul" and len(args) == 2 and args[0].op == "number" and args[0].data == -1:
        return make("neg", args[1], type=type)
    if op == "div" and args[0].op == args[1].op == "number" and args[1].data != 0:
        return number(Fraction(args[0].data) / args[1].data)
    return _intern(op, args, type, data, alphabet)


def variable(name: str, type: Type) -> Term:
    term = Term("var", (), type, name, None)
    term.free = frozenset((term,))
    return term


def number(value: Rational) -> Term:
    if value.denominator == 1:
        return _intern("number", (), INT, int(value), None)
    return _intern("number", (), REAL, value, None)


TRUE = make("bool", data=True)
FALSE = make("bool", data=False)
STAR = make("wildcard", type=INT)
NAT = make("Nat", type=set_of(NUMBER))
# A flat string variable ranges over every string of any symbols; its alphabet is a condition on it.
ALL_STRINGS = make("strings", type=set_of(STRING))
ALL_AUTOMATA = make("universe", type=types.DISTRIBUTIONS)


def boolean(value: bool) -> Term:
    return TRUE if value else FALSE


def string(symbols: tuple[str, ...]) -> Term:
    return make("string", type=STRING, data=symbols)


def tolerance(approximation: Term) -> Fraction:
    """For `x ~= literal`, one unit in the last digit of the literal."""
    return Fraction(1, 10 ** len(approximation.data.partition(".")[2]))


def tuple_term(items: Iterable[Term]) -> Term:
    parts = tuple(items)
    return make("tuple", *parts, type=tuple_of(*(part.type for part in parts)))


def spread(arguments: Sequence[Term], count: int) -> Sequence[Term]:
    """One tuple may stand for several arguments, and the other way round."""
    if len(arguments) == count:
        return arguments
    if count == 1:
        return [tuple_term(arguments)]
    (whole,) = arguments
    if whole.op == "tuple":
        return whole.args
    kinds = whole.type.args if whole.type.name == "tuple" else whole.type.args * count
    return [make("index", whole, number(place), type=each) for place, each in enumerate(kinds, 1)]


def function(variables: Sequence[Term], body: Term) -> Term:
    return make("lambda", *variables, body, type=types.function_of(tuple(each.type for each in variables), body.type))


def family(binders: Sequence[tuple[Term, Term]], where: Term, member: Term) -> Term:
    """`member for x in D, ... where F`, from each variable with its domain."""
    variables, domains = zip(*binders, strict=True)
    kind = family_of(tuple(each.type for each in variables), loose(member.type))
    return make("family", function(variables, tuple_term([*domains, where, member])), type=kind)


def with_args(term: Term, args: Iterable[Term]) -> Term:
    return make(term.op, *args, type=term.type, data=term.data, alphabet=term.alphabet)


def subterms(term: Term) -> Iterator[Term]:
    """Each distinct subterm once, parents first and left to right."""
    seen, pending = set(), [term]
    while pending:
        current = pending.pop()
        if current not in seen:
            seen.add(current)
            yield current
            pending.extend(reversed(current.args))


def substitute(
    term: Term, replacements: Mapping[Term, Term], rebuild: Callable[[Term, list[Term]], Term] = with_args
) -> Term:
    """Replace free variables, renaming any bound one that would capture a replacement."""
    done = dict(replacements)
    replaced = frozenset(replacements)

    def visit(current: Term) -> Term:
        if current.free.isdisjoint(replaced):
            return current
        if current not in done:
            if current.op == "lambda":
                inner = {each: replacements[each] for each in current.free & replaced}
                incoming = _CLOSED.union(*(each.free for each in inner.values()))
                inner.update({each: variable(each.data, each.type) for each in current.args[:-1] if each in incoming})
                done[current] = with_args(current, [substitute(each, inner, rebuild) for each in current.args])
            else:
                done[current] = rebuild(current, [visit(each) for each in current.args])
        return done[current]

    return visit(term)


def apply(binder: Term, *arguments: Term) -> Term:
    """The body of a lambda, with the arguments for its variables."""
    return substitute(binder.args[-1], dict(zip(binder.args[:-1], arguments, strict=True)))


def _nameless(term: Term, levels: Mapping[Term, int], depth: int, done: dict[Term, Term]) -> Term:
    """Bound variables become their distance from their binder, so a closed subterm has one key everywhere."""
    if levels and term.free.isdisjoint(levels):
        return term.key
    if term.op == "var":
        return _intern("bound", (), ANY, depth - levels[term], None) if term in levels else term
    if term not in done:
        data = term.data
        if term.op == "lambda":
            data = len(term.args) - 1
            inner = {**levels, **{each: depth + place for place, each in enumerate(term.args[:-1])}}
            args: tuple[Term, ...] = (_nameless(term.args[-1], inner, depth + data, {}),)
        else:
            args = tuple(_nameless(each, levels, depth, done) if levels else each.key for each in term.args)
        done[term] = _intern("binder" if term.op == "lambda" else term.op, args, ANY, data, term.alphabet)
    return done[term]
