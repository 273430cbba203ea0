"""The forms of the claim language that Python has no operator for."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from functools import lru_cache
from pathlib import Path

from lfl.advice.reading import read_program
from lfl.advice.sources import UnreadableFile, source_from_text
from lfl.advice.wording import problem
from lfl.api.drafts import InForce
from lfl.api.errors import ClaimError
from lfl.api.expression import Expression, FormulaLike, Value, bind, combine, wrap
from lfl.api.typing_rules import PythonChecker, builtin, node, reporting_mistakes
from lfl.claims.applications import alphabet_from
from lfl.claims.names import builtin_name
from lfl.claims.parser import parse_expression
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node, Source, SourceError
from lfl.kernel.typed.terms import Term
from lfl.languages.words import Alphabet, merge_alphabets, normalise
from lfl.logic import builtins

Symbols = str | Iterable[str]


def symbols_of(symbols: Symbols | None) -> Alphabet | None:
    return None if symbols is None else _symbols_in_text(symbols) if isinstance(symbols, str) else _symbols(symbols)


def _symbols(symbols: Symbols) -> Alphabet:
    with reporting_mistakes():
        if isinstance(symbols, str) and re.search(r"\w,|,\w", symbols):
            raise ClaimError('separate symbols by spaces, as in "a b", or list them, as in ["a", "b"]')
        listed = symbols.split() if isinstance(symbols, str) else symbols
        listed = sorted(listed) if isinstance(listed, Set) else listed  # the order picks the counterexamples
        if not (found := alphabet_from([node("string", value=normalise(str(each))) for each in listed])):
            raise ClaimError('an alphabet needs a symbol, as in "a b"')
        return found


_symbols_in_text = lru_cache(maxsize=16)(_symbols)


def source_of(text: str) -> Source:
    try:
        return source_from_text("<python>", text)
    except UnreadableFile as refusal:
        raise ClaimError(str(refusal)) from None


class alphabet:
    """Put symbols in force, as in `alphabet("a b")`: until the next call, or to the end of a `with` block."""

    def __init__(self, symbols: Symbols | None, *more: str) -> None:
        self._before = InForce.alphabet
        InForce.alphabet = symbols_of([str(symbols), *more] if more else symbols)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        InForce.alphabet = self._before

    def __repr__(self) -> str:
        return f"alphabet {' '.join(InForce.alphabet)}" if InForce.alphabet else "no alphabet"


def scope_with(names: Mapping[str, Value], symbols: Symbols | None = None) -> Scope:
    """A scope in which text can use Python's values by name."""
    values = {name: wrap(value) for name, value in names.items()}
    brought = merge_alphabets(*(each.alphabet or () for each in values.values()))
    scope = Scope(symbols_of(symbols) or InForce.alphabet or brought or None)
    for name, value in values.items():
        scope = scope.define(name, Expression(value.syntax, [value], scope.alphabet).term(showing=False))
    return scope


def _in_scope(term: Term, scope: Scope) -> Expression:
    expression = Expression(node("term", value=term), alphabet=scope.alphabet)
    expression.names = {name: each for name, each in scope.definitions() if each is not None}
    return expression


def parse(text: str, /, alphabet: Symbols | None = None, **names: Value) -> Expression:
    """An expression of the claim language, in which the keyword arguments are names."""
    source, scope = source_of(text), scope_with(names, alphabet)
    try:
        return _in_scope(PythonChecker(scope).term(parse_expression(source)), scope)
    except SourceError as mistake:
        raise ClaimError([problem(source, mistake)]) from None


