"""Terms as source text. In exact mode, the text reads back as the same term."""

import os
import re
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import count, pairwise
from pathlib import Path

from lfl.claims.names import QUALIFIER
from lfl.claims.numerals import approximately, numeral
from lfl.claims.program import PRELUDE_NAMES
from lfl.claims.scope import Scope
from lfl.claims.symbols import END_MARKS, depends_on_alphabet
from lfl.claims.tokens import KEYWORDS, RUN
from lfl.languages.regex import regex_source
from lfl.languages.words import EMPTY_NAMES, Alphabet, merge_alphabets, spell
from lfl.logic import builtins
from lfl.logic.limits import Unsettled
from lfl.logic.terms import TRUE, Term, quantified, subterms

OPEN, IFF, IMPLIES, OR, AND, NOT, COMPARISON, RANGE, SETS, SUM, PRODUCT, SIGN, POWER, ATOM = range(14)
Printed = tuple[str, int]  # text, and how tightly it binds

_COMPARISONS = {
    "<": "<",
    "<=": "<=",
    ">": ">",
    ">=": ">=",
    "==": "==",
    "in": "in",
    "subset": "<=",
    "proper_subset": "<",
}
_NEGATED = {"==": "!=", "in": "not in"}
# The operator, its level, and the levels that its first and its other operands need.
_INFIX = {
    "iff": (" iff ", IFF, IMPLIES, IMPLIES),
    "implies": (" implies ", IMPLIES, OR, IMPLIES),
    "or": (" or ", OR, AND, AND),
    "and": (" and ", AND, NOT, NOT),
    "range": ("..", RANGE, ATOM, ATOM),
    "union": (" union ", SETS, PRODUCT, PRODUCT),
    "inter": (" inter ", SETS, PRODUCT, PRODUCT),
    "minus": (" - ", SETS, PRODUCT, PRODUCT),
    "div": ("/", PRODUCT, PRODUCT, POWER),
    "mod": (" % ", PRODUCT, PRODUCT, POWER),
    "pow": ("^", POWER, ATOM, POWER),
    "power": ("^", POWER, ATOM, POWER),
    **{op: (f" {sign} ", COMPARISON, RANGE, RANGE) for op, sign in _COMPARISONS.items()},
}
_BRACKETS = {"list": "[]", "set": "{}", "tuple": "()"}
_LONGEST_LINE = 100


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Printer:
    """`folder` is where paths start. Unless `exact`, the text is for a reader: it omits an idle change of alphabet."""

    def __init__(self, scope: Scope, folder: Path | None = None, exact: bool = True, use_names: bool = True) -> None:
        self.scope = scope
        self.folder = scope.folder if folder is None else folder
        self.exact = exact
        self.use_names = use_names
        self.alphabet: Alphabet = scope.alphabet or ()
        self._has_alphabet = scope.alphabet is not None
        self._bound: dict[Term, str] = {}

    def text(self, term: Term, level: int = OPEN) -> str:
        name = self._name(term)
        if name:
            return name
        text, binds = self.spelled_out(term)
        return text if binds >= level else f"({text})"

    def _name(self, term: Term) -> str | None:
        if term.free or not self.use_names or term.op in ("number", "bool", "string"):
            return None
        if builtins.least_value(term.op) is not None or (
            not term.args and term.data is None and term.op not in _BRACKETS
        ):
            return None
        name = self.scope.name_of(term)
        if name is None and term.op in ("lambda", "family") and term.key in PRELUDE_NAMES:
            alphabets = {each.alphabet for each in subterms(term)} - {None}
            name = self._builtin(PRELUDE_NAMES[term.key].name) if alphabets <= {self.alphabet} else None
        return name

    def _builtin(self, name: str) -> str:
        return QUALIFIER + name if name in self.scope else name

    def _items(self, terms: Sequence[Term]) -> str:
        return ", ".join(self.text(each, IFF if each.op != "lambda" and each.op != "by" else OPEN) for each in terms)

    def spelled_out(self, term: Term) -> Printed:
        """The term itself in full, though its parts may appear by name."""
        needed = self._needed_alphabet(term)
        if needed is None:
            return self._form(term)
        saved = self.alphabet, self._has_alphabet
        self.alphabet, self._has_alphabet = needed, True
        try:
            text, level = self._form(term)
        finally:
            self.alphabet, self._has_alphabet = saved
        if not self.exact and (set(needed) == set(self.alphabet) or not depends_on_alphabet(term)):
            return text, level
        return f"{self._builtin('over')}([{', '.join(map(quoted, needed))}], {text})", ATOM

    def _needed_alphabet(self, term: Term) -> Alphabet | None:
        if term.alphabet is not None:
            return None if self._has_alphabet and term.alphabet == self.alphabet else term.alphabet
        if term.op == "string":
            symbols = self._unmarked(term.data)[1]
        elif term.op == "powers" or _is_word(term):
            symbols = tuple(symbol for each in subterms(term) if each.op == "string" for symbol in each.data)
        elif _is_block(term):
            symbols = tuple(getattr(term.data, "symbols", ()))
            if self.exact and symbols and symbols != self.alphabet:
                return symbols  # a block keeps the alphabet that it was read under
        else:
            return None
        return (
            None
            if self._has_alphabet and set(symbols) <= set(self.alphabet)
            else merge_alphabets(self.alphabet, symbols)
        )

    def _unmarked(self, word: tuple[str, ...]) -> tuple[str, tuple[str, ...], str]:
        first, last = END_MARKS.values()
        start = first if word[:1] == (first,) and first not in self.alphabet else ""
        end = last if word[-1:] == (last,) and last not in self.alphabet else ""
        return start, word[len(start) : len(word) - len(end)], end

    def _form(self, term: Term) -> Printed:
        op, args = term.op, term.args
        if op in _FORMS and (printed := _FORMS[op](self, term)):
            return printed
        if op in _INFIX:
            sign, level, first, other = _INFIX[op]
            return sign.join(self.text(each, other if place else first) for place, each in enumerate(args)), level
        if op in _BRACKETS:
            return _BRACKETS[op][0] + self._items(args) + "," * (op == "tuple" and len(args) == 1) + _BRACKETS[op][
                1
            ], ATOM
        if op in ("member", "apply", "call", "instance", "index"):
            left, right = "[]" if op in ("instance", "index") else "()"
            return f"{self.text(args[0], ATOM)}{left}{self._items(args[1:])}{right}", ATOM
        if _is_block(term):
            body = import_module(f"lfl.claims.blocks.{op}").write(term.data, self.alphabet)
            return f"{op} {{{body}}}" if body[:1].isspace() else f"{op} {{ {body} }}", ATOM
        name = term.data if op == "rule" else self._builtin(op)
        if not args:
            return name, ATOM
        if op != "rule" and op in builtins.names() and builtins.names()[op][0].kind == "indexed":
            return f"{name}[{self._items(args)}]", ATOM
        if len(args) == 1 and args[0].op == "family" and (op in ("sum", "product") or not self._name(args[0])):
            return name + self.spelled_out(args[0])[0], ATOM
        return f"{name}({self._items(args)})", ATOM

    def _bind(self, variables: Sequence[Term]) -> list[str]:
        """Names that hide nothing that the text may need."""
        for each in variables:
            self._bound.pop(each, None)
            stem = each.data if each.data.isidentifier() and each.data not in EMPTY_NAMES else "x"
            taken = {*self._bound.values(), *KEYWORDS, "word"}
            candidates = (stem + (str(place) if place > 1 else "") for place in count(1))
            self._bound[each] = next(
                name
                for name in candidates
                if name not in taken and name not in self.scope and name not in builtins.names()
            )
        return [self._bound[each] for each in variables]

    def binding(self, form: Callable[["Printer", Term], Printed], term: Term) -> Printed:
        saved = dict(self._bound)
        try:
            return form(self, term)
        finally:
            self._bound = saved

    def _binders(self, binders: Sequence[tuple[Term, Term]]) -> str:
        parts = []
        for place, (bound, domain) in enumerate(binders):
            shares = place + 1 < len(binders) and binders[place + 1][1] is domain
            suffix = "" if shares else f" in {self.text(domain, RANGE)}"
            parts.append(self._bind([bound])[0] + suffix)
        return ", ".join(parts)

    def _quantifier(self, term: Term) -> Printed:
        binders, body = quantified(term)
        return f"{term.op} {self._binders(binders)}: {self.text(body)}", OPEN

    def _family(self, term: Term) -> Printed:
        *variables, packed = term.args[0].args
        *domains, where, body = packed.args
        binders = self._binders(list(zip(variables, domains, strict=True)))
        condition = "" if where is TRUE else f" where {self.text(where, IFF)}"
        return f"({self.text(body, IFF)} for {binders}{condition})", ATOM

    def _comprehension(self, term: Term) -> Printed:
        domain = self.text(term.args[0], RANGE)
        *variables, body = term.args[1].args
        head = ", ".join(self._bind(variables))
        head = f"({head}{',' * (len(variables) == 1)})" if term.data else head
        return f"{{ {head} in {domain} | {self.text(body)} }}", ATOM

    def _lambda(self, term: Term) -> Printed:
        head = ", ".join(self._bind(term.args[:-1]))
        return f"{head if len(term.args) == 2 else f'({head})'} -> {self.text(term.args[-1])}", OPEN

    def _powers(self, term: Term) -> Printed:
        self._bind(term.args[0].args[:-1])
        condition, word = term.args[0].args[-1].args
        return f"{{{self._word(word)} | {self.text(condition)}}}", ATOM

    def _word(self, term: Term) -> str:
        if term.op == "concat":
            return " ".join(map(self._word, term.args))
        if term.op == "string":
            spellings = [spell((symbol,), self.alphabet) for symbol in term.data]
            bare = [re.fullmatch(RUN, each) and each not in (*EMPTY_NAMES, "in") for each in spellings]
            return (
                " ".join(each if plain else quoted(each) for each, plain in zip(spellings, bare, strict=True)) or "eps"
            )
        base, exponent = term.args
        inner = self._word(base)
        simple = exponent.op == "var" or (exponent.op == "number" and str(exponent.data).isdigit())
        power = self.text(exponent) if simple else f"({self.text(exponent)})"
        return f"{inner}^{power}" if base.op == "string" and len(base.data) == 1 else f"({inner})^{power}"

    def _string(self, term: Term) -> Printed:
        start, word, end = self._unmarked(term.data)
        return quoted(start + spell(word, self.alphabet) + end), ATOM

    def _number(self, term: Term) -> Printed:
        text = numeral(term.data)
        return text, PRODUCT if "/" in text else SIGN if term.data < 0 else ATOM

    def _sum(self, term: Term) -> Printed:
        text = self.text(term.args[0], PRODUCT)
        for each in term.args[1:]:
            leading = each.args[0] if each.op == "mul" else each
            if each.op == "neg" and not self._name(each):
                text += " - " + self.text(each.args[0], PRODUCT)
            elif leading.op == "number" and leading.data < 0 and not self._name(each):
                text += " - " + self.text(each, PRODUCT)[1:]
            else:
                text += " + " + self.text(each, PRODUCT)
        return text, SUM

    def _product(self, term: Term) -> Printed:
        first = self.text(term.args[0], SIGN if term.args[0].op == "mul" else PRODUCT)
        return "*".join([first, *(self.text(each, POWER) for each in term.args[1:])]), PRODUCT

    def _not(self, term: Term) -> Printed:
        inner = term.args[0]
        if inner.op in _NEGATED and not self._name(inner):
            return f" {_NEGATED[inner.op]} ".join(self.text(each, RANGE) for each in inner.args), COMPARISON
        return "not " + self.text(inner, NOT if inner.op == "not" else RANGE), NOT

    def _chain(self, term: Term) -> Printed | None:
        links = term.args
        if not all(each.op in _COMPARISONS for each in links) or any(
            a.args[1] is not b.args[0] for a, b in pairwise(links)
        ):
            return None
        rest = (f" {_COMPARISONS[each.op]} {self.text(each.args[1], RANGE)}" for each in links)
        return self.text(links[0].args[0], RANGE) + "".join(rest), COMPARISON

    def _loaded(self, term: Term) -> Printed:
        try:
            path = os.path.relpath(term.data.path, os.path.realpath(self.folder))
        except ValueError:  # another drive
            path = term.data.path
        return f"{self._builtin('load')}({quoted(Path(path).as_posix())})", ATOM

    def _irrational(self, term: Term) -> Printed:
        if self.exact:
            raise Unsettled("a number that is known only by enclosures cannot be written exactly")
        return approximately(term.data), ATOM

    def _steps(self, term: Term) -> Printed:
        lemmas = [self.text(each) for each in term.args]
        if sum(map(len, lemmas)) <= _LONGEST_LINE or not self.exact:
            return f"steps({', '.join(lemmas)})", ATOM
        return "steps(\n" + ",\n".join("  " + each.replace("\n", "\n  ") for each in lemmas) + ")", ATOM


