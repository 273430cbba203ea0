"""How a built-in name is declared. One declaration serves claims, Python, `lfl help` and the reference page."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from lfl.logic.terms import Term
from lfl.logic.types import NUMBER, PROOF, Type

Kind = Literal["function", "constant", "indexed", "prelude", "block", "rule"]
HintsFor = Callable[[Term], list[Type] | None]


class Builtin(NamedTuple):
    name: str
    kind: Kind
    usage: str  # as a user would write it: "tails(L, u)"
    meaning: str
    parameters: tuple[Type, ...]
    result: Type
    topic: str = ""
    uses_alphabet: bool = False  # the operation gets the alphabet in force, as the keyword `alphabet`
    needs_alphabet: bool = True  # if it uses one; otherwise it also has a meaning where none is in force
    optional: int = 0  # how many of the last parameters may be left out
    repeats: bool = False  # the last parameter may be repeated
    least: int | None = None  # of a measure, its least value; of an indexed class, its least index
    negates: str = ""  # the name is another spelling of `not` this one
    only_in: tuple[str, ...] | None = None  # allowed only in `show`, and as the last argument of these
    defaults: tuple[int, ...] = ()  # the indices that the name alone means
    source: str = ""
    about: tuple[str, ...] = ()  # the ops that a rule concludes something about
    textbook: bool = False  # a rule that students may use in an answer
    hints_for: HintsFor | None = None
    takes_texts: bool = False  # a rule whose lists may hold pauses


def _name(usage: str) -> str:
    return usage.replace("[", "(").replace(" ", "(").partition("(")[0]


def function(
    usage: str,
    parameters: list[Type],
    result: Type,
    meaning: str,
    *,
    uses_alphabet: bool = False,
    optional: int = 0,
    repeats: bool = False,
    negates: str = "",
    only_in: tuple[str, ...] | None = None,
) -> Builtin:
    """A function or a decision. Declare a name again, in any topic, to give it further argument types.

    The name `call` says what `f(x)` means when `f`, its first parameter, is a value such as a learner.
    """
    plain = Builtin(_name(usage), "function", usage, meaning, tuple(parameters), result, negates=negates)
    return plain._replace(uses_alphabet=uses_alphabet, optional=optional, repeats=repeats, only_in=only_in)


def measure(usage: str, parameters: list[Type], meaning: str, *, least: int = 0) -> Builtin:
    """A function whose value is a whole number or `inf`, and which lemmas may bound from either side."""
    return function(usage, parameters, NUMBER, meaning)._replace(least=least)


def constant(name: str, result: Type, meaning: str, *, uses_alphabet: bool = False) -> Builtin:
    return Builtin(name, "constant", name, meaning, (), result, uses_alphabet=uses_alphabet)


def indexed(
    usage: str,
    result: Type,
    meaning: str,
    *,
    least: int = 0,
    defaults: tuple[int, ...] = (),
    uses_alphabet: bool = True,
) -> Builtin:
    """A class such as `SL[k]`. Its operation gets whole numbers, None for `*`, and nothing for the name alone."""
    indices = (NUMBER,) * (usage.count(",") + 1)
    plain = Builtin(_name(usage), "indexed", usage, meaning, indices, result)
    return plain._replace(least=least, defaults=defaults, uses_alphabet=uses_alphabet)


def prelude(usage: str, result: Type, source: str, meaning: str) -> Builtin:
    """A name defined by one `let` or `class` statement, which is read once for each alphabet."""
    return Builtin(_name(usage), "prelude", usage, meaning, (), result, source=source)


def block(usage: str, result: Type, meaning: str) -> Builtin:
    """`KEYWORD { ... }`, which `lfl.claims.blocks` reads and `lfl.printing.blocks` writes."""
    return Builtin(_name(usage), "block", usage, meaning, (), result)


def rule(
    usage: str,
    about: list[str],
    hints: list[Type],
    meaning: str,
    *,
    optional: int = 0,
    repeats: bool = False,
    textbook: bool = False,
    hints_for: HintsFor | None = None,
    takes_texts: bool = False,
) -> Builtin:
    """A proof rule. The types of its hints may use the type variables of the function that it is about.

    Where they depend on more, `hints_for` gives them from the part of the claim that the rule is about, or gives None.
    The kernel rejects a list with a pause in it, unless the rule `takes_texts`.
    """
    plain = Builtin(_name(usage), "rule", usage, meaning, tuple(hints), PROOF, takes_texts=takes_texts)
    return plain._replace(
        about=tuple(about), optional=optional, repeats=repeats, textbook=textbook, hints_for=hints_for
    )