class Definitions:
    """The names that some statements define, as attributes."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def __getattr__(self, name: str) -> Expression:
        if name.startswith("__") or name not in self._scope:
            raise AttributeError(f"{name} is not defined")
        return _in_scope(self._scope[name], self._scope)

    def __dir__(self) -> list[str]:
        return [name for name, _ in self._scope.definitions()]


def define(
    text: str, /, folder: str | os.PathLike[str] = ".", alphabet: Symbols | None = None, **names: Value
) -> Definitions:
    """The `let`, `class` and `import` statements of a text. Its claims are not checked."""
    program = read_program(source_of(text), Path(folder), scope_with(names, alphabet))
    if program.problems:
        raise ClaimError(program.problems)
    return Definitions(program.scope)


def regex(text: str, alphabet: Symbols | None = None) -> Expression:
    """The language of a regular expression, with or without its slashes."""
    if not isinstance(text, str):
        raise TypeError(f'regex takes the text of an expression, as in "a*b", not {type(text).__name__}')
    if text.startswith("/") and text.endswith("/"):
        text = text[1:-1]
    return Expression(node("regex", value=normalise(text))).typed(symbols_of(alphabet))


def word(text: str, /, alphabet: Symbols | None = None, **names: Value) -> Expression:
    """A string with powers, as in `word("a^n b", n=3)`. An exponent may be a variable."""
    source = source_of(f"word({text})")
    try:
        syntax = parse_expression(source)
    except SourceError as mistake:
        raise ClaimError([problem(source, mistake)]) from None
    symbols = symbols_of(alphabet) or InForce.alphabet
    values = {name: wrap(value).pinned(symbols) for name, value in names.items()}

    def filled(part: Node) -> Node:
        if part.kind == "name" and part.value in values:
            return values[part.value].syntax
        if part.kind == "name" and builtin_name(part.value) not in builtins.names():
            raise ClaimError(f"give the exponent a value, as in lfl.word({text!r}, {part.value}=3)")
        if part.kind == "name":
            return builtin(builtin_name(part.value))
        return part._replace(children=tuple(map(filled, part.children)))

    return Expression(filled(syntax), list(values.values())).typed(symbols)


def _binders(variables: list[Node], domains: list[Expression]) -> list[Node]:
    if not variables or len(domains) not in (1, len(variables)):
        raise ClaimError(
            f"give one domain, or a list with one for each of the function's {len(variables)} parameters; "
            "a domain is a set, such as {1, 2} or lfl.Nat"
        )
    return [node("binder", name, domains[place % len(domains)].syntax) for place, name in enumerate(variables)]


def _quantified(kind: str, domains: Value, function: Callable[..., FormulaLike]) -> Expression:
    listed = [wrap(each) for each in (domains if isinstance(domains, list) else [domains])]
    variables, body = bind(function)
    return Expression(node(kind, *_binders(variables, listed), body.syntax), [*listed, body]).typed()


def forall(domain: Value, formula: Callable[..., FormulaLike]) -> Expression:
    """`forall(Real, lambda x, y: ...)`. A list gives each variable its own domain."""
    return _quantified("forall", domain, formula)


def exists(domain: Value, formula: Callable[..., FormulaLike]) -> Expression:
    """`exists(Nat, lambda n: ...)`. A list gives each variable its own domain."""
    return _quantified("exists", domain, formula)


def such_that(domain: Value, condition: Callable[..., FormulaLike]) -> Expression:
    """The set `{ x in domain | condition(x) }`. Several parameters take a tuple apart."""
    whole = wrap(domain)
    variables, body = bind(condition)
    head = variables[0] if len(variables) == 1 else node("tuple", *variables)
    return Expression(node("comprehension", head, whole.syntax, body.syntax), [whole, body]).typed()


def family(domain: Value, member: Callable[..., Value], where: Callable[..., FormulaLike] | None = None) -> Expression:
    """The class of the sets `member(p)` for p in the domain. A list gives each parameter its own domain."""
    listed = [wrap(each) for each in (domain if isinstance(domain, list) else [domain])]
    variables, both = bind(member, lambda *values: where(*values) if where else True)
    syntax = node("generator", *both.syntax.children, *_binders(variables, listed))
    return Expression(syntax, [*listed, both]).typed()


def set_of(*elements: Value) -> Expression:
    """The finite set `{a, b}`, or the class `{L, M}`. Unlike a Python set, it can hold expressions and sets."""
    return combine("set", *elements)


def between(first: Value, last: Value) -> Expression:
    """The whole numbers `first..last`, both ends included. Unlike those of a `range`, they may be variables."""
    return combine("range", first, last)


def if_else(condition: FormulaLike, then: Value, otherwise: Value) -> Expression:
    return combine("if", condition, then, otherwise)