def _is_block(term: Term) -> bool:
    return term.op in builtins.names() and builtins.names()[term.op][0].kind == "block"


def _is_word(term: Term) -> bool:
    """Whether `word(...)` reads as exactly this term."""
    if term.op == "repeat":
        return term.args[0].op == "string" or _is_word(term.args[0])
    return (
        term.op == "concat"
        and all((each.op == "string" and each.data) or (each.op == "repeat" and _is_word(each)) for each in term.args)
        and not any(left.op == right.op == "string" for left, right in pairwise(term.args))
    )


def _in_word(printer: Printer, term: Term) -> Printed | None:
    return (f"word({printer._word(term)})", ATOM) if _is_word(term) else None


def _conditional(printer: Printer, term: Term) -> Printed:
    condition, then, otherwise = term.args
    return f"if {printer.text(condition, IFF)} then {printer.text(then, IFF)} else {printer.text(otherwise)}", OPEN


def _map(printer: Printer, term: Term) -> Printed:
    texts = [printer.text(each, IFF) for each in term.args]
    return "{" + ", ".join(f"{key}: {value}" for key, value in zip(texts[::2], texts[1::2], strict=True)) + "}", ATOM


def _binding(form: Callable[[Printer, Term], Printed]) -> Callable[[Printer, Term], Printed]:
    return lambda printer, term: printer.binding(form, term)


_FORMS: dict[str, Callable[[Printer, Term], Printed | None]] = {
    "var": lambda printer, term: (printer._bound.get(term, term.data), ATOM),
    "bool": lambda printer, term: (printer._builtin("true" if term.data else "false"), ATOM),
    "wildcard": lambda printer, term: ("*", ATOM),
    "cite": lambda printer, term: (term.data, ATOM),
    "regex": lambda printer, term: (f"/{regex_source(term.data, printer.alphabet)}/", ATOM),
    "neg": lambda printer, term: ("-" + printer.text(term.args[0], POWER), SIGN),
    "approx": lambda printer, term: (
        f"{printer.text(term.args[0], RANGE)} ~= {'-' * (term.args[1].data < 0)}{term.data}",
        COMPARISON,
    ),
    "by": lambda printer, term: (f"{printer.text(term.args[0])} by {printer.text(term.args[1])}", OPEN),
    "number": Printer._number,
    "string": Printer._string,
    "add": Printer._sum,
    "mul": Printer._product,
    "not": Printer._not,
    "and": Printer._chain,
    "loaded": Printer._loaded,
    "irrational": Printer._irrational,
    "steps": Printer._steps,
    "if": _conditional,
    "map": _map,
    "concat": _in_word,
    "repeat": _in_word,
    "forall": _binding(Printer._quantifier),
    "exists": _binding(Printer._quantifier),
    "family": _binding(Printer._family),
    "comprehension": _binding(Printer._comprehension),
    "lambda": _binding(Printer._lambda),
    "powers": _binding(Printer._powers),
}


def source(term: Term, scope: Scope, folder: Path | None = None) -> str:
    """Text that reads, in this scope and with paths from `folder`, as the same term."""
    return Printer(scope, folder).text(term)
